// The rules with their wording taken out: no statements, locals or defs, only conditions and
// results over the state before a move and its choices. Kernels are matched against this, so two
// ways of saying one thing look alike. The order of the moves, and repeats of one, are not kept.
#pragma once

#include <vector>

#include "rules/lang/program.hpp"

namespace whowins::analysis {

// One way through a move that is legal.
struct Path {
    std::vector<ExprPtr> conditions;
    Result result = Result::Continue;
    bool again = false;
    ExprPtr score;  // What the mover gains. It is null if no `score` is on the way.
    std::vector<std::vector<ExprPtr>> parts;  // The state of each. Empty if the game ends.
    // The value of each `let` and assignment on the way, after so many of the conditions.
    std::vector<std::pair<size_t, ExprPtr>> held = {};
};

struct MoveForm {
    std::vector<Choice> choices;
    std::vector<Path> paths;
    // All that some way through the move works out. If none of it can fail, the move cannot.
    std::vector<ExprPtr> evaluated;
    size_t move = 0;  // Its index in the rules.
};

struct NormalForm {
    std::vector<MoveForm> moves;
    std::vector<Ending> endings;
    std::vector<ExprPtr> evaluated_by_endings;
};

// The move with `rule` applied to each of its expressions.
MoveForm transform(MoveForm move, const Rule& rule);

// Throws Unproved for a move with a loop or with very many branches.
// It assumes that no rewrite but fix_unchanged_state() and index_list_ends() has been made.
NormalForm normal_form(const Program& program);

}  // namespace whowins::analysis
