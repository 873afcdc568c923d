// The part of the grammar that turns a list into a number: a fold of a small term of each element.
#pragma once

#include "laws/guess/views.hpp"

namespace whowins::laws {

// Calls `add` with those whose cost is above `least` and at most `most`. Some may be invalid.
void each_fold(const Table& table, const Viewing& viewing, int least, int most,
               FunctionRef<void(Column)> add);

}  // namespace whowins::laws
