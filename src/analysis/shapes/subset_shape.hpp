// Games in which each move takes one element of a pool, as far as the rules alone show it.
//
// Apart from the cell of the element that it takes, a move may see the position only through
// tallies: numbers that are sums over the elements taken, such as a running total, the size of
// the pool, or the count of moves that gives `turn`. The conditions are rewritten over those.
#pragma once

#include <vector>

#include "analysis/moves/normal_form.hpp"
#include "analysis/shapes/pool.hpp"

namespace whowins::analysis {

struct SubsetShape {
    struct Tally {
        ExprPtr value;  // Over the state. Null for the count of moves, which begins at `turn`.
        int slot;       // The slot of state that stands for it in the conditions.
        int gain_slot;  // The one that stands for what the move adds to it.
    };
    struct Taking {
        MoveForm move;  // Its sources are to be walked at the start.
        ExprPtr element;
    };

    Pool pool;
    int cell_slot;
    std::vector<Tally> tallies;
    std::vector<Taking> takings;
    std::vector<Ending> endings;
    std::vector<ExprPtr> evaluated_by_endings;
    // A source that follows the pool holds all it ever will at the start only if the cells that
    // change all begin as 1, or all as 0.
    bool needs_ones = false;
    bool needs_zeros = false;
};

// It may add locals to the program. Throws Unproved.
SubsetShape find_subset_shape(Program& program, const NormalForm& form);

}  // namespace whowins::analysis
