#include "solve/board/packing.hpp"

#include <fmt/format.h>

#include "analysis/unproved.hpp"
#include "solve/search/packed_key.hpp"

namespace whowins::solve::board {

Packing::Packing(const std::vector<int>& arities, bool partizan) : bits(partizan ? 1 : 0) {
    int at = bits;
    for (const int arity : arities) {
        const int size = static_cast<int>(std::bit_width(static_cast<u32>(arity - 1)));
        if (at % 64 + size > 64) at += 64 - at % 64;
        if (at >= 64 * kMaxWords)
            throw Unproved{fmt::format("a position takes more than {} bits", 64 * kMaxWords)};
        const Field field{static_cast<u8>(at / 64), static_cast<u8>(at % 64),
                          static_cast<u8>((1 << size) - 1)};
        const int cell = static_cast<int>(fields.size());
        if (chunks.empty() || chunks.back().field.word != field.word ||
            field.shift + size - chunks.back().field.shift > 8) {
            chunks.push_back({field, cell, cell});
        }
        Chunk& chunk = chunks.back();
        chunk.field.mask |= field.mask << (field.shift - chunk.field.shift);
        chunk.end_cell = cell + 1;
        fields.push_back(field);
        at += size;
        bits += size;
    }
    width = key_width((at + 63) / 64);
}

}  // namespace whowins::solve::board
