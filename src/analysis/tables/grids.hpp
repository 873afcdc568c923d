#pragma once

#include "analysis/moves/script.hpp"

namespace whowins::analysis {

// Rules that read `len(grid[0])` take it for the width of the grid. So it becomes a constant, and
// the program tests that there is a first row with a cell, and that no other is shorter. Returns
// whether there was such a grid.
bool name_grid_widths(Script& script, i64& effort);

}  // namespace whowins::analysis
