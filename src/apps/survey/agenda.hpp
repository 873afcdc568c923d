// Who looks at which game next.
//
// Every game gets a glance. Those that stay open wait, and then go out with the slowest at the
// glance first, so that the last to end are short. Quick games go in batches, each sized to take a
// moment. One that needs more than its share of the memory, or whose worker dies, gets a machine to
// itself at the end. No queue grows much past kMaxWaiting, however large the family.
#pragma once

#include <deque>
#include <functional>
#include <queue>

#include "apps/survey/wire.hpp"

namespace whowins::apps::survey {

class Agenda {
public:
    static constexpr size_t kMaxWaiting = 4096;

    // Gives some more games, or none at the end.
    using Source = std::function<std::vector<std::string>()>;

    // `machines` names that of each worker.
    Agenda(Source source, const std::vector<std::string>& machines, const Effort& effort);

    // For an idle worker. Nothing if there is none, or nothing that it can do now.
    std::optional<Task> next();
    // Returns the rows that it settles.
    std::vector<Row> hear(Reply reply);
    // Once next() has given nothing, this means that the work is done.
    bool is_idle() const { return idle_.size() == tasks_.size(); }

private:
    struct Machine {
        int workers = 0;
        int busy = 0;
        bool is_taken = false;  // By one game alone.
    };

    bool has_glances();
    std::optional<Task> assign(Look look);
    std::string take(Look look);
    void put(Look look, std::string game, double seconds);
    Row row_of_death(std::string game, int status) const;

    Source source_;
    Effort effort_;
    std::vector<Machine> machines_;
    std::vector<size_t> machine_of_;
    std::vector<Task> tasks_;  // The latest of each worker.
    std::deque<size_t> idle_;
    std::array<size_t, 3> batches_ = {1, 1, 1};  // The games of a task, for each Look.
    std::deque<std::string> glances_;
    std::priority_queue<std::pair<double, std::string>> full_;
    std::deque<std::string> alone_;
};

}  // namespace whowins::apps::survey
