// The function that gives a position's value from the values of those that its moves lead to.
#pragma once

#include "tools/emit/forms/moves.hpp"

namespace whowins::tools::emit {

// What the program works out, for the player to move.
enum class Worth : u8 {
    Wins,     // A bool.
    Outcome,  // WIN, DRAW or LOSS.
    Score,
    Grundy,
    Form,  // A canonical form, which is for both players at once.
};

// Code for the value of the position that has these values.
using Lookup = FunctionRef<std::string(const Next&)>;

struct Valuation {
    Worth worth;
    std::string keeps = {};  // It goes in front of each value that is returned.
    // What other moves have shown already, and what that is if there were none.
    std::string so_far = {};
    std::string nothing = {};
    // The windows of the script's slides, by slot; the one SlidingMex; the Forms.
    std::map<int, std::string> windows = {};
    std::string shared = {};
    bool may_overflow = true;  // When the points of a game are added up.
};

// The body of that function.
void write_valuation(Writer& writer, const Valuation& how, Lookup lookup);

// The mover's worth of a move, as a number, from the value of the position that it leads to.
ExprPtr worth_of(const Statement& split, const ExprPtr& next, const Valuation& how);

// Whether the points of a whole game may add up to more than 64 bits hold.
bool may_scores_overflow(const Script& script, bool is_rolling);

// Whether a window has only to tell if some move of its range wins.
bool only_seeks_win(Worth worth, const Script& script);

const char* function_name(Worth worth);
// In C++: as it is returned, and as it is stored.
const char* returned_type(Worth worth);
const char* stored_type(Worth worth);
// Why the value follows from the moves, in a sentence.
std::string recurrence_of(Worth worth, const Script& script);

}  // namespace whowins::tools::emit
