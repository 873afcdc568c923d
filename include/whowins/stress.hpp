// A test of a user's program against the solver. docs/stress.md says what each field does.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "whowins/programs.hpp"

#pragma GCC visibility push(default)
namespace whowins {

// What came of one call of a function under test.
struct FunctionReply {
    enum class End : std::uint8_t { Returned, Raised, Hung };

    End end = End::Returned;
    std::string text = {};  // The answer as a program would print it, or what was raised.
};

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
    // It takes the place of the command, and gets the inputs that vary as words such as "xs=[1,2]".
    // It has to keep to `run_seconds` by itself. The memory that it keeps counts against no limit.
    std::function<FunctionReply(const std::vector<std::string>&)> function = {};
};

}  // namespace whowins
#pragma GCC visibility pop
