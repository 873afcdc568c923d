// Reading, analysing and running rules all recurse, a few frames for each level of the rules.
#pragma once

#include "rules/lang/source.hpp"

namespace whowins::rules {

// Throws LimitError if `depth` levels are past `limit`, or more than this thread's stack holds.
// `what` is the subject of "... nest deeper".
void need_depth(const Source& source, Span at, const char* what, int depth, int limit);

}  // namespace whowins::rules
