// The strategy that writes the game's program, compiles it, and runs it within this process.
#pragma once

#include "solve/plan/strategy.hpp"

namespace whowins::tools::hosted {

std::optional<Offer> offer_program(const Problem& problem);

}  // namespace whowins::tools::hosted
