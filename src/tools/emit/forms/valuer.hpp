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
};

// Code for the value of the position that has these values.
using Lookup = FunctionRef<std::string(const std::vector<ExprPtr>&)>;

// The body of that function. `keeps` goes in front of each value that is returned.
void write_valuation(Writer& writer, Worth worth, Lookup lookup, const std::string& keeps = {});

const char* function_name(Worth worth);
// In C++: as it is returned, and as it is stored.
const char* returned_type(Worth worth);
const char* stored_type(Worth worth);
// Why the value follows from the moves, in a sentence.
std::string recurrence_of(Worth worth, const Script& script);

}  // namespace whowins::tools::emit
