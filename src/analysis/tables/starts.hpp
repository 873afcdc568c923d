// One table or memo for several starts.
#pragma once

#include "analysis/moves/script.hpp"

namespace whowins::analysis {

// Makes the script one for all values of these constants, if play reads nothing that follows from
// them. Returns whether it has.
bool share_between_starts(Script& script, std::set<int> varying);

// Sets the script's hull, if it has several starts or parts.
void bound_starts(Script& script, i64& effort);

}  // namespace whowins::analysis
