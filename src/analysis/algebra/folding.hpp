#pragma once

#include "rules/lang/expr.hpp"

namespace whowins::analysis {

// The expression with arithmetic on literals worked out, and with short lists and tuples that are
// written out taken apart, as `[a, b][1]` becomes `b`. It has the same value wherever the given one
// raises no error.
ExprPtr folded(const ExprPtr& expr);

}  // namespace whowins::analysis
