#include "laws/find/conjectures.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "laws/find/statements.hpp"
#include "laws/guess/cells.hpp"
#include "laws/guess/worded.hpp"
#include "rules/lang/formula_text.hpp"

namespace whowins::laws {

Conjectures::Conjectures(const Inquiry& inquiry, const Family& narrow, const Attempt& attempt,
                         bool grundy, Meter& meter)
    : inquiry_(inquiry),
      narrow_(narrow),
      attempt_(attempt),
      family_(*attempt.family),
      grundy_(grundy),
      meter_(meter),
      evidence_(family_, grundy, meter),
      is_draw_{[](const Sample& sample) { return sample.is_draw ? 1 : 0; }},
      at_starts_(evidence_, Reach::Starts, meter),
      in_play_(evidence_, Reach::Play, meter),
      of_draws_(evidence_, Reach::Starts, meter, is_draw_) {}

bool Conjectures::holds(const ExprPtr& law, Reach reach) const {
    return disagreements(evidence_, family_.formula(law), reach, meter_).empty();
}

int Conjectures::last_level() const {
    return inquiry_.is_for_solving() ? Evidence::kLevels - 1 : Evidence::kLevels;
}

void Conjectures::guess_at_starts() { formula_ = at_starts_.guess(last_level()); }

void Conjectures::guess_draws() {
    if (formula_ && !draws_ && evidence_.has_draws() && !inquiry_.is_for_solving())
        draws_ = of_draws_.guess(Evidence::kLevels);
}

ExprPtr Conjectures::guess_by_turns() {
    std::array<ExprPtr, 2> laws;
    for (const int turn : {0, 1}) {
        const Target target{[turn](const Sample& sample) {
                                return sample.position.turn == turn ? std::optional(sample.value)
                                                                    : std::nullopt;
                            },
                            evidence_.is_of_numbers()};
        laws.at(turn) = Guesser(evidence_, Reach::Play, meter_, target)
                            .guess(std::min(last_level(), evidence_.level() + 1));
        if (!laws.at(turn)) return nullptr;
    }
    return tidy_choice(apply(Op::Equal, make(Op::Turn, kInt, {}), make_int(0)), laws[0], laws[1]);
}

ExprPtr Conjectures::guess_in_play() {
    ExprPtr law =
        formula_ && family_.is_shaped() ? guess_by_cells(evidence_, formula_, meter_) : nullptr;
    if (!law || !holds(law, Reach::Play))
        law = in_play_.guess(std::min(last_level(), evidence_.level() + 1));
    if (!law && formula_ && family_.rules().partizan) law = guess_by_turns();
    if (!formula_) formula_ = law;
    return law;
}

void Conjectures::guess_in_words() {
    if (&family_ != &narrow_ || family_.is_shaped() || evidence_.has_draws() ||
        grundy_ != inquiry_.grundy || !evidence_.is_enough())
        return;
    for (const auto guess : {&guess_recurrence, &guess_automaton, &guess_policy}) {
        if (!worded_) worded_ = guess(evidence_, meter_);
    }
}

void Conjectures::test_beyond_search(const std::vector<Point>& suspects) {
    if (!formula_ && !worded_) return;
    beyond_ = test_locally(evidence_, formula_ ? family_.formula(formula_) : worded_->formula,
                           meter_, suspects);
}

// A law that only serves to solve one start keeps its names, and so says more.
ExprPtr Conjectures::at_start(const ExprPtr& law) const {
    if (inquiry_.is_for_solving() && attempt_.is_same_rules) return law;
    const ExprPtr narrowed = with_replacements(law, attempt_.values);
    return inquiry_.is_for_solving() ? narrowed
                                     : Family(*inquiry_.rules, inquiry_.given).at_start(narrowed);
}

Discovery Conjectures::stated(const ExprPtr& law) const {
    const ExprPtr term = at_start(law);
    const Formula formula =
        narrow_.formula(grundy_ && !inquiry_.grundy ? tidy(Op::Equal, term, make_int(0)) : term);
    Discovery found{Law{formula, inquiry_.wants_number()}};
    found.finding.law = formula_text(formula);
    found.finding.statement = statement_of(inquiry_, found.finding.law);
    return found;
}

Discovery Conjectures::stated(const WordedLaw& law) const {
    const Formula formula = formula_over(law.formula.program, at_start(law.formula.expr));
    Discovery found{Law{formula, inquiry_.wants_number()}};
    if (law.has_text) found.finding.law = formula_text(formula);
    found.finding.statement = law.statement;
    found.finding.automaton = law.automaton;
    return found;
}

void Conjectures::add_draws(Discovery& found) const {
    Law& law = found.law.value();
    Finding& finding = found.finding;
    const ExprPtr draws = draws_ ? at_start(draws_) : nullptr;
    // They may all be in a wider family.
    if (draws && draws->is_number(0)) return;
    law.has_draws = true;
    if (!draws) {
        finding.statement += " Some of the other starts are draws.";
        return;
    }
    law.draws = draws;
    finding.draws = formula_text(narrow_.formula(law.draws));
    finding.statement += fmt::format(" It is a draw exactly when {}.", finding.draws);
}

Finding Conjectures::without_law() const {
    Finding finding;
    if (beyond_.failure) {
        finding.statement = "The formula that fits the table contradicts itself at a larger start.";
        finding.basis = fmt::format("That is the start {}.", family_.show(*beyond_.failure));
    } else if (formula_ || !evidence_.is_enough()) {
        finding.statement = kTooFewStarts;
        finding.basis = basis_of_too_few(evidence_);
    } else {
        finding.statement = fmt::format("No formula that was tried fits the {}.",
                                        inquiry_.grundy            ? "Grundy values"
                                        : evidence_.is_of_scores() ? "scores"
                                                                   : "losses");
        finding.basis =
            trim(fmt::format("Search valued {}. {}", evidence_.extent(), evidence_.trouble()));
    }
    return finding;
}

Discovery Conjectures::report(const std::string& missing) {
    if (formula_ && !holds(formula_, Reach::Starts)) formula_.reset();
    if (draws_ &&
        !disagreements(evidence_, family_.formula(draws_), Reach::Starts, meter_, is_draw_).empty())
        draws_.reset();
    if (worded_ && !disagreements(evidence_, worded_->formula, Reach::Starts, meter_).empty())
        worded_.reset();
    const size_t fitted_to =
        !formula_ ? 0 : std::max(at_starts_.fitted_to(), draws_ ? of_draws_.fitted_to() : 0);
    if (beyond_.failure || (!formula_ && !worded_) || !evidence_.is_telling(fitted_to))
        return {{}, without_law()};

    Discovery found = formula_ ? stated(formula_) : stated(*worded_);
    if (evidence_.has_draws()) add_draws(found);
    Finding& finding = found.finding;
    finding.status = LawStatus::Conjecture;
    finding.basis = basis_of_conjecture(evidence_, fitted_to, beyond_.passed, missing);
    if (!formula_)
        finding.basis.insert(std::min(finding.basis.find(kNoProof), finding.basis.size()),
                             worded_->basis);
    if (!attempt_.is_same_rules)
        finding.basis.insert(0, "It was guessed with the large numbers of the rules made small. ");
    return found;
}

}  // namespace whowins::laws
