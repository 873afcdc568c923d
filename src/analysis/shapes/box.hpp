// Bounds on the ints of the state that hold throughout play, and the table that they may span.
#pragma once

#include <optional>
#include <vector>

#include "analysis/moves/normal_form.hpp"
#include "analysis/moves/script.hpp"

namespace whowins::analysis {

// The start lies in it, and no move leads from inside to outside.
struct Box {
    struct Side {
        ExprPtr low;  // Null where none is known.
        ExprPtr high;
        // A move may pass the bound. The game is then over, just as it is at the bound.
        bool may_pass_low = false;
        bool may_pass_high = false;
    };
    std::vector<Side> sides;  // For each state variable. They read no state, but for windows.

    std::vector<ExprPtr> premises(const Script& script) const;
};

Box find_box(const Script& script, const NormalForm& form, i64& effort);

// Where the game is over from some number on, and a long step goes far past it, the box ends there.
Box without_dead_margins(const Script& script, const NormalForm& form, Box box, i64& effort);

// An order in which to fill a table over a Box, so that each move leads to an earlier cell.
struct FillOrder {
    struct Axis {
        int slot;
        bool falls;  // As play goes on. So the loop over it rises.
    };
    std::vector<Axis> axes;  // The outermost loop first.
    // How far along the first axis a move can go, if that is a small number.
    std::optional<i64> longest_step;
    bool is_dense = false;  // Whether play is likely to come to most of the cells.
};

// Throws Unproved.
FillOrder find_fill_order(const Script& script, const NormalForm& form, const Box& box,
                          i64& effort);

}  // namespace whowins::analysis
