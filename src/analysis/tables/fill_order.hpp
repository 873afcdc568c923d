#pragma once

#include <optional>

#include "analysis/tables/box.hpp"

namespace whowins::analysis {

// An order in which to fill a table over a Box, so that each move leads to an earlier cell.
struct FillOrder {
    struct Axis {
        size_t slot;  // Among Script::variables().
        bool falls;   // As play goes on. So the loop over it rises.
    };
    std::vector<Axis> axes;  // The outermost loop first.
    size_t deciding = 0;     // Every move changes one of so many of the first axes.
    // How far along the first axis a move can go, if that is a small number.
    std::optional<i64> longest_step;
    bool is_dense = false;  // Whether play is likely to come to most of the cells.
    // If not null, the last axis rises no higher than this, which reads the first axis.
    ExprPtr reach = {};
};

// Throws Unproved.
FillOrder find_fill_order(const Script& script, const NormalForm& form, const Box& box,
                          i64& effort);

}  // namespace whowins::analysis
