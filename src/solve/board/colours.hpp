// A board may be written with one variable for each player's pieces, and even with no turn: each
// move then ends with `mine, theirs = theirs, mine`. Cell by cell, nothing shows that a piece stays
// or blocks a line. So such a board is turned into one whose cells are empty or have a colour.
#pragma once

#include <vector>

#include "analysis/unproved.hpp"
#include "solve/board/ground.hpp"

namespace whowins::solve::board {

enum class Colouring : u8 {
    None,
    Cells,
    // An impartial game may also become one of two players, who each keep their colour.
    CellsAndTurns,
};

// It changes nothing unless it proves that no cell is ever in both variables.
void join_colours(Ground& ground, const Position& start, Colouring colouring);

// Rules with no turn leave open whose move it is. By the parity of the pieces, a position gets the
// turn at which search meets it, as long as each move adds or takes one. Either turn is right.
int turn_by_pieces(const CellLayout& layout, const std::vector<int>& codes);
// It does nothing unless the layout takes turns.
void exchange_colours(const CellLayout& layout, std::vector<int>& codes);

// Nothing unless the layout was changed so.
std::vector<Fact> colour_facts(const CellLayout& layout);

}  // namespace whowins::solve::board
