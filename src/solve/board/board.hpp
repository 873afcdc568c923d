// One game, with its inputs known, as tables over packed positions. It needs no compiler.
//
// Every condition of the rules is a list of cubes, so one Matcher tells at once whether the game is
// over, whether a move wins, and which moves are legal. A move is a pair of masks, and where that
// is not enough, small tables and more cubes. Threads share a Board.
#pragma once

#include <memory>

#include "solve/board/colours.hpp"
#include "solve/board/layout.hpp"
#include "solve/board/matcher.hpp"
#include "solve/board/symmetry.hpp"
#include "solve/engine/byte_game.hpp"

namespace whowins::solve::board {

// Play met an error, or left the layout. The general search has to take the game over.
struct BoardFault {};

struct Board {
    struct Move {
        bool again = false;
        i64 score = 0;
        u32 first_lookup = 0;
        u32 end_lookup = 0;
        u32 first_case = 0;
        u32 end_case = 0;
    };
    // The cell `to` gets codes[first + the code of `from`].
    struct Lookup {
        Field from;
        Field to;
        u32 first = 0;
    };
    // The cell gets this code if the case's cube holds.
    struct Case {
        Field to;
        u8 code = 0;
    };

    struct Side {
        // The cubes of `tests`, in the order in which they count: endings, faults, and
        // the moves that win, that draw, that go on, and that lose.
        Matcher tests;
        u32 first_win = 0;
        u32 first_draw = 0;
        u32 first_move = 0;
        u32 first_loss = 0;
        u32 end = 0;
        std::vector<Result> results;  // Of the cubes before `first_draw`; Continue for a fault.
        std::vector<u32> move_of;     // By cube, from `first_move` on.
        std::vector<Move> moves;
        // For each move, the words to keep and then those to set, with the turn.
        std::vector<u64> masks;
        std::vector<Lookup> lookups;
        std::vector<u8> codes;
        Matcher case_tests;
        std::vector<Case> cases;

        // The wins that may yet come about, and those that lack only the move itself.
        Matcher live_wins;
        Matcher threats;
    };

    CellLayout layout;
    Packing packing;
    Convention convention;
    bool partizan = false;
    std::vector<Side> sides{};
    bool surely_ends = false;
    // Whether play can end only by a move that wins, or in a draw.
    bool wins_or_draws = false;

    // The cubes that may yet hold, of both sides, and the bits of the cells that each reads or
    // writes. A cell that no live cube reads may as well have its sink.
    Matcher live{};
    std::vector<u64> reads{};
    std::vector<u64> writes{};
    Words sinks{};
    Words has_sink{};
    // For each byte of a row of `live` and each value of it, the bits that those cubes read. Empty
    // unless dead cells are cleared.
    std::vector<u64> reads_by_byte{};
    // For each chunk and each row, the bits of its cells that are not at their sinks. Empty unless
    // positions fall into independent parts.
    std::vector<u8> open_by_chunk{};

    Symmetries symmetries{};
    // By chunk, row, word and permutation: where those cells go. The permutations are padded to a
    // multiple of four.
    std::vector<u64> images{};
    u32 image_count = 0;

    bool clears_dead_cells() const { return !reads_by_byte.empty(); }
    bool has_parts() const { return !open_by_chunk.empty(); }

    // Nothing if the position lies outside the layout.
    std::optional<Words> pack(const Position& position) const;
    Position unpack(const u64* key) const;
};

struct BoardWishes {
    bool symmetry = true;
    bool parts = true;
    bool dead_cells = true;
    bool look_ahead = true;
    i64 work = 0;  // The allowance.
    Colouring colouring = Colouring::None;
};

// Throws Unproved and TooMuchWork.
std::shared_ptr<const Board> make_board(const Program& program, const Constants& constants,
                                        const Position& start, Convention convention,
                                        BoardWishes wishes, Meter& meter);

}  // namespace whowins::solve::board
