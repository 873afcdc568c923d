#pragma once

#include <string>

#include "solve/native/expression_writer.hpp"

namespace whowins::solve {

// Statements that hand each legal choice of the move at the state `s` to `visit`, and return
// false if that does.
std::string write_move(const Program& program, const Move& move, ExpressionWriter& expressions);

// The statements of a def, whose arguments are in scope.
std::string write_function(const Program& program, const Function& function,
                           ExpressionWriter& expressions);

}  // namespace whowins::solve
