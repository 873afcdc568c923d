// The limit on the moves of one position. Choices are walked and never built, so there is none
// where the first good move ends the walk. These are for work that has to look at every move.
#pragma once

#include "rules/eval/interpreter.hpp"

namespace whowins::rules {

// A walk over this many takes hours.
inline constexpr i64 kMaxChoicesWalked = i64{1} << 40;

// Throws LimitError if the ranges of the moves show that the position has more choices than that.
void need_walkable_moves(Interpreter& interpreter, const Position& position);

// The same, and MemoryError if there is no room for this many bytes for each legal move.
void need_listable_moves(Interpreter& interpreter, const Position& position, u64 bytes_each);

}  // namespace whowins::rules
