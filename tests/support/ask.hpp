#pragma once

#include <string>
#include <vector>

#include "api/strategies.hpp"
#include "solve/answers/open_game.hpp"
#include "support/layers.hpp"

namespace whowins::testing {

using Words = std::vector<std::string>;

// A Job with the planner's whole table of strategies.
struct PlannedJob : Job {
    PlannedJob(Program program, const JobOptions& options, Budget& budget)
        : Job(std::move(program), options, budget, all_strategies()) {}
};

// For a test of another strategy, which a law might overtake.
inline JobOptions without_laws(JobOptions options) {
    options.without.insert(Shortcut::Laws);
    return options;
}

// Straight to the kernels, with no compiler.
JobOptions interpreted();
// Straight to the kernels and to native code, which a board would make needless.
JobOptions compiled();

// `rules` is the text of a game, or a name of the catalog.
Program program_of(const std::string& rules);
Answer ask(const std::string& rules, const Words& inputs, const JobOptions& options = interpreted(),
           Wishes wishes = {}, const Limits& limits = {});

inline Words sentences_of(const std::vector<Fact>& facts) {
    Words sentences;
    sentences.reserve(facts.size());
    for (const Fact& fact : facts) sentences.push_back(fact.sentence);
    return sentences;
}

// The whole message of the error that `work` throws; empty if it throws none.
std::string error_of(FunctionRef<void()> work);

}  // namespace whowins::testing
