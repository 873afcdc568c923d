#pragma once

#include "analysis/moves/steps.hpp"

namespace whowins::analysis {

// Whether it is proved that no position can come back. `premises` hold at every position.
bool never_cycles(const Script& script, const NormalForm& form,
                  const std::vector<ExprPtr>& premises, i64& effort);

}  // namespace whowins::analysis
