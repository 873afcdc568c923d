// A strategy is one way to solve some games, and perhaps to write programs for them.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string_view>

#include "analysis/shapes/line.hpp"
#include "analysis/unproved.hpp"
#include "rules/input/inputs.hpp"
#include "solve/plan/job.hpp"
#include "solve/solver.hpp"

namespace whowins::tools::emit {
class Draft;
}

namespace whowins::solve {
class Planner;

// What a solver will be asked about.
struct Demand {
    // The start; for a table, rows enough to span all the starts.
    std::vector<Position> starts;
    bool whole_table = false;  // It will be asked about more than the start and its best move.
    int threads = 1;
    bool is_one_of_many = false;  // The game is one of the many in a table.
    // The inputs that led to the starts. Without them, no law is looked for.
    std::shared_ptr<const Inputs> inputs = {};
};

// One game with its constants, as the strategies see it. It outlives the solver that is made for
// it.
struct Problem {
    Planner& planner;
    Job& job;
    Constants constants;
    Demand demand;
    Meter& meter;
    // Several strategies need it, so the first one keeps it.
    mutable std::optional<Attempt<LineSurvey>> line = {};
};

struct Offer {
    double seconds = 0;  // A rough guess at the cost.
    // It may still refuse, as Strategy::offer does.
    std::function<std::unique_ptr<Solver>()> build;
    // Where it takes time to work an offer out, this takes the place of `build`, and `seconds` is
    // that time. It gives the offer itself, or refuses.
    std::function<Offer()> work_out = {};
};

struct Strategy {
    // --stats reports its use under this id, and a refusal under "no-" and this id.
    std::string_view id;
    std::string_view title;  // What a refusal calls it.
    std::optional<Shortcut> off_switch;
    std::set<Method> methods;  // The values of --method that allow it.

    // It gives nothing for a game of another kind. It refuses one of its own kind by throwing
    // Unproved, or MemoryError or LengthError if the game is too large for it.
    std::optional<Offer> (*offer)(const Problem&) = nullptr;
    // Null if it writes no program. False, or a refusal, as above.
    bool (*write)(tools::emit::Draft&) = nullptr;
    bool keeps_checkpoint = false;
    // Whether whowins may also write that program for itself, and run it.
    bool is_hosted = false;
};

}  // namespace whowins::solve
