#pragma once

#include <memory>

#include "analysis/shapes/interval_model.hpp"
#include "solve/solver.hpp"

namespace whowins::solve {

struct IntervalTable {
    std::unique_ptr<Solver> solver;
    int cell_bits = 0;
};

// Fills the table. It has the start and where its moves lead; with `keep_all`, every position.
// Throws Unproved if a score may not fit in an int. It keeps the Meter.
IntervalTable make_interval_table(IntervalModel model, Goal goal, bool keep_all, int words,
                                  int threads, Meter& meter);

}  // namespace whowins::solve
