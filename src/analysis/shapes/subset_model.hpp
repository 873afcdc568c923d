// A game of subsets for given inputs, as tables. A position is the set of elements taken since the
// start. Its code, which packs all its tallies, is `start_code` plus the weights of those elements.
#pragma once

#include <vector>

#include "analysis/algebra/runs.hpp"
#include "analysis/shapes/subset_shape.hpp"

namespace whowins::analysis {

inline constexpr int kMaxElements = 40;

// The label of a Run of moves has this bit for each Result that some move there has.
constexpr u8 result_bit(Result result) {
    return static_cast<u8>(1U << static_cast<unsigned>(result));
}

struct SubsetModel {
    struct Element {
        i64 name;
        i64 first_cell;  // What its cell holds until it is taken.
        i64 weight;
        Runs moves;  // By the code of the position that it is taken from. Empty in mere padding.
    };

    Pool pool;
    std::vector<Element> elements;
    i64 start_code = 0;
    Runs endings;  // By code, labelled with a Result.

    // A bit for each element. It assumes that play can reach the position from the start.
    u64 taken(const Position& position) const;
};

// Proves that each element is taken at most once, with one effect on the tallies, and that no
// position raises an error. Throws Unproved.
SubsetModel find_subsets(const Program& program, const SubsetShape& shape,
                         const Constants& constants, const Position& start, Meter& meter);

}  // namespace whowins::analysis
