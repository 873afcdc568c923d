#pragma once

#include <vector>

#include "rules/lang/value.hpp"

namespace whowins::rules {

// The params and constants of one game, by slot.
using Constants = std::vector<Value>;

struct Position {
    std::vector<Value> state;
    int turn = 0;  // Always 0 in an impartial game.

    int game = 0;  // In a sum, the index of the game that it belongs to.

    auto operator<=>(const Position&) const = default;
};

}  // namespace whowins::rules
