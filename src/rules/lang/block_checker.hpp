// Statements: the blocks of moves, symmetries and defs.
#pragma once

#include "rules/lang/expression_checker.hpp"

namespace whowins::rules {

Statement statement_of(Statement::Kind kind, Span span, ExprPtr value = {}, ExprPtr target = {});

Move check_move(const syntax::Declaration& move, ExpressionChecker& checker, Scope& scope,
                const Program& program);

// A def with a block, for these types of its arguments.
Function check_function(const syntax::Declaration& def, const std::vector<Type>& types,
                        ExpressionChecker& checker, Scope& scope, const Program& program);

}  // namespace whowins::rules
