// The values that many taps give, for a vector of heaps at once.
//
// The table's latest values are kept again as keys, of four low bits and a high byte. In a sparse
// space one bit of a common value follows from the others, so its key leaves that out, which halves
// the work; a rare value gets no key. Keys xor as values do. So a heap has two sets of keys: the
// common values that its rare parts give, and the rare values that a sample of common parts give.
// With no sparse space, keys are values and there is only the second set.
#pragma once

#include <array>

#include "solve/heap/block_moves.hpp"
#include "solve/heap/mex_loops.hpp"

namespace whowins::solve {

// Up to this many steps are quicker one by one.
inline constexpr size_t kFewSteps = 24;

class BlockCover {
public:
    BlockCover(const MexLoops& loops, const SparseSpace& space) : loops_(loops), space_(space) {}

    // Sets limit() for the next heaps: to 0, unless a tap would cost each of them less than
    // `other_cycles`. Returns the lesser cost.
    double choose(const NarrowValues& table, const BlockMoves& moves, double other_cycles);
    // Then, if limit() is not 0, for the heaps from the end of the table up to `end`. It takes from
    // `moves` the taps that it will stand for.
    void prepare(const NarrowValues& table, i64 end, BlockMoves& moves);
    // Both are to be called for each of those heaps in turn, if limit() is not 0.
    void look_at(i64 heap, Meter& meter);
    void add(i64 heap, u32 value);

    // Below it, the sets have each common value that taps() give or, if there are no cuts, each
    // value, but for those of near(). 0 if it is not in use.
    u32 limit() const { return limit_; }
    const std::vector<Tap>& taps() const { return taps_; }
    // Those that reach heaps of the same vector, whose values are not known yet.
    const std::vector<Tap>& near() const { return near_; }
    // The least value from `from` on that is not in the heap's sets.
    u64 first_absent(i64 heap, u64 from) const;

private:
    struct KeySet {
        std::vector<KeyTap> taps;
        std::vector<u8> planes;  // See MexLoops::mark_keys.
    };

    u32 key_of(u32 value) const { return (value & below_) | (value >> 1 & ~below_); }
    // With 0 for the bit that is left out.
    u64 value_of(u64 key) const { return (key & below_) | (key & ~below_) << 1; }
    void keep_keys(const NarrowValues& table, i64 end);
    void take(std::vector<Tap>& taps, bool are_needed, KeySet& set, i64 reach);
    u64 first_absent(const KeySet& set, i64 heap, u64 key) const;

    const MexLoops& loops_;
    const SparseSpace& space_;
    std::pair<u32, int> mask_;  // Of the space that the keys were made in.
    u32 below_ = 0;             // The bits under the one that is left out.
    i64 base_ = 0;              // The heap of the first key.
    i64 known_ = 0;             // The first heap with no key.
    std::vector<u8> lows_;
    std::vector<u8> highs_;

    std::vector<Tap> taps_;
    std::vector<Tap> near_;
    int groups_ = 0;  // Of 16 keys.
    u32 limit_ = 0;
    i64 first_ = 0;  // The heaps that the sets are for.
    i64 end_ = 0;
    KeySet common_;
    KeySet rare_;
};

}  // namespace whowins::solve
