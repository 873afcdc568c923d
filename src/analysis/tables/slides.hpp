// Ranges of moves that cost O(1) for each cell of a table.
#pragma once

#include "analysis/tables/fill_order.hpp"

namespace whowins::analysis {

// Rewrites the moves whose ranges slide, and returns whether there are any. Such a move has no
// choices. Its body is perhaps a Require, perhaps a Score, and a For whose variable is among the
// script's slides. The body of that loop has the same form, or else ends in a Split or a Finish.
// `for_mex` allows only what one count of Grundy values can serve.
bool slide_ranges(Script& script, const NormalForm& form, const Box& box, const FillOrder& order,
                  bool for_mex, i64& effort);

bool is_sliding(const Script& script, const Move& move);

}  // namespace whowins::analysis
