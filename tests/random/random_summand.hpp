// Small random games that may be added, inside a property. Each has one input, `n`.
#pragma once

#include <string>

#include "random/random_game.hpp"

namespace whowins::testing {

// These have an end in every line of play, and raise no error.
std::string random_impartial_summand();
std::string random_partizan_summand();
std::string random_scoring_summand();
// Impartial, and often with a cycle.
std::string random_loopy_summand();
// With cycles, `again` or `lose if`.
std::string random_awkward_summand();

// Some have cycles or errors.
RandomGame random_partizan_splitting_game();

}  // namespace whowins::testing
