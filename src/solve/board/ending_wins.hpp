#pragma once

#include "solve/board/ground.hpp"

namespace whowins::solve::board {

// Rules may say `win if` in the move, or `lose if` of the position that it leaves. This adds the
// wins that the second wording implies, so that both are searched alike. Not for Grundy values.
void add_wins_by_endings(Ground& ground);

}  // namespace whowins::solve::board
