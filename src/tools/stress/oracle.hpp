#pragma once

#include <atomic>
#include <optional>

#include "solve/answers/analyst.hpp"

namespace whowins::stress {

// The solver, asked about one input after another. It gives up on one that is too large, and is
// then ready for the next.
class Oracle {
public:
    // Throws InputError if the options do not suit the game. It keeps the reference to the Budget,
    // and obeys it.
    Oracle(const Program& rules, const JobOptions& options, double seconds_each, Budget& budget);

    const Job& job() const { return job_; }

    // The inputs point into any copy of the rules. These give nothing if time or memory was too
    // short, and throw PlayError if the rules fail.
    // Only the sole input of a test is worth a law of its own.
    std::optional<Verdict> verdict(const std::vector<FixedInput>& inputs, bool is_sole_input);
    std::optional<Answer> line(const std::vector<FixedInput>& inputs, size_t longest);
    // How many positions the latest question took.
    u64 positions() const { return positions_; }

private:
    using Question = FunctionRef<void(const GameInPlay&, Valuer&, Meter&)>;

    Limits own_limits();
    void watch(double now);
    void ask(const std::vector<FixedInput>& inputs, bool is_last, Question question);

    Budget& outer_;
    double seconds_each_;
    // Time that any question may draw on, for what is done only once: compiling, or proving a law.
    double reserve_;
    std::atomic<double> deadline_ = 0;
    std::atomic<bool> gives_up_ = false;
    Budget budget_;
    Job job_;
    u64 positions_ = 0;
};

}  // namespace whowins::stress
