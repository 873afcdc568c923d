// Games in which each move puts a stone on an open cell for good, and the board must then meet one
// condition. That may speak of the whole board, as one about groups of stones does.
#pragma once

#include "solve/regions/actions.hpp"
#include "solve/regions/regions.hpp"

namespace whowins::solve::regions {

// Whether it uses `components` or `reachable`, perhaps in a def.
bool walks_graph(const Program& rules, const Expr& expr);

// Takes the `require` off the end of the moves, and gives its condition. Null, and no change,
// unless it is the same for all moves, reads the state alone, and has a walk over a graph in it.
ExprPtr take_board_condition(Program& rules);

// `ground` and `actions` are those of the rules without the condition. Throws Unproved. It keeps
// the Meter, so it is for one thread.
std::shared_ptr<Regions> make_placement_regions(const Program& rules, const Constants& constants,
                                                const Expr& condition, const board::Ground& ground,
                                                const Actions& actions, bool symmetry,
                                                Meter& meter);

}  // namespace whowins::solve::regions
