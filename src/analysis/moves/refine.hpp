// Simplifies a Script by what is known at each point: it drops tests that are settled, reads slices
// in place, and notes where the target's own indexing and division will do. Where an error
// is not ruled out, it marks the node with a Check.
#pragma once

#include "analysis/moves/script.hpp"

namespace whowins::analysis {

// `premises` hold at every position that the program will look at. Returns whether it is proved
// that no move and no ending can raise an error there, overflow apart.
bool refine(Script& script, const std::vector<ExprPtr>& premises, bool prefix_sums, i64& effort);

// Whether the expression raises no error where the facts hold, overflow apart.
bool is_safe(Script& script, const ExprPtr& expr, const Facts& facts, i64& effort);

}  // namespace whowins::analysis
