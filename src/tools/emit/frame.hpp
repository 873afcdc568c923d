// All of a judge's program but its form: the opening comment, the inputs, the constants and the
// answers, in `main` or in a function.
#pragma once

#include <array>
#include "tools/emit/forms/forms.hpp"
#include "tools/emit/interface.hpp"

namespace whowins::tools::emit {

// The constants of a script through which it meets the format.
struct Ports {
    std::vector<ExprPtr> ranges;  // The first and the last number of each sweep, in turn.
    std::array<ExprPtr, judge::kOutputNames> for_output = {};
};

// `also_read` is what the form reads apart from the moves, the endings and the starts.
std::string write_program(Writer& writer, const Interface& interface, const Ports& ports,
                          std::vector<ExprPtr> also_read, FunctionRef<Solution()> write_form);

}  // namespace whowins::tools::emit
