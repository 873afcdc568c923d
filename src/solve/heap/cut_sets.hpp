// The values that a heap's cuts leave, a byte for each value. It takes the place of taps where the
// values are too many for BlockCover.
//
// The cuts of a total leave the same values whichever heap it was left of. So where moves cut after
// taking 1, 2 or 3, the set of each total is made once, and serves three heaps.
#pragma once

#include "solve/heap/block_moves.hpp"

namespace whowins::solve {

class CutSets {
public:
    explicit CutSets(const SparseSpace& space) : space_(space) {}

    // What a cut of these moves would cost each heap, in about cycles. Nothing if it cannot take
    // them. All values are below `bound`.
    static std::optional<double> cost_of_cut(const BlockMoves& moves, i64 heap, u64 bound);

    // It will stand for the cuts with a rare part, and for about `count` others, which it takes
    // from `moves`.
    void prepare(const NarrowValues& table, BlockMoves& moves, u64 bound, i64 count);
    void give_up() { left_.clear(); }
    bool is_used() const { return !left_.empty(); }

    void look_at(i64 heap, const NarrowValues& table, const BlockMoves& moves, Meter& meter);
    // The least value from `from` on that those cuts of the heap do not leave.
    u64 first_absent(u64 from) const;

private:
    // The cuts of `total` whose smaller part is in low..high.
    struct Cuts {
        i64 total = -1;
        i64 low = 0;
        i64 high = 0;

        bool operator==(const Cuts&) const = default;
    };
    struct Set {
        Cuts cuts;
        std::vector<u8> has;
    };

    template <class Cell>
    i64 make(Set& set, const Cell* values) const;

    const SparseSpace& space_;
    i64 sampled_ = 0;            // Of the cuts of each total, from the smallest part.
    std::vector<u8> backwards_;  // The first cells of the table, the last first.
    std::vector<Set> ring_;      // By total.
    std::vector<u8> left_;
};

}  // namespace whowins::solve
