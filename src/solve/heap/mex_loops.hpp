// The inner loops of a heap's table, as plain code and for each width of vectors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>

#include "base/integers.hpp"

namespace whowins::solve {

// The keys at an offset, xored with a key.
struct KeyTap {
    std::int32_t offset;
    u8 low;
    u8 high;
};

struct MexLoops {
    static constexpr int kGroupsInPass = 3;

    // `count`, unless up[i] ^ down[-i] == wanted for an i below it: then about the least such i.
    template <class Cell>
    using FindPair = i64 (*)(const Cell* up, const Cell* down, i64 count, Cell wanted);

    // For each tap and each i below `heaps`, takes the key 16 * highs[offset + i] + lows[offset +
    // i], unless the top bit of that low is set, and xors it. If the result k is below 16 * groups,
    // sets bit k % 8 of planes[k / 8 * heaps + i].
    void (*mark_keys)(const u8* lows, const u8* highs, const KeyTap* taps, size_t count, int groups,
                      u8* planes);
    std::tuple<FindPair<u8>, FindPair<std::uint16_t>, FindPair<u32>> find_pair;
    int heaps;
    int vector_bytes;
};

// The widest that this processor has, of at most `words` words. One word gives the plain twin.
const MexLoops& mex_loops(int words);

}  // namespace whowins::solve
