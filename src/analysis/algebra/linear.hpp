// Int expressions as sums, over the unbounded integers.
#pragma once

#include <optional>
#include <vector>

#include "rules/eval/evaluator.hpp"

namespace whowins::analysis {

// constant + the sum of factor * atom. No factor is 0, and no two atoms are the same.
struct Linear {
    struct Addend {
        ExprPtr atom;
        i64 factor;
    };

    std::vector<Addend> terms;
    i64 constant = 0;

    i64 factor_of(const Expr& atom) const;
    // this + times * other. Throws Unproved if a number does not fit.
    Linear plus(const Linear& other, i64 times) const;
};

// Whatever is not a sum or a constant multiple is an atom. Throws Unproved.
Linear linear(const ExprPtr& number);
// The sum as a person would write it.
ExprPtr written(const Linear& sum);
// The number with its like terms cancelled.
ExprPtr tidied(const ExprPtr& number);
// An expression with the same value wherever neither fails, in which like terms have cancelled at
// every depth, across comparisons too. Throws Unproved.
ExprPtr simplified(const ExprPtr& expr);

// Nothing unless it is arithmetic on numbers that are written out, and has no error.
std::optional<i64> plain_number(const Expr& expr);

// The functions above leave the inputs open. This one puts in the numbers of one game.
ExprPtr with_values(const ExprPtr& expr, Evaluator& evaluator);

}  // namespace whowins::analysis
