// The `require` lines of an emitted program.
#pragma once

#include "rules/lang/program.hpp"

namespace whowins::tools::emit {

// Whether testing the condition takes about as long as reading the input.
bool is_quick_to_test(const Program& rules, const Expr& condition);

// The condition of the line that has this span in it.
std::string requirement_text(const Source& source, Span span);

}  // namespace whowins::tools::emit
