// Bounds on the numbers of a position that hold throughout play, and the table that they may span.
#pragma once

#include <vector>

#include "analysis/moves/steps.hpp"

namespace whowins::analysis {

// The starts lie in it, and no move leads from inside to outside.
struct Box {
    struct Side {
        ExprPtr low;  // Null where none is known.
        ExprPtr high;
        // A move may pass the bound. The game is then over, just as it is at the bound.
        bool may_pass_low = false;
        bool may_pass_high = false;

        bool may_be_passed() const { return may_pass_low || may_pass_high; }
    };
    // For each of Script::variables(). They read no state, but for windows.
    std::vector<Side> sides;

    std::vector<ExprPtr> premises(const Script& script) const;
    // A bound on the number, over constants alone, wherever the position is in the box. `locals`
    // has the ranges of the locals that it reads. Throws Unproved.
    ExprPtr extent(const Script& script, const ExprPtr& number, bool is_low,
                   const std::vector<Choice>& locals = {}) const;
    // How many values a variable may have, over constants alone.
    ExprPtr width(const Script& script, size_t axis) const;
};

// A step that is no longer than this leaves play near most cells.
inline constexpr i64 kDenseStep = 100;

bool is_in_window(const Script& script, size_t slot);

Box find_box(const Script& script, const NormalForm& form, i64& effort);

// Where the game is over from some number on, and a long step goes far past it, the box ends there.
Box without_dead_margins(const Script& script, const NormalForm& form, Box box, i64& effort);

}  // namespace whowins::analysis
