// The random tester: the games of a range of seeds, through every comparison.
#pragma once

#include <functional>
#include <string>

#include "tester/tally.hpp"

namespace whowins::testing::tester {

struct Plan {
    u64 first = 0;
    u64 count = 0;
    // The name of a shape or of a family, whose seeds alone are run; or empty.
    std::string only = {};
    u64 boost = 1;  // See random_trials().
    double shrink_seconds = 60;
    std::string folder = {};  // For the rules of the failures.
};

// It goes on past a failure, which `report` hears of once it is shrunk and written to a file. The
// seed that is being run goes to standard error, in case of a crash.
Tally run_tester(const Plan& plan, const std::function<void(const std::string&)>& report);

// The complaint about one trial, with its program run at once. Empty if nothing is wrong.
std::string complaint_about(const Trial& trial);

// Writes its rules to `stem`.game, or those of a sum to `stem`-1.game and so on, each headed by
// the command that repeats the trial. Returns what it wrote.
std::string write_failure(const Trial& trial, const std::string& complaint,
                          const std::string& stem);

}  // namespace whowins::testing::tester
