#pragma once

#include <algorithm>
#include <bit>

#include "base/integers.hpp"

namespace whowins::solve {

// A position as whole words. Keys come in a few widths, so that each width can have a table with
// the keys in place: 1, 2, 3, 4, 6, 8, 12, 16, 24 and so on.
struct PackedKey {
    const u64* words = nullptr;
    u32 width = 0;

    u64 hash() const {
        u64 hash = 0x2545F4914F6CDD1D;
        for (u32 i = 0; i < width; ++i) {
            const u128 product = static_cast<u128>(hash ^ words[i]) * 0x9E3779B97F4A7C15;
            hash = static_cast<u64>(product) ^ static_cast<u64>(product >> 64);
        }
        return hash * 0xD6E8FEB86659FD93;
    }
    bool operator==(const PackedKey& other) const {
        return width == other.width && std::equal(words, words + width, other.words);
    }
};

// The least width that holds this many words.
constexpr u32 key_width(u64 words) {
    if (words <= 4) return std::max<u32>(words, 1);
    const u64 step = std::bit_floor(words) / 2;
    return (words + step - 1) / step * step;
}

// Numbers the widths from 0 up.
constexpr int width_class(u32 width) {
    return width <= 4
               ? static_cast<int>(width) - 1
               : 2 * static_cast<int>(std::bit_width(width)) - (std::has_single_bit(width) ? 3 : 2);
}

}  // namespace whowins::solve
