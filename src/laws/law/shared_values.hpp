#pragma once

#include "base/function_ref.hpp"
#include "rules/lang/expr.hpp"

namespace whowins::laws {

// A law is written as one expression, so a part of it may stand inside a loop, or several times.
// Each such part that takes long and reads no local is replaced by what `keep` gives for it. That
// is called once for equal parts, the inner ones first.
ExprPtr with_shared_values(const ExprPtr& law, FunctionRef<ExprPtr(const ExprPtr&)> keep);

}  // namespace whowins::laws
