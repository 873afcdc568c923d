#pragma once

#include "solve/board/board.hpp"
#include "solve/search/search_engine.hpp"

namespace whowins::solve::board {

// Thrown inside an engine that recurses, when its first thread has done its share alone.
struct TimeForHelp {};

// What the engines over a Board need besides it.
struct BoardGame {
    std::shared_ptr<const Board> board;
    const Program& program;
    const Constants& constants;
    // Whether the processor has AVX2, and it may be used.
    bool vectors = false;

    // The key of the bytes that an Engine is asked about. Throws BoardFault.
    std::vector<u64> pack(Key position) const;
};

// These throw BoardFault. They keep the references.
std::unique_ptr<Space> make_board_space(BoardGame setting, Tuning tuning, Meter& meter);
// It assumes that ThreatTables::suits() the board.
std::unique_ptr<SearchEngine> make_threat_search(BoardGame setting, Tuning tuning, Meter& meter);

// It assumes that fits_dense_grundy().
std::unique_ptr<SearchEngine> make_dense_grundy(BoardGame setting, Tuning tuning, Meter& meter);

// Whether Grundy values are wanted, and an array with a place for every key fits in this much.
bool fits_dense_grundy(const Board& board, u64 bytes);

}  // namespace whowins::solve::board
