#pragma once

#include "solve/engine/engine.hpp"

namespace whowins::solve {

// make_bottom_up() for outcomes. Its distance is the number of moves to the end of play, when the
// winner hurries and the loser holds out. It assumes that no move splits.
std::unique_ptr<Engine> make_retrograde(ByteGame& game, Convention convention, Meter& meter);

}  // namespace whowins::solve
