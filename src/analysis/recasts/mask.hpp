// Games in which each move takes one number of a range out of a set, or puts one in, and the rest
// of the position follows from that set. The set becomes the bits of an int, and the memo's key.
#pragma once

#include "analysis/moves/normal_form.hpp"
#include "analysis/moves/script.hpp"

namespace whowins::analysis {

// The most numbers that a C++ program keeps in one `long long`.
inline constexpr i64 kMaxMaskBits = 62;

struct Mask {
    int slot;
    ExprPtr first;  // The number that bit 0 stands for.
    ExprPtr size;   // How many numbers there are.
    bool shrinks;

    // If play only takes the numbers in turn, for points that depend on no more than the number and
    // on how many are left: those points, and the two locals that they read.
    struct Picks {
        ExprPtr points;
        ExprPtr number;
        ExprPtr left;
    };
    std::optional<Picks> picks = {};
};

// Rewrites the script. Throws Unproved, and then leaves it as it was.
Mask use_bit_mask(Script& script, const NormalForm& form, i64& effort);

}  // namespace whowins::analysis
