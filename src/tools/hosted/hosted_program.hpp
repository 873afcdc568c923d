// Writes the program of a game for whowins itself to run, on the inputs of one Problem.
#pragma once

#include "solve/plan/strategy.hpp"

namespace whowins::tools::hosted {

struct HostedProgram {
    std::string code;
    std::string form;
    std::vector<const Setting*> inputs;  // Those of the Job's program, as the code numbers them.
    std::vector<Fact> facts;
    std::optional<double> steps;
};

// Throws Unproved, or MemoryError if its table is too large.
HostedProgram write_hosted(const Problem& problem);

// The value that an input has at one of the Problem's starts.
const Value& value_at(const Problem& problem, const Setting& input, size_t start);

}  // namespace whowins::tools::hosted
