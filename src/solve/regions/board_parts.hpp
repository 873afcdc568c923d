#pragma once

#include "solve/board/board.hpp"
#include "solve/regions/regions.hpp"

namespace whowins::solve::regions {

// The parts of an impartial Board that has some, for one thread. They keep their places, so this
// serves where the cells are no grid: for any graph, and with all the symmetries of that.
std::shared_ptr<const Regions> make_board_parts(std::shared_ptr<const board::Board> board,
                                                bool vectors);

}  // namespace whowins::solve::regions
