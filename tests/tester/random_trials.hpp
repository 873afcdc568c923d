#pragma once

#include <vector>

#include "tester/trial.hpp"

namespace whowins::testing::tester {

// One game, or those of a sum.
std::vector<RandomGame> random_games(u64 seed);

// The game of this seed, as questions to every method under random switches. The first question
// has every shortcut on but native code. The dear comparisons get `boost` times their usual share
// of the games; with 0 there are none.
std::vector<Trial> random_trials(u64 seed, u64 boost);

}  // namespace whowins::testing::tester
