#pragma once

#include "analysis/algebra/facts.hpp"

namespace whowins::analysis {

// The range without the numbers that the conditions rule out, as `k <= n` does. Those conditions
// that then say no more are removed. Throws Unproved.
ExprPtr narrowed_range(const Expr& variable, const Expr& range, std::vector<ExprPtr>& conditions,
                       Facts& facts);

// Removes the expressions that pass the test, and returns them.
std::vector<ExprPtr> taken_from(std::vector<ExprPtr>& exprs,
                                const std::function<bool(const Expr&)>& test);

// With like terms cancelled at every depth.
ExprPtr tidied_throughout(const ExprPtr& expr);

}  // namespace whowins::analysis
