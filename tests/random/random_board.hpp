// Small random games on boards, inside a property. Most have symmetries, parts or cells that die,
// and some have one flaw that spoils them.
#pragma once

#include "random/random_game.hpp"

namespace whowins::testing {

RandomGame random_placing_game();
RandomGame random_moving_game();
RandomGame random_heaps_game();
// In normal play, with moves that have the same shape all over the board, or nearly.
RandomGame random_region_game();
RandomGame random_vertex_game();
// With a variable for each player's pieces. Most have no turn, and exchange the two instead.
RandomGame random_colours_game();
// The first to complete a line wins.
RandomGame random_line_game();

}  // namespace whowins::testing
