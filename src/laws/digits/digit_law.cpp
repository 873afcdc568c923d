// The provers show that play stays among the natural numbers, and ends. Then the set of each level
// is the only one that agrees with the moves, and automata decide whether a guess does.
#include "laws/digits/digit_law.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <list>

#include "analysis/algebra/trees.hpp"
#include "analysis/unproved.hpp"
#include "base/text.hpp"
#include "laws/digits/learn.hpp"
#include "laws/digits/mona.hpp"
#include "laws/law/exact_formula.hpp"
#include "laws/proof/words.hpp"

namespace whowins::laws {
namespace {

// The tables grow through these sizes, in each numeration.
constexpr std::array kTableSizes = {3e3, 3e4, 3e5, 3.5e6, 1.7e7};
constexpr double kQuickTable = 1e6;
// In bytes. A cell takes 16, and most of the memory is left to a search that may run beside it.
constexpr double kRoomPerCell = 100;
constexpr double kLongestSide = 20'000;
constexpr double kLongestSideOfMany = 2300;
constexpr i64 kMostLevels = 8;
// A larger automaton may fit a table by mere bulk.
constexpr size_t kMostConjecturedStates = 20;
// What one numeration may take of the time that is left, at one size.
constexpr double kShareForTry = 0.6;

class DigitSearch {
public:
    DigitSearch(const Claim& claim, Meter& meter)
        : claim_(claim),
          meter_(meter),
          terms_(*claim.rules, meter),
          model_(read_model()),
          game_(terms_, model_),
          argument_(Induction(terms_, model_, meter.deadline()).frame()) {
        game_.set_domain(argument_.domain);
    }

    std::optional<DigitLaw> run() {
        std::list<Attempt> attempts;
        for (const Numeration& numeration : kNumerations)
            attempts.push_back({{numeration, meter_}});
        for (const double size : kTableSizes) {
            if (!has_room_for(size)) break;
            // The large tables take long enough for their order to matter.
            const auto side_of = [&](const Attempt& one) {
                return one.decider.automata().numeration().weights()[digits_for(one, size)];
            };
            if (size > kQuickTable)
                attempts.sort(
                    [&](const Attempt& a, const Attempt& b) { return side_of(a) < side_of(b); });
            for (auto attempt = attempts.begin(); attempt != attempts.end();) {
                try {
                    const Meter::Trial trial(
                        meter_, deadline_in(kShareForTry * seconds_until(meter_.deadline())));
                    if (advance(*attempt, size)) return conclude(attempt->decider);
                    ++attempt;
                    continue;
                } catch (const Unproved& unproved) {
                    if (std::optional<DigitLaw> law = conjecture_of(*attempt, unproved.missing))
                        return law;
                    meter_.check();
                } catch (const TrialOver&) {
                    meter_.check();
                }
                attempt = attempts.erase(attempt);
            }
        }
        return {};
    }

private:
    // In one numeration. The levels of its Decider are proved.
    struct Attempt {
        Decider decider;
        size_t digits = 0;  // Of the latest table.
        std::vector<Dfa> refuted = {};
        bool is_deciding = false;  // If so, the last of the levels is only a guess.
    };

    bool has_room_for(double cells) const {
        return cells <= kTableSizes.back() &&
               cells * kRoomPerCell < static_cast<double>(meter_.budget().room());
    }

    Model read_model() {
        try {
            if (claim_.law.expr) return model_of(terms_, claim_);
        } catch (const Unproved&) {
            claim_.law.expr = nullptr;
        }
        Claim bare = claim_;
        bare.law = formula_over(*claim_.rules, claim_.grundy ? make_int(0) : truth(true));
        return model_of(terms_, bare);
    }

    // Where the Claim's law names this level.
    SentencePtr claimed(i64 level) {
        return game_.sentence(model_.grundy ? terms_.equal(model_.law.value, terms_.number(level))
                                            : model_.law.value);
    }

