// Thermographs, from the temperature -1 up (Siegel, Combinatorial Game Theory, II.5).
//
// At a temperature t, each move costs t. A player's scaffold is the best that a move can then get:
// the opponent's wall of that option, less t. The walls are the scaffolds up to where those meet,
// and from there on a mast. An integer is all mast.
#pragma once

#include <vector>

#include "solve/values/canonical_forms.hpp"

namespace whowins::solve {

// A value as a function of the temperature, by its corners. It is counted for the player whose wall
// it is, so it is level or falls with the slope 1 from each corner to the next.
struct WallCorner {
    Dyadic temperature;
    Dyadic value;
    bool falls = false;
};
using Wall = std::vector<WallCorner>;

// For Left and for Right. The last corner of each is the foot of the mast.
using Walls = std::array<Wall, 2>;

// Throws FormLimitError if a corner is too fine a fraction.
Walls thermograph_of(CanonicalForms& forms, Form form);

}  // namespace whowins::solve
