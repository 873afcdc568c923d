// The workers of a survey, numbered from 0.
#pragma once

#include <chrono>
#include <memory>

#include "apps/survey/worker.hpp"

namespace whowins::apps::survey {

class Workers {
public:
    virtual ~Workers() = default;

    // Once, before any task. Returns the name of each worker's machine.
    virtual std::vector<std::string> begin(const Plan& plan) = 0;
    // It assumes that that worker has replied to its last task.
    virtual void give(const Task& task) = 0;
    // The replies that have come, after waiting at most this long for one.
    virtual std::vector<Reply> wait(std::chrono::microseconds longest) = 0;
};

// The workers that this process starts: each when it first has a task, and again after it has died.
class LocalCrew final : public Workers {
public:
    explicit LocalCrew(size_t workers) : workers_(workers) {}
    LocalCrew(const LocalCrew&) = delete;
    LocalCrew& operator=(const LocalCrew&) = delete;
    ~LocalCrew() override { dismiss(); }

    std::vector<std::string> begin(const Plan& plan) override;
    void give(const Task& task) override;
    std::vector<Reply> wait(std::chrono::microseconds longest) override;

    size_t size() const { return workers_.size(); }
    bool is_all_busy() const { return busy_.size() == workers_.size(); }
    // Ends them all, also in the middle of a task.
    void dismiss();

private:
    std::string packed_plan_;
    std::vector<std::unique_ptr<Worker>> workers_;
    std::vector<size_t> busy_;
};

std::string machine_name();

}  // namespace whowins::apps::survey
