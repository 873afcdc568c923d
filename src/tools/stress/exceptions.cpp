#include "tools/stress/exceptions.hpp"

#include <algorithm>
#include <map>

namespace whowins::tools::stress {
namespace {

constexpr size_t kLongestPeriod = 64;
constexpr size_t kLeastRounds = 16;
constexpr size_t kRareOneIn = 10;

std::vector<size_t> departures(std::span<const i64> values, size_t period) {
    std::vector<size_t> found;
    for (size_t first = 0; first < period; ++first) {
        std::map<i64, size_t> counts;
        for (size_t i = first; i < values.size(); i += period) ++counts[values[i]];
        const i64 usual =
            std::ranges::max_element(counts, {}, [](auto& one) { return one.second; })->first;
        for (size_t i = first; i < values.size(); i += period) {
            if (values[i] != usual) found.push_back(i);
        }
    }
    return found;
}

}  // namespace

std::vector<size_t> exceptions_in(std::span<const i64> values) {
    std::vector<size_t> fewest;
    size_t most = values.size() / kRareOneIn;
    for (size_t period = 1; period <= std::min(kLongestPeriod, values.size() / kLeastRounds);
         ++period) {
        if (std::vector<size_t> found = departures(values, period); found.size() < most) {
            most = found.size();
            fewest = std::move(found);
        }
    }
    std::ranges::sort(fewest, std::greater());
    return fewest;
}

}  // namespace whowins::tools::stress
