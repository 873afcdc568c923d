// The moves of a board as actions: each tests some cells, and gives some cells fixed codes.
//
// A code that no action accepts is a wall. A cell that has one is out of the game for good, so
// walls also stand for the cells of other regions.
#pragma once

#include <algorithm>

#include "solve/board/ground.hpp"

namespace whowins::solve::regions {

// How many codes that are no walls the cells may have.
inline constexpr int kMaxPlanes = 8;
inline constexpr int kWall = -1;
inline constexpr int kUnchanged = -2;

// What an action does with one cell. Here the codes are numbered without the walls.
struct Touch {
    int place = 0;
    u32 accepts = 0;  // As bits. None if the cell is not tested; it then gets a wall.
    int writes = kUnchanged;

    auto operator<=>(const Touch&) const = default;
    bool surely_changes() const {
        return accepts != 0 && writes != kUnchanged &&
               (writes == kWall || (accepts >> writes & 1) == 0);
    }
};

// It surely changes one of its cells, so it belongs to the region of that cell alone.
struct Action {
    int player = 0;
    std::vector<Touch> touches;  // In the order of their places.

    auto operator<=>(const Action&) const = default;
    // The place of the first cell that it surely changes.
    int hub() const { return std::ranges::find_if(touches, &Touch::surely_changes)->place; }
};

// The place of a touch is its cell.
struct Actions {
    std::vector<Action> all;
    std::vector<int> plane_of_code;  // kWall for a wall.
    int planes = 0;
};

// Throws Unproved unless play ends only by a player being stuck.
Actions actions_of(const board::Ground& ground);

}  // namespace whowins::solve::regions
