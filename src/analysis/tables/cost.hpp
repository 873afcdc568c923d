#pragma once

#include "analysis/tables/fill_order.hpp"

namespace whowins::analysis {

// At most, for the largest inputs that the facts allow.
struct TableCost {
    double cells = 0;
    double first_width = 0;  // The values of the outermost axis.
    double longest_game = 0;
    double steps = 0;  // The moves that are looked at. A list of unknown length counts as short.
};

// Nothing if some side has no limit. The script's moves are as they will be written.
std::optional<TableCost> cost_of(const Script& script, const Box& box, const FillOrder& order,
                                 Facts facts);

}  // namespace whowins::analysis
