// Games whose state is two indices that only approach each other. See row_terms.hpp for the table
// that they fill.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "analysis/shapes/row_band.hpp"
#include "base/budget.hpp"
#include "rules/eval/position.hpp"
#include "rules/lang/program.hpp"

namespace whowins::analysis {

// How the two numbers of the state follow from a place in the table.
struct IntervalFrame {
    struct Place {
        i64 row;
        i64 column;
    };

    std::array<i64, 2> start;
    // What one step at that end adds to each number.
    std::array<i64, 2> front;
    std::array<i64, 2> back;

    // Nothing if the position is outside every table.
    std::optional<Place> place_of(const Position& position) const;
};

// One way to play from all the positions of a band.
struct IntervalMove {
    int condition = kNoTerm;  // Where it is legal.
    int gain = 0;             // A term. If play ends, it is the move's whole value.
    i64 rows = 0;             // How far it goes; 0 if play ends.
    i64 columns = 0;          // At most `rows`.
    bool again = false;

    auto operator<=>(const IntervalMove&) const = default;
};

// Rows that have the same moves. An ending counts as the only move of its position.
struct IntervalBand {
    i64 first_row = 0;
    i64 last_row = 0;
    std::array<std::vector<IntervalMove>, 2> moves;  // By turn.
};

// No position of the table raises an error, and no move leaves the table.
struct IntervalModel {
    IntervalFrame frame;
    RowTerms terms;
    std::vector<IntervalBand> bands = {};  // From row 0 on, without a gap.
    int turns = 1;
    i64 stuck = 0;  // The value of a position with no move.

    i64 rows() const { return bands.back().last_row + 1; }
    i64 longest_step() const;
    // Whether the start has those two moves, whatever its elements are.
    bool takes_one_from_either_end() const;
    // Over all positions.
    double count_moves() const;
};

// Follows the rules through whole rows at a time, in at most `work` steps. Nothing if that is too
// few. Throws Unproved.
std::optional<IntervalModel> find_intervals(const Program& program, const Constants& constants,
                                            const Position& start, Goal goal, i64 work,
                                            Meter& meter);

}  // namespace whowins::analysis
