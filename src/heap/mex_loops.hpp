// The two inner loops of a heap's table, as plain code and for each width of vectors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>

#include "base/integers.hpp"

namespace whowins {

// Bytes at an offset in the bit map of a value.
struct MapTap {
    u32 value;
    std::int32_t offset;
};

struct MexLoops {
    static constexpr int kBlockBytes = 64;

    // The least i below `count` with up[i] ^ down[-i] == wanted, or else `count`.
    template <class Cell>
    using FindPair = i64 (*)(const Cell* up, const Cell* down, i64 count, Cell wanted);

    // Sets the block to the `or` of the blocks at maps[wanted ^ tap.value] + tap.offset.
    void (*or_taps)(const u8* const* maps, u32 wanted, const MapTap* taps, size_t count, u8* block);
    std::tuple<FindPair<u8>, FindPair<std::uint16_t>, FindPair<u32>> find_pair;
    int vector_bytes;
};

// The widest that this processor has, of at most `words` words. One word gives the plain twin.
const MexLoops& mex_loops(int words);

}  // namespace whowins
