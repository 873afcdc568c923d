// Finds ways to exchange cells that leave the rules as they are: mirrors, rotations, heaps that are
// alike. It knows nothing of geometry.
//
// Cells are told apart by how each bears on each rule, and then by fixing one and refining again,
// as programs for graph isomorphism do (McKay, 1981). That only proposes. A symmetry is accepted
// when renaming the cells turns each diagram of the rules into one that the rules have, which
// proves it.
#pragma once

#include "solve/board/ground.hpp"

namespace whowins::solve::board {

// The value of each cell c goes to the cell [c].
using Permutation = std::vector<int>;

struct Symmetries {
    // The cells of one class may be put in any order.
    std::vector<std::vector<int>> classes;
    // With the identity, which is left out, a group. They keep the order within a class.
    std::vector<Permutation> permutations;
};

// It stops at a group of `most` permutations, or when the allowance of the diagrams is used up.
Symmetries find_symmetries(const Ground& ground, size_t most);

}  // namespace whowins::solve::board
