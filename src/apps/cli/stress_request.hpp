#pragma once

#include <optional>
#include <string>
#include <vector>

#include "apps/cli/option_list.hpp"
#include "base/integers.hpp"

namespace whowins::cli {

struct StressRequest {
    std::optional<std::string> input;
    std::optional<std::string> words;
    // Each as it was typed: a bound for all inputs, or NAME= and a bound for one.
    std::vector<std::string> lengths;
    std::vector<std::string> elements;
    std::vector<std::string> letters;
    std::optional<u64> count;
    u64 seed = 1;
    double run_seconds = 5;
    double solve_seconds = 2;

    void declare(OptionList& options);
};

}  // namespace whowins::cli
