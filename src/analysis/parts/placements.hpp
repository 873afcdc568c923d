// Games in which no move is ever made possible, and a move is ruled out only by some one earlier
// move: pieces that are placed on free cells, or chosen so that no two clash. Such a game is the
// list of its first moves, with which rule out which. Those that have no bearing on each other are
// independent parts.
#pragma once

#include "analysis/moves/steps.hpp"

namespace whowins::analysis {

// Rewrites the script so that the choices of its moves do not depend on the position. Throws
// Unproved.
void prove_placements(Script& script, NormalForm form, i64& effort);

}  // namespace whowins::analysis
