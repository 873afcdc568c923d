// Laws of one int that repeat, or repeat with a steady rise, after a few exceptions.
#pragma once

#include <map>

#include "laws/guess/candidate.hpp"

namespace whowins::laws {

// `values` holds what the law has to give at each value of `x`, and may have gaps.
std::optional<Candidate> guess_cycle(const Candidate& x, const std::map<i64, i64>& values,
                                     bool grundy);

}  // namespace whowins::laws
