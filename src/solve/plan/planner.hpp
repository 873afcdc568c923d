// Chooses how a game is solved, or written as a program: by the first strategy of the Job's table
// that the options allow and that does not refuse. Search takes whatever is left.
//
// A table is filled whole, while a search may need very little of it. So before a costly offer is
// taken, search gets a tenth of the time that the offer names.
#pragma once

#include <map>
#include <mutex>
#include <typeindex>

#include "solve/plan/strategy.hpp"

namespace whowins::solve {

// One serves all the solvers of a command, on any number of threads, and outlives them.
class Planner {
public:
    // The solver covers every position. It keeps the references.
    std::unique_ptr<Solver> solver_for(Job& job, Constants constants, Demand demand, Meter& meter);

    // What a strategy keeps from one solver to the next, such as a law that it has proved.
    template <class Kept>
    Kept& memory() {
        const std::lock_guard lock(remembering_);
        std::shared_ptr<void>& kept = memories_[typeid(Kept)];
        if (!kept) kept = std::make_shared<Kept>();
        return *static_cast<Kept*>(kept.get());
    }

private:
    std::mutex remembering_;
    std::map<std::type_index, std::shared_ptr<void>> memories_;
};

// Goes through the strategies that the options allow, from the one with the index `next`, until
// `takes` returns true; `next` is then the index of that one. The Job is told of each refusal.
bool choose_strategy(Job& job, size_t& next, FunctionRef<bool(const Strategy&)> takes);

}  // namespace whowins::solve
