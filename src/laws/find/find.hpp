// All the ways to a law, in the order in which they are tried.
#pragma once

#include "laws/find/hunt.hpp"

namespace whowins::laws {

// Looks for at most about `seconds`. `caught` holds what there is, even if the Budget throws. The
// Job, whose rules the Question has, says which shortcuts may be used.
void find(Job& job, const Question& question, double seconds, Budget& budget, Catch& caught);

// Runs `work` on a Meter that has a deadline. It returns when that or the time limit stops it.
void within_time(double seconds, Budget& budget, FunctionRef<void(Meter&)> work);

}  // namespace whowins::laws
