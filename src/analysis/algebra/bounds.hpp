#pragma once

#include <optional>

#include "rules/lang/expr.hpp"

namespace whowins::analysis {

// What is known of a value: for a number its range; for a collection the range of the numbers
// in it, at any depth, and of its length.
struct Bounds {
    i64 low = kMinInt;
    i64 high = kMaxInt;
    i64 fewest = 0;
    i64 most = kMaxInt;
    std::optional<Value> exact;  // For a collection only.

    static Bounds between(i64 low, i64 high) { return {low, high, 0, kMaxInt, {}}; }
    static Bounds of(const Value& value, Type type);

    bool is_point() const { return low == high; }
    // The least bounds that hold both.
    Bounds hull(const Bounds& other) const;
};

// The range of an arithmetic operation or a comparison of numbers. Nothing if it may fail.
// An operation on one number gets it twice.
std::optional<Bounds> bounds_of_operation(Op op, const Bounds& a, const Bounds& b);

}  // namespace whowins::analysis
