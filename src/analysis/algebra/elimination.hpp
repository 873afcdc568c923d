#pragma once

#include <vector>

#include "analysis/algebra/linear.hpp"

namespace whowins::analysis {

// Whether no integers make all the rows at least 0. False also where that is not found within
// `effort`, which counts down.
bool is_contradictory(const std::vector<Linear>& rows, i64& effort);

}  // namespace whowins::analysis
