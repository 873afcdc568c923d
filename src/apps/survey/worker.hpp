// A process that examines games. It is this program again, with a socket for its standard input.
//
// Workers are processes and not threads so that each has its own account of memory, and so that a
// game that crashes, or that the system kills, takes no other with it.
#pragma once

#include "apps/survey/wire.hpp"
#include "os/file.hpp"

namespace whowins::apps::survey {

class Worker {
public:
    // Throws LimitError if the system has no process to give.
    explicit Worker(const std::string& packed_plan);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    // Ends the process, and waits for that.
    ~Worker();

    // A worker that has died shows as that in its reply.
    void give(const Task& task);
    // Readable once reply() has no more to wait for than the rest of a message.
    int descriptor() const { return socket_.descriptor(); }
    Reply reply();
    // Lets it begin to end.
    void dismiss();

private:
    File socket_;
    int id_ = 0;
};

// Whether a Worker started this process.
bool is_worker();
// Answers tasks until there are no more, or `cancel` is set.
void work(const std::atomic<bool>& cancel);

}  // namespace whowins::apps::survey