    bool takes(Attempt& attempt, const Dfa& guess) {
        if (std::ranges::count(attempt.refuted, guess) > 0) return false;
        std::vector<Dfa>& levels = attempt.decider.levels;
        levels.push_back(guess);
        attempt.is_deciding = true;
        const bool is_right =
            attempt.decider.set_of(game_.flaws(std::ssize(levels) - 1)).is_empty();
        attempt.is_deciding = false;
        if (is_right) return true;
        attempt.refuted.push_back(guess);
        levels.pop_back();
        return false;
    }

    bool takes_claim(Attempt& attempt) {
        const i64 level = std::ssize(attempt.decider.levels);
        std::optional<Dfa> guess;
        try {
            if (claim_.law.expr)
                guess = attempt.decider.set_of(all_of({game_.domain(), claimed(level)}));
        } catch (const Unproved&) {
            return false;
        }
        return guess && takes(attempt, *guess);
    }

    size_t digits_for(const Attempt& attempt, double size) const {
        const double variables = static_cast<double>(game_.slots().size());
        const double side = std::min(std::pow(size, 1 / variables),
                                     variables == 1 ? kLongestSide : kLongestSideOfMany);
        const std::vector<i64> weights = attempt.decider.automata().numeration().weights();
        return std::ranges::upper_bound(weights, static_cast<i64>(side)) - weights.begin() - 1;
    }

    bool advance(Attempt& attempt, double size) {
        Decider& decider = attempt.decider;
        const size_t digits = digits_for(attempt, size);
        if (std::exchange(attempt.digits, digits) == digits) return false;
        for (i64 level = std::ssize(decider.levels); level < kMostLevels; ++level) {
            if (!takes_claim(attempt) &&
                std::ranges::none_of(
                    guess_level(game_, level, argument_.measure, digits, decider),
                    [&](const LevelGuess& guess) { return takes(attempt, guess.set); }))
                return false;
            if (!model_.grundy || decider.set_of(game_.beyond(level + 1)).is_empty()) return true;
        }
        throw Unproved{"the Grundy values may have no bound"};
    }

    // The starts at which the Claim's law says something else, if it is shown that there is none.
    SentencePtr confirmed_claim(Decider& decider) {
        if (!claim_.law.expr) return nullptr;
        try {
            std::vector<SentencePtr> faults = {game_.sentence(model_.law.error)};
            for (i64 level = 0; level < std::ssize(decider.levels); ++level)
                faults.push_back(difference(in_level(level, game_.slots()), claimed(level)));
            SentencePtr all = all_of(
                {game_.domain(), game_.sentence(without_large_numbers(terms_, model_.start.value)),
                 any_of(faults)});
            return decider.set_of(all).is_empty() ? all : nullptr;
        } catch (const Unproved&) {
            return nullptr;
        }
    }

    // Its labels are what the law gives.
    Dfa merged_levels(const Decider& decider) const {
        const Automata& automata = decider.automata();
        Dfa merged = decider.levels[0];
        for (int level = 1; level < std::ssize(decider.levels); ++level) {
            merged = automata.combined(merged, decider.levels[level], [level](int before, int in) {
                return in != 0 ? level : level == 1 ? 0 : before;
            });
        }
        if (model_.grundy && decider.levels.size() == 1)
            merged = automata.combined(merged, merged, [](int, int) { return 0; });
        return merged;
    }

    WordedLaw law_of(const Decider& decider) const {
        std::map<int, ExprPtr> by_slot;
        for (const Term& variable : model_.variables())
            by_slot[variable->slot] = terms_.in_rules(variable);
        std::vector<ExprPtr> numbers;
        numbers.reserve(by_slot.size());
        for (const auto& [slot, number] : by_slot) numbers.push_back(number);
        return automaton_law(*claim_.rules, decider.automata().numeration(), merged_levels(decider),
                             numbers, model_.grundy);
    }

