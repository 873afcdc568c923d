// '^' is exclusive or, but people also type it for a power.
#pragma once

#include "rules/lang/token_stream.hpp"

namespace whowins::rules {

// Throws InputError if the '^' that comes next is written as a power would be: close up to a
// decimal number above 1, as in `3^k`; or, with blanks too, after a 2 or a 10 or before a 2.
void refuse_caret_as_power(const TokenStream& tokens);

}  // namespace whowins::rules
