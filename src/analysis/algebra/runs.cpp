#include "analysis/algebra/runs.hpp"

#include <numeric>

#include "analysis/unproved.hpp"

namespace whowins::analysis {

Runs find_runs(i64 first, i64 last, i64& allowance,
               FunctionRef<std::optional<u8>(i64, i64)> label) {
    Runs runs;
    for (std::vector<i64> ends = {last}; !ends.empty();) {
        if (--allowance < 0) throw Unproved{"a condition changes too often to be listed"};
        const i64 end = ends.back();
        const std::optional<u8> found = label(first, end);
        if (!found) {
            if (first == end) throw Unproved{"a condition may raise an error"};
            ends.push_back(std::midpoint(first, end));
            continue;
        }
        if (runs.empty() || runs.back().label != *found) runs.push_back({first, end, *found});
        runs.back().last = end;
        ends.pop_back();
        if (!ends.empty()) first = end + 1;
    }
    return runs;
}

std::optional<u8> label_ending(Estimator& estimator, std::span<const Ending> endings) {
    for (const Ending& ending : endings) {
        const std::optional<bool> holds = estimator.decide(ending.condition);
        if (!holds) return {};
        if (*holds) return static_cast<u8>(ending.result);
    }
    return static_cast<u8>(Result::Continue);
}

}  // namespace whowins::analysis
