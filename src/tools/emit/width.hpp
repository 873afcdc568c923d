// How many bits a law needs. It is about unbounded integers, so unlike the rules it may well pass
// 64 bits on the way to its answer.
#pragma once

#include <optional>

#include "analysis/moves/script.hpp"

namespace whowins::tools::emit {

struct Width {
    bool is_wide = false;  // It needs 128 bits.
    // If even those do not do for all inputs: they do while each int input is within this size.
    std::optional<i64> largest_input;
};

// Throws Unproved if 128 bits do only for small inputs.
Width width_of(const Script& script, const ExprPtr& law, i64& effort);

}  // namespace whowins::tools::emit
