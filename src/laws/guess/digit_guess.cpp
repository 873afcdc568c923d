#include <algorithm>
#include <numeric>

#include "laws/digits/automaton_law.hpp"
#include "laws/digits/word_tree.hpp"
#include "laws/guess/guesser.hpp"
#include "laws/guess/worded.hpp"

namespace whowins::laws {
namespace {

// The side of the table, by the count of free inputs.
constexpr std::array<i64, 3> kLongestSides = {0, 2200, 256};
constexpr u64 kWorkForTable = 30'000'000;
constexpr i64 kLargestLabel = 16;
constexpr size_t kMostStatesGuessed = 60;
constexpr i64 kFewestBeyondTable = 100;

// Its labels are one more than the values, so that 0 stands for what is no start.
std::optional<Dfa> learn_from_table(Evidence& evidence, const Numeration& numeration, size_t digits,
                                    Meter& meter) {
    std::vector<int> tracks(evidence.family().free().size());
    std::iota(tracks.begin(), tracks.end(), 0);
    const i64 side = numeration.weights()[digits];
    WordTree tree(Automata(numeration, meter).letters_for(tracks.size()), meter);
    for (i64 cell = 0; cell < (tracks.size() == 1 ? side : side * side); ++cell) {
        Point point = {Value(cell % side)};
        // Params are declared first as a rule, and each of their values needs a new search.
        if (tracks.size() == 2) point.insert(point.begin(), Value(cell / side));
        const std::optional<i64> value = evidence.value_at(point);
        if (!value) continue;
        if (*value > kLargestLabel) return {};
        std::vector<int> word(digits);
        for (const Value& number : point) {
            const std::vector<int> own = numeration.digits(number.number(), digits);
            for (size_t at = 0; at < digits; ++at)
                word[at] = word[at] * numeration.radix() + own[at];
        }
        tree.add(word, static_cast<int>(*value) + 1);
    }
    return tree.merged(tracks, static_cast<int>(digits));
}

std::optional<WordedLaw> guess_in(Evidence& evidence, const Numeration& numeration, Meter& meter) {
    const Family& family = evidence.family();
    const std::vector<i64> weights = numeration.weights();
    const size_t digits =
        std::ranges::upper_bound(weights, kLongestSides.at(family.free().size())) -
        weights.begin() - 1;
    const auto is_beyond = [&](const Sample& sample) {
        return sample.is_start && size_of(evidence.point_of(sample)) >= weights[digits];
    };
    if (std::ranges::count_if(evidence.samples(), is_beyond) < kFewestBeyondTable) return {};
    std::optional<Dfa> dfa = learn_from_table(evidence, numeration, digits, meter);
    if (!dfa || dfa->labels.size() > kMostStatesGuessed) return {};
    for (int& label : dfa->labels) label = std::max(label - 1, 0);
    dfa = Automata(numeration, meter).combined(*dfa, *dfa, [](int label, int) { return label; });

    std::vector<ExprPtr> numbers;
    numbers.reserve(family.free().size());
    for (const Variable& variable : family.free()) numbers.push_back(variable.expr());
    WordedLaw law =
        automaton_law(family.rules(), numeration, *dfa, numbers, evidence.is_of_numbers());
    if (!disagreements(evidence, law.formula, Reach::Starts, meter).empty()) return {};
    return law;
}

}  // namespace

std::optional<WordedLaw> guess_automaton(Evidence& evidence, Meter& meter) {
    const std::vector<Variable>& free = evidence.family().free();
    const auto is_int = [](const Variable& variable) { return variable.type == kInt; };
    if (free.size() >= kLongestSides.size() || !std::ranges::all_of(free, is_int) ||
        evidence.is_of_scores())
        return {};
    try {
        const Meter::Ration ration(meter, kWorkForTable);
        for (const Numeration& numeration : std::span(kNumerations).first(3)) {
            if (std::optional<WordedLaw> law = guess_in(evidence, numeration, meter)) return law;
        }
    } catch (const TrialOver&) {
        meter.check();
    } catch (const InputError&) {
        return {};
    } catch (const LengthError&) {
        return {};
    }
    return {};
}

}  // namespace whowins::laws
