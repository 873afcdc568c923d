// A game of one number whose steps do not depend on the position.
#pragma once

#include <vector>

#include "analysis/algebra/runs.hpp"
#include "analysis/shapes/line.hpp"

namespace whowins::analysis {

// All numbers here are rows of the line.
struct StepModel {
    // There is a move from row r to r - step, for each step, where `lands` labels that row 1.
    struct Moves {
        Result result;           // Not a draw.
        std::vector<i64> steps;  // Positive, in ascending order.
        Runs lands;
    };

    Line line;
    std::vector<Moves> moves;
    Runs endings;  // Labelled with a Result that is not a draw.
};

// Proves that the model is the game on all of `line`, and that nothing there raises an error. The
// model's line may go further, for moves that overshoot the edge. Throws Unproved.
StepModel find_steps(const Program& program, const NormalForm& form, const Constants& constants,
                     const Line& line, Meter& meter);

}  // namespace whowins::analysis
