// The key of a partizan ByteGame opens with one byte for `turn`, an int of runtime/codec.hpp. In a
// sum the turn belongs to the whole, so the parts are kept without that byte.
#pragma once

#include <string>

#include "solve/engine/byte_game.hpp"

namespace whowins::solve {

inline char turn_byte(int turn) { return static_cast<char>(2 * turn); }
// 0 in an impartial game.
inline int turn_of(Key key, bool partizan) { return partizan ? key[0] / 2 : 0; }
inline Key without_turn(Key key, bool partizan) { return key.substr(partizan ? 1 : 0); }

// Writes the whole key to `out`.
inline Key with_turn(Key bare, bool partizan, int turn, std::string& out) {
    out.clear();
    if (partizan) out += turn_byte(turn);
    return out += bare;
}

}  // namespace whowins::solve
