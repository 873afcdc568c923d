#pragma once

#include "solve/answers/analyst.hpp"

namespace whowins::tools::stress {

// The planner, asked about one input after another. It gives up on one that is too large, and is
// then ready for the next.
class Oracle {
public:
    // `varied` names the inputs that change from one question to the next, so that one law can
    // serve them all. It keeps the reference.
    Oracle(Job& job, std::set<std::string> varied, double seconds_each);

    // The inputs point into any copy of the rules. These give nothing if time or memory was too
    // short, and throw PlayError if the rules fail.
    std::vector<Verdict> verdicts(const std::vector<std::vector<FixedInput>>& starts);
    std::optional<Answer> line(const std::vector<FixedInput>& inputs, size_t longest);

    // How many positions the latest question took.
    u64 positions() const { return positions_; }
    // A proved law that has answered, in words; empty if none has.
    const std::string& law() const { return law_; }

private:
    void within_time(FunctionRef<void(Meter&)> work);
    void ask(const std::vector<FixedInput>& inputs, bool is_whole,
             FunctionRef<void(const GameInPlay&, std::unique_ptr<Solver>, Meter&)> question);

    Job& job_;
    std::set<std::string> varied_;
    double seconds_each_;
    // Time that any question may draw on, for what is done only once: compiling, or proving a law.
    double reserve_;
    Planner planner_;
    u64 positions_ = 0;
    std::string law_;
};

}  // namespace whowins::tools::stress
