// The row of one game.
#pragma once

#include <atomic>

#include "apps/survey/plan.hpp"
#include "whowins/question.hpp"

namespace whowins::apps::survey {

// A game gets the next of these whenever one does not settle its row.
enum class Look : u8 {
    Glance,  // A short table. It settles most games, and its time foretells that of the rest.
    Full,
    Alone,  // With all the memory of a machine, so that a row does not depend on the workers.
};

class Examiner {
public:
    Examiner(Plan plan, const std::atomic<bool>& cancel);

    // Nothing if the game needs the next look. `sharers` is the number of workers that share the
    // memory. An error of the game, or a limit, is in the row. Throws Cancelled.
    std::optional<Row> examine(const std::string& game, Look look, int sharers) const;

private:
    Plan plan_;
    const std::atomic<bool>& cancel_;
    std::optional<Rules> rules_;
};

// The memory that the workers of this machine may use together.
i64 bytes_for_workers(const Effort& effort);

}  // namespace whowins::apps::survey
