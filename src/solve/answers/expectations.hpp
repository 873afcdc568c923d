#pragma once

#include <optional>
#include <string>

#include "solve/plan/job.hpp"

namespace whowins::solve {

// Such as "win" or "grundy 6".
std::string expected_result(const Expectation& expectation);

// Throws InputError, at the `expect` line, if its inputs or its kind of result do not suit the
// game.
void check_expectation(const Program& program, const Expectation& expectation, Budget& budget);

// What was found, in the same words, if it is not what the line expects.
std::optional<std::string> test_expectation(const Program& program, const Expectation& expectation,
                                            JobOptions options, Strategies strategies,
                                            Budget& budget);

}  // namespace whowins::solve
