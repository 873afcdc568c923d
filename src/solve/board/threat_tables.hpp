// All that a search for winning lines wants to know of the positions that the moves leave.
//
// As in a Matcher, each chunk of the key picks a row of bits, and what holds is the AND of those
// rows. But a move mostly changes one chunk. So the AND of all the others is made once for the
// position, and each move then costs one row.
#pragma once

#include "solve/board/board.hpp"

namespace whowins::solve::board {

// For the positions that one player's moves leave.
class ThreatTables {
public:
    // The parts of a row, in their order. The replies are one word.
    enum Part : u8 { kReplyWins, kReplyLines, kOwnLines, kOwnThreats, kReplies, kParts };

    static constexpr u32 kMostWords = 64;

    // Whether a board is one for these tables: two players make one move each in turn, a position
    // is one word, and play surely ends in a move that wins or else in a draw.
    static bool suits(const Board& board);

    ThreatTables(const Board& board, int player);

    u32 words() const { return words_; }
    u32 begin(Part part) const { return begins_[part]; }
    u32 end(Part part) const { return begins_[part + 1]; }

    const u64* row(size_t chunk, u64 key) const {
        const Lookup& lookup = lookups_[chunk];
        return first_ + (lookup.first_row + (key >> lookup.shift & lookup.mask)) * words_;
    }

private:
    struct Lookup {
        u32 shift;
        u32 mask;
        size_t first_row;
    };

    std::array<u32, kParts + 1> begins_ = {};
    u32 words_ = 0;  // A multiple of 4.
    std::vector<Lookup> lookups_;
    Buffer<u64> rows_;
    const u64* first_ = nullptr;
};

}  // namespace whowins::solve::board
