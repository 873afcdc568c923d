// Which values each of the next 504 heaps has a move to, found for all of them at once.
//
// Each value has a bit map of the recent heaps that have it. A tap (distance, value) stands for a
// move of every heap h, to the value table[h - distance] ^ value: a fixed step, or a cut with one
// fixed part. So the heaps that it takes to the value w are the map of w ^ value, shifted. Taps
// whose shifts agree within a byte are joined first, and shifted once.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "heap/mex_loops.hpp"
#include "heap/narrow_values.hpp"

namespace whowins {

struct Tap {
    i64 distance;
    u32 value;
};

// A bit for each heap of a block.
using BlockBits = std::array<u64, MexLoops::kBlockBytes / 8>;
// A byte of the bits goes to the shifts.
inline constexpr i64 kBlockHeaps = 8 * (MexLoops::kBlockBytes - 1);

// Taps, sorted by their shifts.
class TapSet {
public:
    void assign(std::span<const Tap> taps);
    size_t size() const { return taps_.size(); }
    std::span<const MapTap> with_shift(int shift) const {
        return {taps_.data() + begins_[shift], taps_.data() + begins_[shift + 1]};
    }

private:
    std::vector<MapTap> taps_;
    std::array<u32, 9> begins_ = {};
};

class ValueMaps {
public:
    // Maps of the values below `bound`, a power of two, for the heaps up to `end`. They reach back
    // `history` heaps from the end of the table.
    ValueMaps(const NarrowValues& table, u32 bound, i64 history, i64 end, const MexLoops& loops);

    u32 bound() const { return static_cast<u32>(at_block_.size()); }
    i64 end() const { return end_; }
    void add(i64 heap, u32 value) {
        const i64 bit = heap - base_;
        bytes_[value * stride_ + bit / 8] |= static_cast<u8>(1 << (bit % 8));
    }

    // `first` is a multiple of 8. Returns the longest distance that a tap may have.
    i64 look_at_block(i64 first);
    // Adds the heaps of the block that the taps take to `wanted`, by heaps that have been added.
    void cover(u32 wanted, const TapSet& taps, BlockBits& heaps) const;

private:
    const MexLoops& loops_;
    i64 base_;  // The heap of bit 0.
    i64 end_;
    i64 stride_;
    Buffer<u8> bytes_;
    std::vector<const u8*> at_block_;
};

// Turns 64 words, as a square of bits, about its diagonal.
void transpose(std::array<u64, 64>& square);

}  // namespace whowins
