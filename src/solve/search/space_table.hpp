#pragma once

#include "solve/engine/engine.hpp"
#include "solve/search/space.hpp"

namespace whowins::solve {

// Retrograde analysis for outcomes, over the keys of a Space. Positions that share a key share a
// row of the table. It assumes that the space does not look ahead. It keeps the reference.
std::unique_ptr<Engine> make_space_table(std::unique_ptr<Space> space, Convention convention,
                                         Meter& meter);

}  // namespace whowins::solve
