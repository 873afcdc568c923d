// An answer by a law that is not proved, for one who has asked for that.
#pragma once

#include "rules/input/inputs.hpp"
#include "solve/plan/job.hpp"

namespace whowins::laws {

// The exact answer if that comes soon; or else that of a conjecture, with no move; or else the
// exact one, however long it takes. `inputs` has no ranges.
Answer answer_or_guess(Job& job, const Inputs& inputs, Wishes wishes);

}  // namespace whowins::laws
