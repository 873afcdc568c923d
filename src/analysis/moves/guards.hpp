// The conditions that a move, or a comprehension, tests before it does anything else.
// A choice that fails one of them
// can be skipped unseen, provided that nothing up to that test could have raised an error.
#pragma once

#include <vector>

#include "base/function_ref.hpp"
#include "rules/lang/program.hpp"

namespace whowins::analysis {

// Numbers up to this size can be multiplied.
inline constexpr i64 kModest = (i64{1} << 31) - 1;

// Both are over the variables as they are when the range is walked.
struct Guard {
    ExprPtr test;
    std::vector<ExprPtr> before;  // All that is worked out earlier.
};

// Offers each guard on a range to `improve`, until that says that it has changed the source.
// Returns what was changed, as in "the guard of 'take'".
std::vector<std::string> improve_ranges(Program& program,
                                        FunctionRef<bool(Guard, Choice&)> improve);

bool is_int_variable(const Expr& expr);

// Whether, whatever the inputs, none of the expressions can fail while the int variables that
// `is_bounded` picks stay within -largest..largest.
bool cannot_fail(const Program& program, const std::vector<ExprPtr>& exprs,
                 FunctionRef<bool(const Expr&)> is_bounded, i64 largest);

}  // namespace whowins::analysis
