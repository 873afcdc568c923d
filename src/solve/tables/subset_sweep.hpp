#pragma once

#include <memory>

#include "analysis/shapes/subset_model.hpp"
#include "solve/solver.hpp"

namespace whowins::solve {

// Outcomes for a game of subsets. It fills its table when first asked, with up to `threads`
// threads and vectors of `words` words.
std::unique_ptr<Solver> make_subset_sweep(SubsetModel model, Result stuck, int words, int threads,
                                          Meter& meter);

// The bytes of its table. A game that may be drawn can need two.
u64 subset_table_bytes(const SubsetModel& model);

}  // namespace whowins::solve
