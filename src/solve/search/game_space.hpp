#pragma once

#include "solve/search/space.hpp"

namespace whowins::solve {

// Any ByteGame as a Space. A key is the position's bytes, a byte of 1 that marks their end, and
// zeros. It owns the game.
std::unique_ptr<Space> make_game_space(std::shared_ptr<ByteGame> game, Convention convention,
                                       Meter& meter);

}  // namespace whowins::solve
