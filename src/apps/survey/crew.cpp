#include "apps/survey/crew.hpp"

#include <poll.h>
#include <sys/utsname.h>

#include <csignal>

namespace whowins::apps::survey {

std::string machine_name() {
    utsname names{};
    uname(&names);
    return names.nodename;
}

std::vector<std::string> LocalCrew::begin(const Plan& plan) {
    // If it is ignored, as the caller of whowins may have left it, nothing says how a worker died.
    std::signal(SIGCHLD, SIG_DFL);
    packed_plan_ = pack(plan);
    return std::vector(size(), machine_name());
}

void LocalCrew::give(const Task& task) {
    std::unique_ptr<Worker>& worker = workers_.at(task.worker);
    if (!worker) worker = std::make_unique<Worker>(packed_plan_);
    worker->give(task);
    busy_.push_back(task.worker);
}

std::vector<Reply> LocalCrew::wait(std::chrono::microseconds longest) {
    std::vector<pollfd> sockets;
    sockets.reserve(busy_.size());
    for (const size_t worker : busy_)
        sockets.push_back({workers_[worker]->descriptor(), POLLIN, 0});
    const timespec timeout{longest.count() / 1'000'000, longest.count() % 1'000'000 * 1000};
    if (ppoll(sockets.data(), sockets.size(), &timeout, nullptr) <= 0) return {};
    std::vector<Reply> replies;
    for (size_t i = sockets.size(); i-- > 0;) {
        if (sockets[i].revents == 0) continue;
        const size_t worker = busy_[i];
        busy_.erase(busy_.begin() + static_cast<std::ptrdiff_t>(i));
        replies.push_back(workers_[worker]->reply());
        replies.back().worker = worker;
        if (replies.back().death) workers_[worker].reset();
    }
    return replies;
}

void LocalCrew::dismiss() {
    for (const std::unique_ptr<Worker>& worker : workers_) {
        if (worker) worker->dismiss();
    }
    for (std::unique_ptr<Worker>& worker : workers_) worker.reset();
    busy_.clear();
}

}  // namespace whowins::apps::survey
