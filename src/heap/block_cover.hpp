// For each heap of a block, a set of values that it has a move to, from ValueMaps.
//
// Below limit(), the set has each common value that a cut with a rare part gives or, if there are
// no cuts, each value that a step gives. The other values have witnesses: cuts that are likely to
// give one, since it is the xor of their fixed part's value and a frequent one. They prove nothing
// absent, but spare most searches for a cut.
#pragma once

#include <bit>
#include <optional>

#include "heap/block_moves.hpp"

namespace whowins {

// Up to this many steps are quicker one by one.
inline constexpr size_t kFewSteps = 24;

class BlockCover {
public:
    explicit BlockCover(const MexLoops& loops) : loops_(loops) {}

    // For the heaps from the end of the table, which lies in the block that begins at `first`, a
    // multiple of 8. The table's values are below `bound`. It leaves in `moves` only the taps that
    // it does not stand for.
    void prepare(const NarrowValues& table, u32 bound, const SparseSpace& space, i64 first,
                 BlockMoves& moves, Meter& meter);
    // To be told of each new heap, until one's value reaches the bound.
    void add(i64 heap, u32 value);

    // 0 if it is not in use.
    u32 limit() const { return limit_; }
    // The taps that it stands for.
    const std::vector<Tap>& taps() const { return taps_; }
    // The least value from `from` on that is not in the heap's set.
    u64 first_absent(i64 heap, u64 from) const {
        const u64* words = sets_.data() + (heap - first_) * words_;
        for (; from < 64 * words_; from = (from | 63) + 1) {
            if (const u64 absent = ~words[from / 64] >> from % 64; absent != 0)
                return from + std::countr_zero(absent);
        }
        return from;
    }

private:
    void renew(const NarrowValues& table, u32 bound, const BlockMoves& moves);
    void pick_witnesses(const NarrowValues& table, i64 history);
    void take_taps(std::vector<Tap>& taps, i64 reach);
    BlockBits cover(u32 value, const SparseSpace& space) const;

    const MexLoops& loops_;
    std::optional<ValueMaps> maps_;
    std::vector<const Family*> witnessed_;        // The cuts that the witnesses come from.
    std::vector<std::vector<TapSet>> witnesses_;  // For each value, in rounds, the best first.
    std::vector<Tap> taps_;
    TapSet tap_set_;
    bool has_cuts_ = false;
    std::vector<Tap> near_;  // Those that stay inside the block, the shortest first.
    i64 first_ = 0;
    u32 limit_ = 0;
    u64 words_ = 0;  // Of each set.
    std::vector<u64> sets_;
};

}  // namespace whowins
