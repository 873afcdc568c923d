#pragma once

#include <vector>

#include "solve/board/diagrams.hpp"

namespace whowins::solve::board {

// That a cell has one of some values.
struct Literal {
    int cell;
    Codes codes;
};

// That all of some literals hold. Their cells are in ascending order.
using Cube = std::vector<Literal>;

// Cubes, each as wide as it can be, that together hold wherever `least` does and nowhere outside
// `most`. Throws Unproved if it takes more than `limit` of them.
std::vector<Cube> cover(Diagrams& diagrams, Ref least, Ref most, size_t limit);

}  // namespace whowins::solve::board
