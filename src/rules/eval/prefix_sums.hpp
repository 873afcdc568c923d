// Sums of long slices of the constant lists, in O(1) each.
//
// A slice is a window on its list's cells, so its address says which list it lies in. That covers
// every way of writing it, through locals and defs too. A list's table is built at its second use.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "rules/eval/position.hpp"

namespace whowins::rules {

class PrefixSums {
public:
    // A shorter slice is quicker to add up.
    static constexpr i64 kLongSlice = 16;

    // Nothing if the slice has to be added up the plain way.
    std::optional<i64> sum(std::span<const i64> slice, const Constants& constants, Meter& meter);

private:
    struct Table {
        u64 uses = 0;
        Buffer<i64> sums;  // Stays empty if some slice's sum might not fit.
    };

    std::vector<Table> tables_;
};

}  // namespace whowins::rules
