// The rules of one game, written out move by move in terms of cells.
//
// The cells and their values are found by running the rules on all positions of the layout so far,
// and taking in whatever the moves leave, until they leave nothing new. So every position that play
// can reach has a code for each cell, unless a fault is met first.
#pragma once

#include <array>
#include <memory>

#include "solve/board/layout.hpp"

namespace whowins::solve::board {

// One move, with all its choices made.
struct GroundMove {
    struct Change {
        int cell;
        Ref value;  // kNone where the move is not legal.

        auto operator<=>(const Change&) const = default;
    };

    Ref legal = kFalse;
    bool again = false;
    i64 score = 0;
    std::vector<Change> changes;

    auto operator<=>(const GroundMove&) const = default;
};

// The rules for one player. They count in this order: once a condition holds, the later ones may be
// anything.
struct GroundSide {
    struct Ending {
        Result result;  // Continue stands for a fault.
        std::vector<Ref> conditions;
    };

    std::vector<Ending> endings;
    // Where a move raises an error or leaves the layout. They may hold in some more positions.
    std::vector<Ref> faults;
    // Where some move ends the game at once.
    std::vector<Ref> wins;
    std::vector<Ref> win_guards;  // For each, where its move is legal.
    // From here on they all count.
    std::vector<Ref> draws;
    std::vector<Ref> losses;
    std::vector<GroundMove> moves;
};

struct Ground {
    CellLayout layout;
    std::unique_ptr<Diagrams> diagrams;
    std::vector<GroundSide> sides;  // By turn; one in an impartial game.
};

// Throws Unproved and TooMuchWork. The diagrams keep the allowance.
Ground ground(const Program& program, const Constants& constants, const Position& start,
              WorkLimit& allowance);

}  // namespace whowins::solve::board
