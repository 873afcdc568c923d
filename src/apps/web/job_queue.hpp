#pragma once

#include <chrono>
#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>

namespace whowins::apps::web {

// A line of jobs, first come first served. Those at its front may run.
class JobQueue {
public:
    // A job's place in the line, which it leaves when this goes.
    class Place {
    public:
        // It assumes that the queue's mutex is held.
        explicit Place(JobQueue& queue);
        Place(const Place&) = delete;
        Place& operator=(const Place&) = delete;
        ~Place();

        // False if its turn has not come after this long.
        bool await_turn(std::chrono::milliseconds patience);

    private:
        JobQueue& queue_;
        std::list<Place*>::iterator entry_;
    };

    JobQueue(size_t running, size_t waiting) : running_(running), capacity_(running + waiting) {}

    size_t capacity() const { return capacity_; }
    // Null if the line is full.
    std::shared_ptr<Place> join();

private:
    size_t running_;
    size_t capacity_;
    std::mutex mutex_;
    std::condition_variable moved_;
    std::list<Place*> line_;
};

}  // namespace whowins::apps::web
