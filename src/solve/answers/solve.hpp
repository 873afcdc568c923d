// One question: who wins, and how.
#pragma once

#include "rules/input/inputs.hpp"
#include "solve/plan/job.hpp"

namespace whowins {

// Throws InputError, LimitError or Cancelled. Needs: the inputs have no ranges.
Answer solve(Job& job, const Inputs& inputs, Wishes wishes = {});

}  // namespace whowins
