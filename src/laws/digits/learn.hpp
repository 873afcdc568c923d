// Guesses at the automaton of one level of a game, from a table.
#pragma once

#include "laws/digits/linear_game.hpp"

namespace whowins::laws {

struct LevelGuess {
    Dfa set;
    bool fits_table;  // In all of it.
};

// The table has the positions whose numbers have up to so many digits. The Decider has the levels
// before this one. `measure` falls with every move, in dictionary order.
std::vector<LevelGuess> guess_level(const LinearGame& game, i64 level, const TermList& measure,
                                    size_t digits, Decider& decider);

}  // namespace whowins::laws
