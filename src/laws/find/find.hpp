// The rule that holds for every size of a game: all the ways to it, in the order that they are
// tried.
#pragma once

#include "laws/find/hunt.hpp"

namespace whowins::laws {

// Looks for at most about `seconds`, and then reports what it has. `inputs` has no ranges, and
// leaves the free inputs out. Throws InputError, MemoryError or Cancelled.
Discovery find_law(Job& job, const Inputs& inputs, double seconds,
                   Purpose purpose = Purpose::Telling);

// The same for the user's own law, which may also be Refuted.
Discovery check_claim(Job& job, const Inputs& inputs, const std::string& written, double seconds);

// `found` holds what there is, even if the Budget throws. The Job, whose rules the Inquiry has,
// says which shortcuts may be used.
void find(Job& job, const Inquiry& inquiry, double seconds, Budget& budget, Discovery& found);

// Runs `work` on a Meter that has a deadline. It returns when that or the time limit stops it.
void within_time(double seconds, Budget& budget, FunctionRef<void(Meter&)> work);

}  // namespace whowins::laws
