// The numbers of short games: fractions whose denominators are powers of two.
#pragma once

#include <optional>
#include <string>

#include "base/integers.hpp"
#include "whowins/errors.hpp"

namespace whowins::solve {

// A canonical form is too deep, or holds a number that is too large or too fine. Search may still
// find the outcome.
class FormLimitError : public LimitError {
public:
    explicit FormLimitError(const std::string& limit)
        : LimitError("the answer is unknown: a canonical form " + limit,
                     "'solve' needs no form to find who wins") {}
};

// In fixed point. It is below 2^62 in size, and its denominator is at most 2^64.
class Dyadic {
public:
    // One end of an interval.
    struct Bound;

    Dyadic() = default;
    // whole + fraction / 2^64. These and the sum throw FormLimitError.
    explicit Dyadic(i64 whole, u64 fraction = 0) : Dyadic(of_units(whole * kOne + fraction)) {}
    Dyadic operator+(Dyadic other) const { return of_units(units_ + other.units_); }
    Dyadic operator-() const { return of_units(-units_); }
    Dyadic operator-(Dyadic other) const { return of_units(units_ - other.units_); }
    Dyadic half() const;
    auto operator<=>(const Dyadic&) const = default;

    i64 whole() const { return static_cast<i64>(units_ >> 64); }  // Rounded down.
    u64 fraction() const { return static_cast<u64>(units_); }

    // The option of its canonical form for Left (0) or Right (1), if there is one.
    std::optional<Dyadic> option(int player) const;
    // The simplest number between the bounds, if there is any. A missing bound is infinite.
    static std::optional<Dyadic> simplest(std::optional<Bound> low, std::optional<Bound> high);

    // Such as "-3/4".
    std::string name() const;
    double nearest_double() const { return static_cast<double>(units_) * 0x1p-64; }

private:
    static constexpr i128 kOne = i128{1} << 64;
    static constexpr i128 kTooLarge = kOne << 62;

    static Dyadic of_units(i128 units);

    i128 units_ = 0;
};

struct Dyadic::Bound {
    Dyadic number;
    bool included = false;
};

}  // namespace whowins::solve
