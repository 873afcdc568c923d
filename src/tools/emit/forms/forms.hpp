// The forms that a program can take. Each writes what comes between the settings and the answer.
#pragma once

#include "analysis/shapes/box.hpp"
#include "analysis/shapes/mask.hpp"
#include "tools/emit/forms/valuer.hpp"

namespace whowins::tools::emit {

struct Solution {
    ExprPtr value;  // Of the start.
    Worth worth;
    std::string why;  // It is right.
    std::string cost;
};

// With `is_rolling`, only the rows that a move can reach are kept.
Solution write_table(Writer& writer, Worth worth, const Box& box, const FillOrder& sweep,
                     bool is_rolling);

// The number falls by steps that do not depend on it, and lands no lower than `lowest`.
Solution write_sieve(Writer& writer, const ExprPtr& lowest);
Solution write_mask_memo(Writer& writer, Worth worth, const Mask& mask, bool checks_size);
Solution write_backtracking(Writer& writer, Worth worth);
// For scores and Grundy values, which need every move.
Solution write_memo(Writer& writer, Worth worth);
// For outcomes, of loopy games and of whole sums too.
Solution write_search(Writer& writer);

// Sets what the helpers take a position to be, and returns code for the start.
std::string declare_position(Writer& writer);
// Code for a position that has these values.
std::string position_of(const Writer& writer, const std::vector<std::string>& values,
                        const char* type = "Position");

}  // namespace whowins::tools::emit
