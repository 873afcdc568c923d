// A test of a user's program against the solver. docs/stress.md says what each field does.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "whowins/programs.hpp"

#pragma GCC visibility push(default)
namespace whowins {

struct StressPlan {
    std::vector<std::string> command = {};  // The program and its arguments. No shell reads them.
    std::optional<std::string> input_template = {};
    std::optional<std::string> words = {};
    // Each of these is a bound for all inputs, or NAME= and a bound for one.
    std::vector<std::string> lengths = {};
    std::vector<std::string> elements = {};
    std::vector<std::string> letters = {};
    std::optional<std::uint64_t> count = {};
    std::uint64_t seed = 1;
    double run_seconds = 5;
    double solve_seconds = 2;
    // As in a JudgeFormat.
    std::optional<std::string> output_template = {};
    Cases cases = Cases::One;
    // If it is not empty, the command is one C++ or Python file with this function.
    std::string signature = {};
};

}  // namespace whowins
#pragma GCC visibility pop
