#pragma once

#include "rules/input/inputs.hpp"

namespace whowins::analysis {

// The first `require` line that the given inputs break, whatever the free ones are; or null. Throws
// PlayError.
const Setting* broken_requirement(const Program& rules, const std::vector<FixedInput>& given,
                                  Meter& meter);

}  // namespace whowins::analysis
