// Shows that removing some elements, as in `xs[:i] + xs[i+1:]`, can only cut an end off a list.
#pragma once

#include <set>
#include <vector>

#include "rules/lang/program.hpp"

namespace whowins::analysis {

// `[xs[j] for j in indices(xs) if j != i]` as `xs[:i] + xs[i+1:]`, which is the same wherever one
// of those two is empty. Anything else comes back as it is.
ExprPtr as_slices(const ExprPtr& expr);

// Whether, each time that the move works out one of `joins`, one of its two halves is empty. They
// are nodes of its assignments and lets, which as_slices() gives as a Concat.
bool joins_are_cuts(const Program& program, const Move& move, const std::set<const Expr*>& joins);

// What the variable may be if the condition holds, as in `i == 0 or i == last`; empty if that does
// not say.
std::vector<ExprPtr> values_allowed(const Expr& condition, const Expr& variable);

}  // namespace whowins::analysis
