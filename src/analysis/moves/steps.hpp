// The normal form of a Script: its steps from one position to the next, and the way back to moves.
#pragma once

#include "analysis/moves/normal_form.hpp"
#include "analysis/moves/script.hpp"
#include "base/function_ref.hpp"

namespace whowins::analysis {

// A value for each of Script::variables().
using Next = std::vector<ExprPtr>;

Next next_position(const Script& script, bool again, Next state);

void assume_choices(const MoveForm& move, Facts& facts);

// Calls `visit` with each next position, while `facts` hold the conditions of the way there. A
// partizan game has its steps visited for each player in turn.
void each_step(const Script& script, const NormalForm& form, Facts facts,
               const std::vector<ExprPtr>& premises,
               FunctionRef<void(const MoveForm&, const Path&, const Next&, Facts&)> visit);

// With a copy of a move for each value of a choice that `is_wanted` picks, if those are few.
NormalForm unrolled(const Script& script, NormalForm form,
                    FunctionRef<bool(const MoveForm&, const Choice&)> is_wanted);

// Calls `visit` on each expression of the form that bears on a value.
void each_expression(NormalForm& form, FunctionRef<void(ExprPtr&)> visit);

// The Split or the Finish that the path ends in.
Statement ending_of(const Path& path);
// Adds a Require, unless there is no condition.
void add_conditions(const std::vector<ExprPtr>& conditions, Block& block);

// Makes the script's endings and moves those of the form, with a move for each path.
void rebuild_moves(Script& script, const NormalForm& form);

}  // namespace whowins::analysis
