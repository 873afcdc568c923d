// The rule that holds for every size of a game.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "rules/input/inputs.hpp"
#include "solve/plan/job.hpp"
#include "whowins/answers.hpp"

namespace whowins {

// Looks for at most about `seconds`, and then reports what it has. `inputs` has no ranges, and
// leaves the free inputs out. Throws InputError, MemoryError or Cancelled.
Finding find_law(Job& job, const Inputs& inputs, double seconds);

// The same for the user's own law, which may also be Refuted.
Finding check_claim(Job& job, const Inputs& inputs, const std::string& written, double seconds);

}  // namespace whowins
