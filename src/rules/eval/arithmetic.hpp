#pragma once

#include "rules/lang/expr.hpp"

namespace whowins::rules {

// An operation on one or two numbers, as the language defines it. Throws PlayError.
i64 calculate(const Source& source, const Expr& operation, i64 a, i64 b);

}  // namespace whowins::rules
