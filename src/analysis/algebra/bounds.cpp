#include "analysis/algebra/bounds.hpp"

#include <algorithm>
#include <bit>
#include <initializer_list>

#include "base/number_theory.hpp"

namespace whowins::analysis {
namespace {

std::optional<Bounds> spanning(std::initializer_list<i128> values) {
    const auto [low, high] = std::minmax(values);
    if (!fits_int(low) || !fits_int(high)) return {};
    return Bounds::between(static_cast<i64>(low), static_cast<i64>(high));
}

// For an operation that is monotone in each argument while the other is held.
template <class Operation>
std::optional<Bounds> at_corners(const Bounds& a, const Bounds& b, Operation operation) {
    return spanning({operation(a.low, b.low), operation(a.low, b.high), operation(a.high, b.low),
                     operation(a.high, b.high)});
}

i128 largest_size(const Bounds& a) {
    return std::max(-static_cast<i128>(a.low), static_cast<i128>(a.high));
}

Bounds truth_within(bool surely, bool surely_not) {
    return Bounds::between(surely ? 1 : 0, surely_not ? 0 : 1);
}

i128 capped_power(i128 base, i128 exponent) {
    i128 result = base == 0 && exponent > 0 ? 0 : 1;
    for (; base > 1 && exponent > 0 && fits_int(result); --exponent) result *= base;
    return result;
}

std::optional<Bounds> modulo(const Bounds& a, const Bounds& b) {
    if (b.high < 0) return Bounds::between(b.low + 1, 0);
    if (b.is_point()) {
        const i128 taken = floor_div(a.low, b.low) * b.low;
        if (a.high - taken < b.low) return spanning({a.low - taken, a.high - taken});
    }
    return Bounds::between(0, b.high - 1);
}

std::optional<Bounds> bitwise(Op op, const Bounds& a, const Bounds& b) {
    if (op == Op::BitAnd && (a.low >= 0 || b.low >= 0)) {
        return Bounds::between(
            0, std::min(a.low >= 0 ? a.high : kMaxInt, b.low >= 0 ? b.high : kMaxInt));
    }
    if (a.low < 0 || b.low < 0) return Bounds{};
    return spanning({0, (i128{1} << std::bit_width(static_cast<u64>(a.high | b.high))) - 1});
}

std::optional<Bounds> power(const Bounds& a, const Bounds& b) {
    if (a.low > 0 || (a.low == 0 && b.low > 0)) return at_corners(a, b, capped_power);
    const i128 size = std::max<i128>(1, capped_power(largest_size(a), b.high));
    return spanning({-size, size});
}

// Rows may be shared, so a value may have far more elements than fit in memory.
constexpr i64 kMostInnerElements = 1 << 26;

// An empty collection counts as 0. Once the allowance is spent, any number may be there.
void take_in(const Value& value, const Type& type, Bounds& bounds, i64& allowance) {
    const auto take = [&](i64 number) {
        bounds.low = std::min(bounds.low, number);
        bounds.high = std::max(bounds.high, number);
    };
    allowance -= value.size();
    if (allowance < 0) {
        take(kMinInt);
        take(kMaxInt);
        return;
    }
    if (value.size() == 0) take(type.is_number() ? value.number() : 0);
    for (const i64 number : value.numbers()) take(number);
    for (i64 i = 0; i < std::ssize(value.items()) && allowance >= 0; ++i)
        take_in(value.items()[i], type.element(i), bounds, allowance);
}

}  // namespace

Bounds Bounds::of(const Value& value, Type type) {
    if (type.is_number()) return between(value.number(), value.number());
    Bounds bounds{kMaxInt, kMinInt, value.size(), value.size(), value};
    i64 allowance = value.size() + kMostInnerElements;
    take_in(value, type, bounds, allowance);
    return bounds;
}

Bounds Bounds::hull(const Bounds& other) const {
    return {std::min(low, other.low),
            std::max(high, other.high),
            std::min(fewest, other.fewest),
            std::max(most, other.most),
            {}};
}

std::optional<Bounds> bounds_of_operation(Op op, const Bounds& a, const Bounds& b) {
    const Operator& what = operator_of(op);
    if (!what.accepts(b.low) || !what.accepts(std::clamp<i64>(0, b.low, std::max(b.low, b.high))))
        return {};
    const bool apart = a.high < b.low || b.high < a.low;
    const bool equal = a.is_point() && b.is_point() && !apart;
    switch (op) {
        case Op::Negate: return spanning({-static_cast<i128>(a.low), -static_cast<i128>(a.high)});
        case Op::Invert: return Bounds::between(~a.high, ~a.low);
        case Op::Abs:
            return spanning(
                {std::max<i128>({a.low, -static_cast<i128>(a.high), 0}), largest_size(a)});
        case Op::Isqrt: return a.low < 0 ? std::nullopt : spanning({isqrt(a.low), isqrt(a.high)});
        case Op::Popcount:
        case Op::BitLength: return spanning({0, std::bit_width(static_cast<u64>(largest_size(a)))});
        case Op::IsPrime: return truth_within(false, a.high < 2);
        case Op::Add:
            return spanning({static_cast<i128>(a.low) + b.low, static_cast<i128>(a.high) + b.high});
        case Op::Subtract:
            return spanning({static_cast<i128>(a.low) - b.high, static_cast<i128>(a.high) - b.low});
        case Op::Multiply: return at_corners(a, b, [](i128 x, i128 y) { return x * y; });
        case Op::Divide: return at_corners(a, b, floor_div);
        case Op::Modulo: return modulo(a, b);
        case Op::Power: return power(a, b);
        case Op::ShiftLeft:
            return at_corners(a, b,
                              [](i128 x, i64 y) { return x * (i128{1} << std::min<i64>(y, 64)); });
        case Op::ShiftRight:
            return at_corners(a, b, [](i128 x, i64 y) { return x >> std::min<i64>(y, 63); });
        case Op::BitAnd:
        case Op::BitOr:
        case Op::BitXor: return bitwise(op, a, b);
        case Op::Gcd: return spanning({0, largest_size(a), largest_size(b)});
        case Op::Not: return truth_within(a.high == 0, a.low == 1);
        case Op::Equal: return truth_within(equal, apart);
        case Op::NotEqual: return truth_within(apart, equal);
        case Op::Less: return truth_within(a.high < b.low, a.low >= b.high);
        case Op::LessEqual: return truth_within(a.high <= b.low, a.low > b.high);
        case Op::MinOfTwo: return Bounds::between(std::min(a.low, b.low), std::min(a.high, b.high));
        case Op::MaxOfTwo: return Bounds::between(std::max(a.low, b.low), std::max(a.high, b.high));
        default: return {};
    }
}

}  // namespace whowins::analysis
