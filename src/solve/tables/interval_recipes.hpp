// An IntervalModel as passes over rows of cells.
//
// A term that depends on one end alone, or on the length alone, is worked out once for each of its
// values, and read as a run of cells. Only those that mix them are worked out for each position.
#pragma once

#include <vector>

#include "analysis/shapes/interval_model.hpp"
#include "base/buffer.hpp"

namespace whowins::solve {

// Where a term's values for a run of columns begin.
struct Operand {
    Axis axis = Axis::None;  // Mixed: in the scratch cells. Otherwise in the tables.
    i64 offset = 0;
};

struct RowRecipe {
    // Fills scratch cells with a Mixed term, or with copies of a Row term.
    struct Calculation {
        int term;
        Operand first;
        Operand second;
        i64 offset;
    };
    struct Option {
        IntervalMove move;
        Operand condition;
        Operand gain;
    };

    std::vector<Calculation> calculations;
    std::vector<Option> options;  // Those with no condition come first.
};

struct Recipes {
    // A Front term is at its offset + column, a Row term at + row, and a Back term at
    // + last row - row + column. A constant is there `width` times, and offset 0 holds zeros.
    Buffer<i64> tables;
    i64 scratch_cells = 0;
    std::vector<std::array<RowRecipe, 2>> of_band;  // By turn.
    i64 largest = 0;                                // No term and no value is further from 0.
};

// For runs of up to `width` columns. Throws Unproved if a score may not fit in an int.
Recipes make_recipes(const IntervalModel& model, Goal goal, i64 width, Meter& meter);

}  // namespace whowins::solve
