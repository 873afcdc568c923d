#pragma once

#include "base/layers.hpp"

namespace whowins::os {

// Kills and reaps all that this process has started, down to the last descendant. It assumes that
// it has been a subreaper (PR_SET_CHILD_SUBREAPER) since before it started them.
void end_descendants();

}  // namespace whowins::os
