// A law of all play, from one of the starts. What that law looks at, the turn and the remainders
// of the other state divide the positions into cells, and each cell may well have one outcome.
#pragma once

#include "laws/guess/evidence.hpp"

namespace whowins::laws {

// A tree of cases that agrees with every sample, or null.
ExprPtr guess_by_cells(const Evidence& evidence, const ExprPtr& at_starts, Meter& meter);

}  // namespace whowins::laws
