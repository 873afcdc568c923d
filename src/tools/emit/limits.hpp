// The upper bounds of the `require` lines are the problem's limits, which a program has to meet.
#pragma once

#include "tools/emit/draft.hpp"

namespace whowins::tools::emit {

// For a method that play is sure to need most of. Where the inputs are known and the cost is too
// great, it throws Unproved, as search may need less. At the limits it throws LimitError.
void need_within_reach(Draft& draft, const char* method, double steps, double bytes);

// Whether the inputs are ints, and play comes to few positions from huge ones that are tried. A
// memo is then about as fast as a formula.
bool has_few_positions(const Draft& draft);

}  // namespace whowins::tools::emit
