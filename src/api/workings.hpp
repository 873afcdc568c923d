#pragma once

#include <optional>

#include "solve/answers/sum.hpp"
#include "whowins/question.hpp"

namespace whowins {

// What a Question is made of, for the commands that go beyond the public functions.
class Question::Workings {
public:
    Workings(const std::vector<Component>& games, Options options, Limits limits);

    Budget& budget() { return budget_; }
    // Null for one game.
    Sum* sum() { return sum_ ? &*sum_ : nullptr; }
    // These throw InputError for a sum.
    Job& job();
    const Inputs& inputs() { return read(single_, false); }
    const Inputs& ranged_inputs();

    std::vector<std::string> facts() const { return sum_ ? sum_->facts() : job_->facts(); }

private:
    const Inputs& read(std::optional<Inputs>& kept, bool allow_ranges);

    Budget budget_;
    std::optional<Job> job_;
    std::optional<Sum> sum_;
    std::vector<std::string> words_;
    std::optional<Inputs> single_;
    std::optional<Inputs> ranged_;
};

}  // namespace whowins
