// Moves of one number by steps that do not depend on it, as far as the rules alone show them.
//
// A path fits if it takes the number n to m = n - step, with a step that follows from its choices.
// Put in terms of m, each of its conditions is then about the choices alone, which picks the steps;
// or about m alone, which says where they may land; or about both.
#pragma once

#include "analysis/moves/normal_form.hpp"

namespace whowins::analysis {

inline constexpr const char* kStepsDepend = "the steps depend on the position";

struct StepPath {
    MoveForm move;  // One that chose its next number now chooses the step.
    Result result = Result::Continue;
    ExprPtr step;
    // Here the state variable stands for m.
    std::vector<ExprPtr> on_choices = {};
    std::vector<ExprPtr> on_landing = {};
    std::vector<ExprPtr> on_both = {};
};

// `sign` is 1 for a number that falls, and -1 for one that rises. Throws Unproved.
std::vector<StepPath> find_step_paths(const Program& program, const std::vector<MoveForm>& moves,
                                      int sign);

}  // namespace whowins::analysis
