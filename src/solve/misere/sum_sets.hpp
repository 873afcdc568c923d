// Sets of sums of heaps, as decision diagrams that ask for the number of heaps of each size.
//
// A set of the level d speaks of the first d sizes. It is a sequence of sets of the level d - 1,
// one for each count of the last size, which is periodic from some count on. Equal sets have equal
// ids.
#pragma once

#include <array>
#include <vector>

#include "solve/engine/position_table.hpp"
#include "solve/values/pair_map.hpp"

namespace whowins::solve::misere {

using SumSet = u32;
// The two sets of the level 0, where the only sum is the empty one.
inline constexpr SumSet kNoSum = 0;
inline constexpr SumSet kEmptySum = 1;

// Thrown when a sequence is longer than SumSets::kLongestSequence.
struct NoRepeat {};

// It recurses once for each level.
class SumSets {
public:
    static constexpr u32 kLongestSequence = 200;

    explicit SumSets(Meter& meter);

    u32 level(SumSet set) const { return nodes_[set].level; }

    // After its last item, the sequence goes on with the one at `loop`.
    SumSet make(std::vector<SumSet> sequence, u32 loop);
    // Where in its sequence a set has this count of its last size, and what it has there.
    u32 place(SumSet set, u32 count) const {
        const Node& node = nodes_[set];
        return count < node.length ? count
                                   : node.loop + (count - node.loop) % (node.length - node.loop);
    }
    SumSet at(SumSet set, u32 count) const { return items_[nodes_[set].first + place(set, count)]; }
    bool has_empty_sum(SumSet set) const;

    // These take sets of one level.
    SumSet unite(SumSet a, SumSet b);
    bool are_disjoint(SumSet a, SumSet b) { return never_both(a, b, true); }
    bool cover_all(SumSet a, SumSet b) { return never_both(a, b, false); }
    // The sums that are in the set once a heap of the size with this level is added to them.
    SumSet with_heap(SumSet set, u32 size);

private:
    struct Node {
        u32 first;
        u32 length;
        u32 loop;
        u32 level;
        bool is_empty;
        bool is_full;
    };

    // Where two sequences, side by side, begin to loop, and how long they are.
    std::pair<u32, u32> side_by_side(SumSet a, SumSet b) const;
    bool never_both(SumSet a, SumSet b, bool holds);

    Meter& meter_;
    Buffer<Node> nodes_;
    Buffer<SumSet> items_;
    PositionTable ids_;
    PairMap unions_;
    PairMap shifts_;
    std::array<PairMap, 2> never_both_;
};

}  // namespace whowins::solve::misere
