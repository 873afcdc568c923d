// Int expressions as sums, over the unbounded integers, with the constants of one game filled in.
#pragma once

#include <optional>
#include <vector>

#include "rules/eval/evaluator.hpp"

namespace whowins {

// constant + the sum of factor * atom. No factor is 0, and no two atoms are the same.
struct Linear {
    struct Term {
        ExprPtr atom;
        i64 factor;
    };

    std::vector<Term> terms;
    i64 constant = 0;

    i64 factor_of(const Expr& atom) const;
    // this + times * other. Throws Unproved if a number does not fit.
    Linear plus(const Linear& other, i64 times) const;
    ExprPtr to_expr() const;
};

// Whatever is not a sum or a constant multiple is an atom, itself simplified.
Linear linear_form(const ExprPtr& expr, Evaluator& evaluator);

// An expression with the same value wherever neither fails, in which like terms have cancelled,
// across comparisons too.
ExprPtr simplify(const ExprPtr& expr, Evaluator& evaluator);

}  // namespace whowins
