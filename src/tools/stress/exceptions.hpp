#pragma once

#include <span>
#include <vector>

#include "base/integers.hpp"

namespace whowins::tools::stress {

// The indices at which the values depart from the short period that fits them best, the latest
// first. None unless they are rare.
std::vector<size_t> exceptions_in(std::span<const i64> values);

}  // namespace whowins::tools::stress
