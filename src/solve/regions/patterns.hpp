// The actions of a board as patterns, which shifts and masks test at all places at once.
//
// The cells are laid out row by row, with a few unused places after each row. Actions that are
// shifts of each other are one pattern. If every pattern is an action wherever its cells lie on the
// board, the rules are uniform, and a region is the same game wherever it lies.
//
// The rows and columns only propose. Each shift and each mirror is checked against the actions.
#pragma once

#include <array>
#include <bitset>

#include "solve/regions/actions.hpp"

namespace whowins::solve::regions {

inline constexpr int kMaxSpan = 256;
inline constexpr size_t kMaxLinks = 256;
using Places = std::bitset<kMaxSpan>;

// The places of its touches are counted from its hub.
struct Pattern {
    Action action;
    Places hubs;
};

// An exchange of places that leaves the rules as they are, with any of these exchanges of codes.
struct Mirror {
    struct Recolouring {
        std::array<int, kMaxPlanes> source_of;  // For each plane, the one that it is made from.
        bool negates = false;                   // It exchanges the players too.
    };

    std::vector<int> place_of;
    std::vector<Recolouring> recolourings;
};

struct PatternBoard {
    int span = 0;  // All places are below it.
    int planes = 0;
    Places places;  // Those that a region may lie on.
    std::vector<int> place_of_cell;
    std::vector<int> plane_of_code;
    std::vector<Pattern> patterns;
    bool is_uniform = false;
    std::vector<Mirror> mirrors;  // The first is the identity.

    // Whether some move makes a wall. If so, a link holds wherever one of its moves may yet become
    // legal, by what can become of each cell alone. If not, the links are the patterns, and are
    // tested against all codes that the cells may get if moves take none away.
    bool makes_walls = false;
    std::vector<Pattern> links;
};

// Throws Unproved.
PatternBoard patterns_of(const board::CellLayout& layout, const Actions& actions, bool symmetry,
                         board::WorkLimit& allowance);

}  // namespace whowins::solve::regions
