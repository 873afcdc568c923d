// The tests see the names of every layer.
#pragma once

#include "base/layers.hpp"

namespace whowins::testing {
using namespace apps;
using namespace tools;
}  // namespace whowins::testing
