// All the sums of some heaps that lose in misère play, as one set. Nothing is guessed.
//
// Fix the larger heaps of a sum, and let the smaller ones vary. What is left is a game on the
// smaller heaps alone, in which some sums are won outright, by a move in a larger one. So the
// losses with k heaps of the largest size follow from those with k - 1, by a question about one
// size less. Once that question comes again, the answers repeat.
#pragma once

#include <unordered_map>

#include "solve/misere/sum_sets.hpp"

namespace whowins::solve::misere {

class LosingSums {
public:
    // What a move leaves: up to two heaps, by the levels of their sizes. 0 is no heap.
    using Leaves = std::array<u32, 2>;

    explicit LosingSums(Meter& meter) : sets_(meter) {}

    // Adds a size of heap that has these moves, and gives its level. Throws NoRepeat, and is then
    // good for nothing more.
    u32 add_size(std::vector<Leaves> moves);

    SumSets& sets() { return sets_; }
    SumSet losses() const { return losses_; }

private:
    struct Size {
        std::vector<Leaves> moves;
        SumSet no_sums = kNoSum;        // The empty set of this level.
        std::vector<SumSet> solutions;  // All that losses_given() has found at this level.
    };

    // The sums that lose if these are won outright.
    SumSet losses_given(SumSet won);
    SumSet solve_by_counts(SumSet won);
    // The sums that, beside one heap of the next size, have a move in that heap into the set.
    SumSet moves_of_next_size_into(SumSet set);

    SumSets sets_;
    std::vector<Size> sizes_ = {{}};  // By level.
    SumSet empty_sum_ = kEmptySum;
    SumSet losses_ = kNoSum;
    std::unordered_map<SumSet, SumSet> losses_given_;
    std::unordered_map<SumSet, SumSet> next_size_into_;
    // For each solution, the sums that have a move into it.
    std::unordered_map<SumSet, SumSet> moves_into_ = {{kNoSum, kNoSum}, {kEmptySum, kNoSum}};
};

}  // namespace whowins::solve::misere
