// Where the code of each cell lies in a key. In a partizan game, the lowest bit is the turn.
//
//   word 0   | ... | cell 2 | cell 1 | cell 0 | turn |
//                  '--- a chunk -----'
//
// No cell straddles two words. A chunk is a run of cells of at most 8 bits in all, so that a table
// of 256 rows can stand for any function of them.
#pragma once

#include <array>
#include <vector>

#include "base/integers.hpp"

namespace whowins::solve::board {

inline constexpr int kMaxWords = 16;
using Words = std::array<u64, kMaxWords>;

struct Field {
    u8 word = 0;
    u8 shift = 0;
    u8 mask = 0;  // Before the shift.

    u32 read(const u64* key) const { return key[word] >> shift & mask; }
    u64 bits() const { return u64{mask} << shift; }
    void write(u64* key, u64 code) const { key[word] = (key[word] & ~bits()) | code << shift; }
};

struct Chunk {
    Field field;
    int first_cell = 0;
    int end_cell = 0;
};

struct Packing {
    // Throws Unproved if the cells take more than kMaxWords.
    Packing(const std::vector<int>& arities, bool partizan);

    // The code of one of the chunk's cells, where the chunk reads `row`.
    u32 code_in(const Chunk& chunk, int cell, u32 row) const {
        return row >> (fields[cell].shift - chunk.field.shift) & fields[cell].mask;
    }

    std::vector<Field> fields;
    std::vector<Chunk> chunks;
    int bits = 0;
    u32 width = 1;
};

}  // namespace whowins::solve::board
