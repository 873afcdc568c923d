// Looks for a law no further than a given size, so that the result does not depend on a clock.
#pragma once

#include "laws/find/find.hpp"

namespace whowins::laws {

// The period of a heap game, by a table that ends at `bound`, and with no certificate. There is no
// table unless the one free input is a heap and the rules amount to a subtraction or an octal game.
BoundedFinding find_period_within(Job& job, const Inputs& inputs, i64 bound);

// Values the starts up to `bound`, by the planner. The finding is that of `guess` if it is a
// conjecture and fits them all; else the period that they seem to have, if any. It is never Proved.
// There is no table unless one input is free, an int.
BoundedFinding check_by_table(Job& job, const Inputs& inputs, const Discovery& guess, i64 bound);

}  // namespace whowins::laws
