// The built-in functions that are written in the rules language itself.
#pragma once

#include "rules/lang/program.hpp"

namespace whowins::rules {

// In any Source, a span from here on lies in the prelude.
inline constexpr u32 kPreludeBegin = u32{1} << 31;

const Source& prelude_source();

// Adds the def of this name to the program, for the types of these arguments, and calls it.
ExprPtr prelude_call(Program& program, const std::string& name, std::vector<ExprPtr> args);

}  // namespace whowins::rules