    // Where a guess at the losses is too hard to decide, one more digit gives a conjecture.
    std::optional<DigitLaw> conjecture_of(Attempt& attempt, const std::string& missing) {
        Decider& decider = attempt.decider;
        if (!attempt.is_deciding || model_.grundy) return {};
        const i64 side = decider.automata().numeration().weights().at(attempt.digits + 1);
        if (!has_room_for(std::pow(side, game_.slots().size()))) return {};
        const std::vector<LevelGuess> guesses =
            guess_level(game_, 0, argument_.measure, attempt.digits + 1, decider);
        const auto fitting = std::ranges::find_if(guesses, &LevelGuess::fits_table);
        if (fitting == guesses.end() || fitting->set.labels.size() > kMostConjecturedStates)
            return {};
        decider.levels = {fitting->set};
        DigitLaw law{law_of(decider), false, {}, {}};
        law.law.basis =
            fmt::format(" It agrees with a table of all the numbers below {}.", show_count(side));
        law.proof.missing = missing;
        return law;
    }

    DigitLaw conclude(Decider& decider) {
        DigitStrategy strategy{&decider.automata().numeration(), {}, {}, decider.levels};
        for (const Term& variable : model_.variables())
            strategy.variables[variable->slot] =
                formula_over(*claim_.rules, terms_.in_rules(variable));
        for (const LinearStep& step : game_.steps())
            strategy.steps.emplace_back(step, decider.set_of(step.when));

        DigitLaw law{law_of(decider), false, {}, {}};
        law.strategy = std::make_shared<const DigitStrategy>(std::move(strategy));

        std::vector<Denied> claims;
        claims.reserve(decider.levels.size() + 2);
        for (i64 level = 0; level < std::ssize(decider.levels); ++level)
            claims.push_back(
                {fmt::format("level{} is what the moves make of it", level), game_.flaws(level)});
        if (model_.grundy)
            claims.push_back(
                {"every position has a level", game_.beyond(std::ssize(decider.levels))});
        if (const SentencePtr faults = confirmed_claim(decider)) {
            claims.push_back({"the formula says the same at every start", faults});
            law.confirms_claim = true;
        }
        if (!law.confirms_claim) claim_.law.expr = nullptr;
        law.proof.proved = law.proof.holds_in_play = true;
        law.proof.certificate =
            certificate_of(terms_, model_, claim_, argument_, law.law.automaton.value(),
                           mona_file(terms_, game_.slots(), claims, decider));
        return law;
    }

    Claim claim_;
    Meter& meter_;
    TermStore terms_;
    Model model_;
    LinearGame game_;
    Argument argument_;
};

}  // namespace

std::optional<Hint> DigitStrategy::move_to(i64 level, const Constants& constants,
                                           const Position& position, Meter& meter) const {
    const Automata automata(*numeration, meter);
    Tuple numbers;
    for (const auto& [slot, meaning] : variables)
        numbers[slot] = ExactFormula(meaning, meter).value(constants, position).value();
    const Dfa here = automata.only(numbers);
    for (const auto& [step, when] : steps) {
        if (step.after.empty() && level > 0) continue;
        const Dfa from_here = automata.both(here, when);
        const std::optional<Tuple> way = automata.member(
            step.after.empty()
                ? from_here
                : automata.both(from_here, automata.renamed(levels.at(level), step.after)));
        if (!way) continue;
        Valuation point(way->rbegin()->first + 1);
        for (const auto& [slot, number] : *way) point[slot] = number;
        Hint hint{step.move, {}};
        for (const Term& choice : step.choices)
            hint.choices.emplace_back(Tape(choice, meter).run(point));
        return hint;
    }
    return {};
}

std::optional<DigitLaw> find_digit_law(const Claim& claim, double seconds, Budget& budget) {
    if (claim.rules->scoring || (claim.grundy && claim.rules->why_no_grundy())) return {};
    Meter meter(budget);
    try {
        const Meter::Trial trial(meter, deadline_in(seconds));
        return DigitSearch(claim, meter).run();
    } catch (const Unproved&) {
        return {};
    } catch (const TrialOver&) {
        return {};
    }
}

}  // namespace whowins::laws
