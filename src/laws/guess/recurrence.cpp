#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "laws/guess/guesser.hpp"
#include "laws/guess/worded.hpp"

namespace whowins::laws {
namespace {

constexpr i64 kFurthestBack = 16;
constexpr i64 kLargestMultiple = 4;
// A recurrence has to give this many of the known terms.
constexpr i64 kFewestPredicted = 8;
constexpr size_t kMostTerms = 2000;

// Each term is `last` times the one before, plus `other` times the one `back` places before.
struct Recurrence {
    i64 last;
    i64 other;
    i64 back;

    i128 at(const std::vector<i64>& terms, i64 index) const {
        return i128{last} * terms[index - 1] + i128{other} * terms[index - back];
    }
    // The index from which it gives all of them.
    i64 begins_in(const std::vector<i64>& terms) const {
        i64 first = std::ssize(terms);
        while (first > back && at(terms, first - 1) == terms[first - 1]) --first;
        return first;
    }
    std::string words() const {
        const auto times = [](i64 factor) {
            return factor == 1 ? std::string() : fmt::format("{} times ", factor);
        };
        return fmt::format("{}the one before, {} {}the one {} places back", times(last),
                           other > 0 ? "plus" : "less", times(std::abs(other)), back);
    }
};

std::optional<Recurrence> recurrence_of(const std::vector<i64>& terms) {
    for (i64 back = 2; back <= kFurthestBack; ++back) {
        for (i64 last = 1; last <= kLargestMultiple; ++last) {
            for (const i64 other : {1, 2, -1}) {
                const Recurrence rule{last, other, back};
                if (rule.begins_in(terms) + kFewestPredicted <= std::ssize(terms)) return rule;
            }
        }
    }
    return {};
}

}  // namespace

std::optional<WordedLaw> guess_recurrence(Evidence& evidence, Meter& meter) {
    const Family& family = evidence.family();
    if (family.free().size() != 1 || family.free()[0].type != kInt || evidence.is_of_numbers())
        return {};
    std::vector<i64> losses;
    for (const Sample& sample : evidence.samples()) {
        if (sample.is_start && sample.value != 0)
            losses.push_back(evidence.point_of(sample)[0].number());
    }
    std::erase_if(losses, [&](i64 loss) { return loss > evidence.dense_size(); });
    std::ranges::sort(losses);
    const std::optional<Recurrence> rule = recurrence_of(losses);
    if (!rule) return {};

    const std::string words = fmt::format(
        "The player to move loses exactly when {} is one of {}, ..., where each further number is "
        "{}.",
        family.free()[0].name,
        fmt::join(losses.begin(), losses.begin() + rule->begins_in(losses), ", "), rule->words());
    for (i128 next = rule->at(losses, std::ssize(losses)); fits_int(next);
         next = rule->at(losses, std::ssize(losses))) {
        if (next <= losses.back() || losses.size() > kMostTerms) return {};
        losses.push_back(static_cast<i64>(next));
    }
    Formula law = family.formula(among(family.free()[0].expr(), losses));
    if (!disagreements(evidence, law, Reach::Starts, meter).empty()) return {};
    return WordedLaw{std::move(law), words, true};
}

}  // namespace whowins::laws
