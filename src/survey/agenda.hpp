// Who looks at which game next.
//
// Games come in batches for a glance, each sized to take a moment. Those that stay open wait, and
// then go out one by one, the slowest at the glance first, so that the last to end are short. One
// that needs more than its share of the memory, or whose worker dies, gets a machine to itself at
// the end. No queue grows much past kMaxWaiting, however large the family.
#pragma once

#include <deque>
#include <functional>
#include <queue>

#include "survey/wire.hpp"

namespace whowins::survey {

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
    size_t batch_ = 1;
    std::deque<std::string> glances_;
    std::priority_queue<std::pair<double, std::string>> full_;
    std::deque<std::string> alone_;
};

}  // namespace whowins::survey
