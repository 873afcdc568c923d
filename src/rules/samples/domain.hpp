#pragma once

#include <string>
#include <vector>

#include "rules/samples/shape.hpp"

namespace whowins::rules::samples {

// Numbers and characters in one input.
inline constexpr u64 kMaxCells = 5'000'000;

// What the user asked of collections. Each is a bound for all inputs, or NAME= and a bound for one;
// a length may have NAME[]= for the elements of NAME.
struct SizeWishes {
    std::vector<std::string> lengths;
    std::vector<std::string> elements;
    std::vector<std::string> letters;
    bool is_wide = false;  // Open ends lie far out, for one who finds out how far search gets.
};

// The inputs that vary: the free ones and those with a range, in the order declared.
struct InputSpace {
    std::vector<const Setting*> inputs;  // Null for `turn`, which comes last.
    Shape shape;                         // A record with a field for each.

    std::vector<Value> values_of(const Pick& pick) const;
    // As name=value words, cut if they are long.
    std::string show(const std::vector<Value>& values, size_t max_characters) const;
    std::vector<std::string> words(const std::vector<Value>& values, size_t max_characters) const;
    // Such as "n=0..60, coins: 0..8 numbers in -20..20".
    std::string describe() const;
};

// Throws InputError or LimitError. The result points into the rules.
InputSpace make_domain(const Program& rules, const Inputs& inputs, const SizeWishes& bounds,
                       Meter& meter);

}  // namespace whowins::rules::samples
