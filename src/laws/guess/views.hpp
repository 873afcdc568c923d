// The ways to look at a list of numbers: in another order, by its gaps or runs, or in part.
#pragma once

#include "laws/guess/table.hpp"

namespace whowins::laws {

struct Viewing {
    View view;
    bool is_reordering = false;  // Of an earlier one, so only folds that see the order are new.
    bool is_part = false;
};

// Those whose cost is above `least` and at most `most`. They are valid, and all different.
std::vector<Viewing> views_of(const Table& table, const View& source, int least, int most);

}  // namespace whowins::laws
