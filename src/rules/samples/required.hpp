// What the `require` lines say of one input by itself, as in `1 <= n <= 10**9`, `len(s) == 9` or
// `all(x > 0 for x in xs)`. It only guides the choice of inputs: each is still put to the lines.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/input/inputs.hpp"

namespace whowins::rules::samples {

struct Interval {
    std::optional<i64> least;
    std::optional<i64> greatest;
};

// By depth: 0 is the input itself, 1 its elements, and so on.
struct Required {
    std::vector<Interval> numbers;
    std::vector<Interval> lengths;
    std::u32string letters;  // Those that the lines about it name.
};

Required required_of(const Setting& input, const Program& rules, const Inputs& inputs,
                     Meter& meter);

// The characters that the rules look for, and those that their `expect` lines give to the input.
std::u32string letters_seen(const Setting& input, const Program& rules, Budget& budget);

}  // namespace whowins::rules::samples
