#include "heap/value_maps.hpp"

#include <bit>

namespace whowins {
namespace {

static_assert(std::endian::native == std::endian::little);

int shift_of(const Tap& tap) { return static_cast<int>(-tap.distance & 7); }

}  // namespace

void TapSet::assign(std::span<const Tap> taps) {
    std::array<u32, 9> next = {};
    for (const Tap& tap : taps) ++next[shift_of(tap) + 1];
    for (int shift = 0; shift < 8; ++shift) next[shift + 1] += next[shift];
    begins_ = next;
    taps_.resize(taps.size());
    for (const Tap& tap : taps)
        taps_[next[shift_of(tap)]++] = {tap.value, static_cast<std::int32_t>(-tap.distance >> 3)};
}

ValueMaps::ValueMaps(const NarrowValues& table, u32 bound, i64 history, i64 end,
                     const MexLoops& loops)
    : loops_(loops),
      base_((table.size() - history) & -8),
      end_(end),
      // An odd number of cache lines keeps the maps from competing for the same ones.
      stride_((((end - base_) / 8 / 64 + 2) | 1) * 64),
      bytes_(bound * stride_),
      at_block_(bound) {
    table.visit([&](const auto* values) {
        for (i64 heap = std::max<i64>(base_, 0); heap < table.size(); ++heap)
            add(heap, values[heap]);
    });
}

i64 ValueMaps::look_at_block(i64 first) {
    for (size_t value = 0; value < at_block_.size(); ++value)
        at_block_[value] = &bytes_[value * stride_ + (first - base_) / 8];
    return first - base_;
}

void ValueMaps::cover(u32 wanted, const TapSet& taps, BlockBits& heaps) const {
    alignas(64) std::array<std::array<u64, 2 * BlockBits().size()>, 8> joined;
    for (int shift = 0; shift < 8; ++shift) {
        const std::span<const MapTap> alike = taps.with_shift(shift);
        loops_.or_taps(at_block_.data(), wanted, alike.data(), alike.size(),
                       reinterpret_cast<u8*>(joined[shift].data()));
        joined[shift][heaps.size()] = 0;
    }
    for (size_t word = 0; word < heaps.size(); ++word) {
        u64 bits = joined[0][word];
        for (int shift = 1; shift < 8; ++shift)
            bits |= joined[shift][word] >> shift | joined[shift][word + 1] << (64 - shift);
        heaps[word] |= bits;
    }
}

void transpose(std::array<u64, 64>& square) {
    u64 mask = 0xFFFFFFFF;
    for (int half = 32; half > 0; half /= 2, mask ^= mask << half) {
        for (int corner = 0; corner < 64; corner += 2 * half) {
            for (int row = corner; row < corner + half; ++row) {
                const u64 swapped = (square[row] >> half ^ square[row + half]) & mask;
                square[row] ^= swapped << half;
                square[row + half] ^= swapped;
            }
        }
    }
}

}  // namespace whowins
