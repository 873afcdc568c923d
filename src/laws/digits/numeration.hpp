// The ways to write a natural number as digits in which an automaton can add.
#pragma once

#include <array>
#include <vector>

#include "base/integers.hpp"

namespace whowins::laws {

// The weights begin with 1 and the radix, and each further one is a times the last plus b times the
// one before. With b = 0 that is base a. Otherwise a digit a is followed by one below b, as in
// Zeckendorf's sums. It needs b <= a.
struct Numeration {
    const char* name;
    int a;
    int b;

    // The digits are below it.
    int radix() const { return b == 0 ? a : a + 1; }
    // All that fit in an int, in ascending order.
    std::vector<i64> weights() const;
    // Greedily, for the lowest `count` weights, from the highest of them.
    std::vector<int> digits(i64 number, size_t count) const;
};

inline constexpr std::array<Numeration, 7> kNumerations = {
    {{"base 2", 2, 0},
     {"Fibonacci numeration", 1, 1},
     {"base 3", 3, 0},
     {"Ostrowski numeration [2, 2, ...]", 2, 1},
     {"the numeration with weights [1, 4, 14, 50, ...]", 3, 2},
     {"Ostrowski numeration [3, 3, ...]", 3, 1},
     {"the numeration with weights [1, 3, 8, 22, ...]", 2, 2}}};

}  // namespace whowins::laws
