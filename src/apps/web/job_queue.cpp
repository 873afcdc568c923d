#include "apps/web/job_queue.hpp"

namespace whowins::apps::web {

JobQueue::Place::Place(JobQueue& queue)
    : queue_(queue), entry_(queue.line_.insert(queue.line_.end(), this)) {}

JobQueue::Place::~Place() {
    const std::scoped_lock lock(queue_.mutex_);
    queue_.line_.erase(entry_);
    queue_.moved_.notify_all();
}

bool JobQueue::Place::await_turn(std::chrono::milliseconds patience) {
    std::unique_lock lock(queue_.mutex_);
    return queue_.moved_.wait_for(lock, patience, [&] {
        return static_cast<size_t>(std::distance(queue_.line_.begin(), entry_)) < queue_.running_;
    });
}

std::shared_ptr<JobQueue::Place> JobQueue::join() {
    const std::scoped_lock lock(mutex_);
    return line_.size() < capacity_ ? std::make_shared<Place>(*this) : nullptr;
}

}  // namespace whowins::apps::web
