#pragma once

#include <memory>

#include "analysis/shapes/step_model.hpp"
#include "solve/solver.hpp"

namespace whowins::solve {

// Fills in the outcomes of all rows, at one bit each, with vectors of `words` words.
std::unique_ptr<Solver> make_push_sieve(const StepModel& model, Result stuck, int words,
                                        Meter& meter);

}  // namespace whowins::solve
