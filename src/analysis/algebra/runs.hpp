#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "analysis/algebra/estimator.hpp"

namespace whowins::analysis {

// The numbers first..last, which share a label.
struct Run {
    i64 first;
    i64 last;
    u8 label;

    bool operator==(const Run&) const = default;
};

// Runs that follow one another without a gap.
using Runs = std::vector<Run>;

// Labels first..last by halving, so a threshold costs O(log n) calls. `label` gives nothing unless
// it is sure of the whole range. Each call takes one from `allowance`. Throws Unproved if that
// runs out, or if a single number gets no label.
Runs find_runs(i64 first, i64 last, i64& allowance, FunctionRef<std::optional<u8>(i64, i64)> label);

// The Result of the first ending that holds, as a label.
std::optional<u8> label_ending(Estimator& estimator, std::span<const Ending> endings);

// Those that meet first..last.
inline std::span<const Run> runs_meeting(const Runs& runs, i64 first, i64 last) {
    const auto begin = std::partition_point(runs.begin(), runs.end(),
                                            [&](const Run& run) { return run.last < first; });
    return {begin, std::partition_point(begin, runs.end(),
                                        [&](const Run& run) { return run.first <= last; })};
}

}  // namespace whowins::analysis
