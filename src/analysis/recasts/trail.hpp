// A token walks, and may not come back to a vertex of a set that grows behind it. On a tree there
// is one way to each vertex, so no position is met twice, and the set need be in no key: one copy
// of it follows the search up and down. That is right on any graph, and linear on a tree.
#pragma once

#include "analysis/moves/steps.hpp"

namespace whowins::analysis {

struct Trail {
    // The set's place in the state now holds the vertex that the latest move has added.
    int slot;
    // Constants for the one copy of the set, before a move has added to it and after.
    ExprPtr before;
    ExprPtr after;
    // What the rules work out from the whole set, and is kept up with it: a sum, or a sorted list.
    struct View {
        std::vector<ExprPtr> names;  // The constants that stand for it.
        ExprPtr member;
        ExprPtr value;  // What that member puts in.
    };
    std::vector<View> views;
};

// Whether the `require` lines say that some list of edges has fewer than there are vertices.
bool speaks_of_tree(const Program& rules);

// Rewrites the script. Each move is then perhaps a Require, a Let of the vertex that is added,
// perhaps another Require, and a Split or a Finish. The starts keep their sets. Throws Unproved.
Trail follow_trail(Script& script, NormalForm form);

}  // namespace whowins::analysis
