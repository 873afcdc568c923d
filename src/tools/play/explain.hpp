#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solve/answers/analyst.hpp"
#include "whowins/explanation.hpp"

namespace whowins::tools::play {

// It begins with the answer's move, unless only another one brings the win nearer.
Explanation explain(Analyst& analyst, const Answer& answer, const ExplanationLimits& limits);

}  // namespace whowins::tools::play
