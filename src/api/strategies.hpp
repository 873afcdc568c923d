#pragma once

#include "solve/plan/job.hpp"

namespace whowins {

// The table that the planner goes through, for every command.
solve::Strategies all_strategies();

}  // namespace whowins
