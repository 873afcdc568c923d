#pragma once

#include <string>
#include <vector>

#include "solve/answers/solve.hpp"

namespace whowins::testing {

using Words = std::vector<std::string>;

// Straight to the kernels, with no compiler.
JobOptions interpreted();
// Straight to the kernels and to native code, which a board would make needless.
JobOptions compiled();

// `rules` is the text of a game, or a name of the catalog.
Program program_of(const std::string& rules);
Answer ask(const std::string& rules, const Words& inputs, const JobOptions& options = interpreted(),
           Wishes wishes = {}, const Limits& limits = {});

// The whole message of the error that `work` throws; empty if it throws none.
std::string error_of(FunctionRef<void()> work);

}  // namespace whowins::testing
