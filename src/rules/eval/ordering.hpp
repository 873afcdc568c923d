#pragma once

#include <algorithm>
#include <compare>

#include "base/budget.hpp"
#include "rules/lang/value.hpp"

namespace whowins::rules {

// a <=> b, paid for as it goes. Rows may be shared, so a value that is small in memory, such as
// [xs, ys] * n, can take very long to compare.
inline std::strong_ordering order_of(const Value& a, const Value& b, Meter& meter) {
    meter.spend(1 + std::min(a.size(), b.size()));
    if (a.items().empty() || b.items().empty() || a.items().data() == b.items().data())
        return a <=> b;
    for (i64 i = 0; i < a.size() && i < b.size(); ++i) {
        if (a.repeats_at(i) && b.repeats_at(i)) continue;
        if (const auto order = order_of(a.items()[i], b.items()[i], meter); order != 0)
            return order;
    }
    return a.size() <=> b.size();
}

}  // namespace whowins::rules
