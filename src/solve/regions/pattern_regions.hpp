#pragma once

#include "solve/regions/patterns.hpp"
#include "solve/regions/regions.hpp"

namespace whowins::solve::regions {

// The regions of a board whose moves are patterns.
std::shared_ptr<Regions> make_pattern_regions(const board::CellLayout& layout,
                                              const PatternBoard& board);

}  // namespace whowins::solve::regions
