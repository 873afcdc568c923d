// The types of the built-in functions, and the operations that they stand for.
#pragma once

#include <string>
#include <vector>

#include "rules/lang/expr.hpp"
#include "rules/lang/syntax.hpp"

namespace whowins::rules {

class ExpressionChecker;

std::vector<std::string> builtin_names();
// `builtins.xor(xs)` calls the built-in function, even where the rules declare a name `xor`.
inline constexpr std::string_view kBuiltinModule = "builtins";

bool is_builtin(std::string_view name);

ExprPtr check_builtin(ExpressionChecker& checker, const syntax::Node& call);

}  // namespace whowins::rules
