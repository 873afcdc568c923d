#pragma once

#include "solve/engine/engine.hpp"

namespace whowins {

// make_bottom_up() for outcomes. Its distance is the number of moves to the end of play, when the
// winner hurries and the loser holds out. Needs: no move splits.
std::unique_ptr<Engine> make_retrograde(ByteGame& game, Terms terms, Meter& meter);

}  // namespace whowins
