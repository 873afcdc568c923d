// The forms that a program can take. Each writes what comes between the settings and the answers.
#pragma once

#include "analysis/recasts/mask.hpp"
#include "analysis/recasts/trail.hpp"
#include "analysis/tables/cost.hpp"
#include "tools/emit/forms/valuer.hpp"

namespace whowins::tools::emit {

struct Solution {
    // The value of a start, or of a position that play comes to. It may add lines.
    std::function<ExprPtr(const Next&)> value_of;
    Worth worth;
    std::string why;  // It is right.
    std::string cost;
    // Whether the value of such a position has been kept; empty if it always is.
    std::function<ExprPtr(const Next&)> covers = {};
};

struct Table {
    Box box;
    FillOrder order;
    bool is_rolling = false;        // Only the rows that a move can reach are kept.
    bool has_short_scores = false;  // They fit in an int.
    std::optional<TableCost> cost;  // At the limits, or for the inputs in hand.

    double bytes(Worth worth) const;
};

Solution write_table(Writer& writer, Worth worth, const Table& table);
// The number falls by steps that do not depend on it, and lands no lower than `lowest`.
Solution write_sieve(Writer& writer, const ExprPtr& lowest);
Solution write_mask_memo(Writer& writer, Worth worth, const Mask& mask, bool checks_size);
Solution write_picks(Writer& writer, const Mask& mask);
Solution write_placements(Writer& writer);
Solution write_walk(Writer& writer, Worth worth, const Trail& trail);
Solution write_backtracking(Writer& writer, Worth worth);
// For a game in which no position comes back.
Solution write_memo(Writer& writer, Worth worth);
// For outcomes, of loopy games and of whole sums too.
Solution write_search(Writer& writer);

// Declares the Forms, if that is the worth.
Valuation valuation_for(Writer& writer, Worth worth);
// A value that is a Form becomes one that says who wins.
Solution with_winner(Writer& writer, Solution solution, const Valuation& how);

}  // namespace whowins::tools::emit
