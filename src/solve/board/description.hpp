#pragma once

#include <string>
#include <vector>

#include "solve/board/board.hpp"

namespace whowins::board {

// What was found, and what was not, for --stats.
std::vector<std::string> describe(const Board& board);

}  // namespace whowins::board
