#pragma once

#include "base/function_ref.hpp"
#include "rules/lang/expr.hpp"

namespace whowins::analysis {

// Like transform(), but the rule is told a modulus: the node's remainder by it is all that matters
// to the whole. It is 0 where the node's very value may matter.
using ModularRule = FunctionRef<ExprPtr(const ExprPtr&, i64 modulus)>;
ExprPtr transform_modulo(const ExprPtr& expr, i64 modulus, ModularRule rule);

}  // namespace whowins::analysis
