#pragma once

#include <algorithm>
#include <compare>

#include "base/budget.hpp"
#include "lang/value.hpp"

namespace whowins {

// a <=> b, paid for as it goes. Rows may be shared, so a value that is small in memory, such as
// [[0] * n] * n, can take very long to compare.
inline std::strong_ordering order_of(const Value& a, const Value& b, Meter& meter) {
    meter.spend(1 + std::min(a.size(), b.size()));
    if (a.items().empty() || b.items().empty() || a.items().data() == b.items().data())
        return a <=> b;
    return std::lexicographical_compare_three_way(
        a.items().begin(), a.items().end(), b.items().begin(), b.items().end(),
        [&](const Value& x, const Value& y) { return order_of(x, y, meter); });
}

}  // namespace whowins
