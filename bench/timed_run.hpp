#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace whowins::bench {

struct TimedRun {
    double seconds = 0;
    double megabytes = 0;  // The peak resident set.

    // The least time and the most memory.
    void keep_best(TimedRun other) {
        seconds = std::min(seconds, other.seconds);
        megabytes = std::max(megabytes, other.megabytes);
    }
};

// Runs a program from its start to its exit, between two files. Throws if it does not succeed.
TimedRun timed_run(std::vector<std::string> command, const std::string& input,
                   const std::string& output);

}  // namespace whowins::bench
