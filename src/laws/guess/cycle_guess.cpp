#include "laws/guess/cycle_guess.hpp"

#include <algorithm>
#include <ranges>

namespace whowins::laws {
namespace {

constexpr i64 kMaxGuessedPeriod = 2000;
// How often a cycle has to be seen.
constexpr i64 kMinRepeats = 4;
constexpr size_t kMaxExceptions = 24;
constexpr size_t kMinSteadyBeginning = 4;

using Values = std::map<i64, i64>;

// The value at x is rise * (x // period) + offsets[x % period].
struct Cycle {
    i64 period = 1;
    i64 rise = 0;
    std::vector<std::optional<i64>> offsets = {};

    i64 residue(i64 x) const { return (x % period + period) % period; }
    i128 offset(i64 x, i64 value) const { return value - rise * floor_div(x, period); }
    bool gives(i64 x, i64 value) const {
        const std::optional<i64>& known = offsets[residue(x)];
        return known && *known == offset(x, value);
    }
};

// By the last two values with one residue.
std::optional<i64> rise_of(const Values& values, i64 period) {
    std::map<i64, std::pair<i64, i64>> last;
    for (const auto& [x, value] : std::views::reverse(values)) {
        const auto [later, is_first] = last.try_emplace(Cycle{period}.residue(x), x, value);
        if (is_first) continue;
        const i64 turns = (later->second.first - x) / period;
        const i64 risen = later->second.second - value;
        return risen >= 0 && risen % turns == 0 ? std::optional(risen / turns) : std::nullopt;
    }
    return {};
}

// It is fitted from the top, and has to last for most of the way down.
std::optional<Cycle> fit(const Values& values, i64 period, bool grundy) {
    const std::optional<i64> rise = grundy ? rise_of(values, period) : 0;
    if (!rise) return {};
    Cycle cycle{period, *rise, std::vector<std::optional<i64>>(period)};
    i64 agreed = 0;
    for (const auto& [x, value] : std::views::reverse(values)) {
        std::optional<i64>& known = cycle.offsets[cycle.residue(x)];
        if (!fits_int(cycle.offset(x, value))) return {};
        if (!known) known = static_cast<i64>(cycle.offset(x, value));
        if (!cycle.gives(x, value)) break;
        ++agreed;
    }
    if (2 * agreed < std::ssize(values) || agreed < kMinRepeats * period) return {};
    return cycle;
}

Candidate losses_of(const Candidate& x, const Cycle& cycle) {
    std::vector<i64> losses;
    std::vector<i64> wins;
    for (i64 rest = 0; rest < cycle.period; ++rest) {
        if (cycle.offsets[rest]) (*cycle.offsets[rest] != 0 ? losses : wins).push_back(rest);
    }
    const Candidate rest = x % cycle.period;
    if (wins.empty() || (wins.size() == 1 && losses.size() > 1)) return among(rest, wins).negated();
    if (losses.size() > 1 && losses.back() < wins.front()) return less(rest, wins.front());
    if (losses.size() > 1 && wins.back() < losses.front())
        return less(rest, losses.front()).negated();
    return among(rest, losses);
}

Candidate grundy_of(const Candidate& x, const Cycle& cycle) {
    const bool is_steady = cycle.rise % cycle.period == 0;
    const i64 slope = is_steady ? cycle.rise / cycle.period : 0;
    std::vector<i64> cells;
    cells.reserve(cycle.period);
    for (i64 rest = 0; rest < cycle.period; ++rest)
        cells.push_back(cycle.offsets[rest].value_or(slope * rest) - slope * rest);
    const Candidate trend =
        is_steady ? Candidate(slope) * x : Candidate(cycle.rise) * (x / cycle.period);
    const bool is_level = std::ranges::count(cells, cells[0]) == cycle.period;
    return trend + (is_level ? cells[0] : Candidate::of_list(cells).element(x % cycle.period));
}

std::optional<Candidate> with_exceptions(const Candidate& x, const Values& values,
                                         const Cycle& cycle, bool grundy) {
    std::map<i64, std::vector<i64>> by_value;
    size_t count = 0;
    for (const auto& [at, value] : values) {
        if (cycle.gives(at, value)) continue;
        if (++count > kMaxExceptions) return {};
        by_value[value].push_back(at);
    }
    Candidate law = grundy ? grundy_of(x, cycle) : losses_of(x, cycle);
    for (const auto& [value, places] : by_value)
        law = Candidate::choose(among(x, places),
                                grundy ? Candidate(value) : Candidate::of_truth(value != 0), law);
    return law;
}

std::optional<Candidate> guess_whole(const Candidate& x, const Values& values, bool grundy) {
    for (i64 period = 1; period <= std::min(kMaxGuessedPeriod, std::ssize(values) / kMinRepeats);
         ++period) {
        if (const std::optional<Cycle> cycle = fit(values, period, grundy))
            return with_exceptions(x, values, *cycle, grundy);
    }
    return {};
}

}  // namespace

// Where the input may be negative, the values are often all the same below some point.
std::optional<Candidate> guess_cycle(const Candidate& x, const Values& values, bool grundy) {
    std::optional<Candidate> best = guess_whole(x, values, grundy);
    const i64 first = values.begin()->second;
    const auto change =
        std::ranges::find_if(values, [&](const auto& at) { return at.second != first; });
    const Values rest(change, values.end());
    if (rest.empty() || values.size() - rest.size() < kMinSteadyBeginning) return best;
    if (const std::optional<Candidate> later = guess_whole(x, rest, grundy)) {
        const Candidate law =
            Candidate::choose(at_most(x, std::prev(change)->first),
                              grundy ? Candidate(first) : Candidate::of_truth(first != 0), *later);
        if (!best || law.cost < best->cost) best = law;
    }
    return best;
}

}  // namespace whowins::laws
