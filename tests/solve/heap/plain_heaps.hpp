// Heap games as codes, with the plain quadratic mex as their judge.
#pragma once

#include <string>
#include <vector>

#include "analysis/shapes/heap_model.hpp"
#include "support/layers.hpp"

namespace whowins::testing {

struct HeapCode {
    // For each amount taken, from 0: 1 if it may leave no heap, 2 if one, 4 if two, and 8 if two
    // that differ.
    std::vector<int> digits;
    bool any_amount = false;  // A move may also take any amount, as in Nim.

    static HeapCode octal(const std::string& code);
    std::string rules() const;
    std::vector<int> grundy_values(int heaps) const;
};

// Inside a property.
HeapCode random_octal_code();
HeapCode random_subtraction_code(int steps, int longest);

// `rules` has no params. Throws Unproved.
HeapModel model_of(const std::string& rules, Goal goal = Goal::Grundy);

}  // namespace whowins::testing
