#pragma once

namespace whowins {

// Kills and reaps all that this process has started, down to the last descendant. Needs: it has
// been a subreaper (PR_SET_CHILD_SUBREAPER) since before it started them.
void end_descendants();

}  // namespace whowins
