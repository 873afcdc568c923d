// The answers to many inputs of one game. Those that differ only in the numbers of their starts
// share one solver, and so one table.
#pragma once

#include "solve/plan/planner.hpp"
#include "solve/plan/start.hpp"

namespace whowins::solve {

// The inputs, with each number that `varied` names as a range, so that one law can serve them all.
std::shared_ptr<const Inputs> family_of(const Inputs& inputs, const std::set<std::string>& varied);

class ManyStarts {
public:
    // It keeps the references.
    ManyStarts(Job& job, Planner& planner, std::set<std::string> varied, Meter& meter);

    // The inputs point into any copy of the rules, and each call gives the same ones. Throws
    // InputError if they break a `require` line.
    void add(const std::vector<FixedInput>& inputs);
    // In the order of adding.
    std::vector<Verdict> verdicts();

private:
    struct Group {
        Demand demand;
        std::vector<size_t> places;
    };

    Job& job_;
    Planner& planner_;
    std::set<std::string> varied_;
    Meter& meter_;
    std::optional<Start> start_;
    // By the constants, and then the inputs that are no numbers.
    std::map<std::pair<Constants, std::vector<Value>>, Group> groups_;
    size_t count_ = 0;
};

}  // namespace whowins::solve
