#include "apps/survey/agenda.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <limits>
#include <map>

namespace whowins::apps::survey {
namespace {

// Long beside a letter's way there and back, and short beside any survey that is worth sharing.
constexpr double kBatchSeconds = 0.05;
constexpr size_t kMaxBatch = 1024;

// Someone stopped the worker, which is no fault of the game.
bool was_stopped(int status) {
    return WIFSIGNALED(status) && (WTERMSIG(status) == SIGINT || WTERMSIG(status) == SIGTERM ||
                                   WTERMSIG(status) == SIGHUP);
}

Look look_after(Look look) { return look == Look::Glance ? Look::Full : Look::Alone; }

}  // namespace

Agenda::Agenda(Source source, const std::vector<std::string>& machines, const Effort& effort)
    : source_(std::move(source)), effort_(effort), tasks_(machines.size()) {
    std::map<std::string, size_t> numbers;
    for (const std::string& name : machines) {
        idle_.push_back(machine_of_.size());
        machine_of_.push_back(numbers.try_emplace(name, numbers.size()).first->second);
        machines_.resize(numbers.size());
        ++machines_[machine_of_.back()].workers;
    }
}

bool Agenda::has_glances() {
    if (glances_.empty() && source_) {
        std::ranges::move(source_(), std::back_inserter(glances_));
        if (glances_.empty()) source_ = nullptr;
    }
    return !glances_.empty();
}

std::optional<Task> Agenda::next() {
    if (idle_.empty()) return {};
    if (alone_.size() >= kMaxWaiting) return assign(Look::Alone);
    if (full_.size() < kMaxWaiting && has_glances()) return assign(Look::Glance);
    if (!full_.empty()) return assign(Look::Full);
    return alone_.empty() ? std::nullopt : assign(Look::Alone);
}

std::optional<Task> Agenda::assign(Look look) {
    const auto found = std::ranges::find_if(idle_, [&](size_t worker) {
        const Machine& machine = machines_[machine_of_[worker]];
        return look == Look::Alone ? machine.busy == 0 : !machine.is_taken;
    });
    if (found == idle_.end()) return {};
    const size_t worker = *found;
    idle_.erase(found);
    Machine& machine = machines_[machine_of_[worker]];
    ++machine.busy;
    machine.is_taken = look == Look::Alone;
    Task& task = tasks_[worker] = {worker, look, machine.is_taken ? 1 : machine.workers};
    do {
        task.games.push_back(take(look));
    } while (task.games.size() < batches_.at(static_cast<size_t>(look)) &&
             (look == Look::Glance ? has_glances() : !full_.empty()));
    return task;
}

std::string Agenda::take(Look look) {
    std::string game;
    if (look == Look::Full) {
        game = full_.top().second;
        full_.pop();
    } else {
        std::deque<std::string>& games = look == Look::Glance ? glances_ : alone_;
        game = std::move(games.front());
        games.pop_front();
    }
    return game;
}

void Agenda::put(Look look, std::string game, double seconds) {
    if (look == Look::Full) {
        full_.emplace(seconds, std::move(game));
    } else {
        (look == Look::Glance ? glances_ : alone_).push_back(std::move(game));
    }
}

// The system ends a process by SIGKILL when it runs out of memory.
Row Agenda::row_of_death(std::string game, int status) const {
    Row row{std::move(game), Status::Error};
    row.problem = WIFSIGNALED(status)
                      ? fmt::format("its worker died: {}", strsignal(WTERMSIG(status)))
                      : fmt::format("its worker ended with status {}", WEXITSTATUS(status));
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) {
        row.status = Status::Limit;
        row.stopped_at.bytes = bytes_for_workers(effort_);
    }
    return row;
}

std::vector<Row> Agenda::hear(Reply reply) {
    Task& task = tasks_.at(reply.worker);
    Machine& machine = machines_[machine_of_[reply.worker]];
    --machine.busy;
    machine.is_taken = false;
    idle_.push_back(reply.worker);

    const bool is_to_blame = reply.death && !was_stopped(*reply.death);
    if (is_to_blame && task.look == Look::Alone) return {row_of_death(task.games[0], *reply.death)};
    std::vector<Row> rows;
    double seconds = 0;
    for (size_t i = 0; i < task.games.size(); ++i) {
        if (i >= reply.games.size()) {
            put(is_to_blame ? look_after(task.look) : task.look, std::move(task.games[i]),
                std::numeric_limits<double>::max());
            continue;
        }
        Looked& looked = reply.games[i];
        seconds += looked.seconds;
        if (looked.row) {
            rows.push_back(std::move(*looked.row));
        } else {
            put(look_after(task.look), std::move(task.games[i]), looked.seconds);
        }
    }
    if (task.look != Look::Alone && seconds > 0) {
        size_t& batch = batches_.at(static_cast<size_t>(task.look));
        const double fitting = kBatchSeconds * static_cast<double>(reply.games.size()) / seconds;
        batch = static_cast<size_t>(std::clamp<double>(fitting, 1, std::min(2 * batch, kMaxBatch)));
    }
    return rows;
}

}  // namespace whowins::apps::survey
