// The upper bounds of the `require` lines are the problem's limits, which a program has to meet.
#pragma once

#include "tools/emit/draft.hpp"

namespace whowins::tools::emit {

// For a method that play is sure to need most of. Where the inputs are known and the cost is too
// great, it throws Unproved, as search may need less. At the limits it throws LimitError.
void need_within_reach(Draft& draft, const char* method, double steps, double bytes);

// Whether the strategies after the draft's own write a program that no judge could tell from a
// formula: a table that is quick at the limits, with lists as long as judges give them; a walk; or
// a memo, where play from huge ints comes to few positions.
bool has_quick_exact_program(const Draft& draft);

}  // namespace whowins::tools::emit
