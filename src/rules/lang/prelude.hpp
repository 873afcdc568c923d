// The built-in functions that are written in the rules language itself.
#pragma once

#include "rules/lang/source.hpp"

namespace whowins::rules {

// In any Source, a span from here on lies in the prelude.
inline constexpr u32 kPreludeBegin = u32{1} << 31;

const Source& prelude_source();

}  // namespace whowins::rules
