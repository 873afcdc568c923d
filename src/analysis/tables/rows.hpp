#pragma once

#include "analysis/tables/fill_order.hpp"

namespace whowins::analysis {

// A move that leads from one row of a table to an earlier one, with the same shift along it, can be
// made from the whole row in a loop that compilers turn into vectors. Such moves become the
// script's row moves: perhaps a Require, and then a For along the row, with perhaps a Require and a
// Split. With `only_few`, that is left to moves that have few choices. Returns whether there are
// any.
bool move_by_rows(Script& script, const NormalForm& form, const Box& box, const FillOrder& order,
                  bool only_few, i64& effort);

}  // namespace whowins::analysis
