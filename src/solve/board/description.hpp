#pragma once

#include <string>
#include <vector>

#include "analysis/unproved.hpp"
#include "solve/board/board.hpp"

namespace whowins::solve::board {

// What was found, and what was not, for --stats.
std::vector<Fact> describe(const Board& board);

}  // namespace whowins::solve::board
