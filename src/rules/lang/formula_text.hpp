// A typed tree, written out in the rules language.
#pragma once

#include <functional>
#include <string>

#include "rules/lang/rules.hpp"

namespace whowins::rules {

// The name of a Constant, a State or a free Local, or that of the def of a Call.
using Namer = std::function<std::string(const Expr&)>;

// Read back, it has the same value, unless it has one of the
// nodes that the language has no words for (Link, Store), which are only described.
std::string formula_text(const Program& program, const Expr& expr, const Namer& name);

// In the names that the rules gave.
std::string formula_text(const Program& program, const Expr& expr);
inline std::string formula_text(const Formula& formula) {
    return formula_text(formula.program, *formula.expr);
}

}  // namespace whowins::rules
