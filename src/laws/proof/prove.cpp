#include "laws/proof/prove.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/unproved.hpp"
#include "laws/proof/extensions.hpp"
#include "laws/proof/words.hpp"

namespace whowins::laws {
namespace {

constexpr size_t kMaxSuspects = 8;

void need_provable_kind(const Claim& claim) {
    const Program& rules = *claim.rules;
    if (const auto reason = claim.grundy ? rules.why_no_grundy() : std::nullopt)
        throw Unproved{"the game has no Grundy values: " + *reason};
    if (rules.splits && !claim.grundy) {
        throw Unproved{
            "the outcome of a move that splits depends on the Grundy values of its "
            "parts, so only a law of those can be proved"};
    }
}

class ProofSearch {
public:
    ProofSearch(const Claim& claim, Meter& meter, Clock::time_point deadline, Proof& proof)
        : claim_(claim),
          proof_(proof),
          terms_(*claim.rules, meter),
          model_(model_of(terms_, claim)),
          induction_(terms_, model_, deadline) {}

    std::optional<Argument> run() {
        for (const Fallible& law : extensions_of(terms_, model_)) {
            if (!is_new(law)) continue;
            tried_.push_back(law);
            std::variant<Argument, Gap> result = induction_.prove(law);
            if (Argument* argument = std::get_if<Argument>(&result)) return std::move(*argument);
            note(std::get<Gap>(result));
        }
        return {};
    }

    void accept(Argument argument) {
        if (claim_.explains) induction_.find_reasons(argument);
        Proof made;
        made.proved = true;
        made.holds_in_play = tried_.size() == 1;
        for (const Witness& witness : argument.strategy) {
            const ModelMove& option = model_.options[witness.option];
            Recipe& recipe = made.strategy.emplace_back(Recipe{option.move, {}});
            for (const Term& choice : option.choices)
                recipe.choices.push_back(terms_.in_rules(terms_.substitute(choice, witness.picks)));
        }
        made.target = terms_.in_rules(model_.target);
        made.certificate = certificate_of(terms_, model_, claim_, argument);
        proof_ = std::move(made);
    }

private:
    // A law that agrees with one that failed, wherever we have looked, would fail in the same way.
    bool is_new(const Fallible& law) {
        return std::all_of(tried_.begin(), tried_.end(), [&](const Fallible& old) {
            const Term differs = terms_.either(terms_.differ(old.error, law.error),
                                               terms_.differ(old.value, law.value));
            Tape tape(differs, terms_.meter());
            return induction_.samples().find(differs) ||
                   std::any_of(trouble_.begin(), trouble_.end(),
                               [&](const Valuation& point) { return tape.holds(point); });
        });
    }

    void note(const Gap& gap) {
        // A law that got as far as this has no counterexample, so it says most about what is
        // missing.
        if (proof_.missing.empty() || !gap.at) proof_.missing = gap.missing;
        if (!gap.at) return;
        const Valuation point = induction_.shrink(gap);
        std::vector<Valuation> near = induction_.samples().successors(point);
        near.insert(near.begin(), point);
        for (const Valuation& position : near) {
            trouble_.push_back(position);
            const std::optional<Assignment> suspect = assignment_of(terms_, model_, position);
            std::vector<Assignment>& suspects = proof_.suspects;
            if (suspect && suspects.size() < kMaxSuspects &&
                std::find(suspects.begin(), suspects.end(), *suspect) == suspects.end())
                suspects.push_back(*suspect);
        }
    }

    const Claim& claim_;
    Proof& proof_;
    TermStore terms_;
    Model model_;
    Induction induction_;
    std::vector<Fallible> tried_;
    std::vector<Valuation> trouble_;
};

}  // namespace

bool can_be_read(const Claim& claim, Meter& meter) {
    try {
        need_provable_kind(claim);
        TermStore terms(*claim.rules, meter);
        model_of(terms, claim);
        return true;
    } catch (const Unproved&) {
        return false;
    }
}

Proof prove(const Claim& claim, double seconds, Budget& budget) {
    assert(claim.law.expr->type == kBool || claim.grundy || claim.rules->scoring);
    const Clock::time_point deadline = deadline_in(seconds);
    Meter meter(budget);
    Proof proof;
    try {
        std::optional<Meter::Trial> trial(std::in_place, meter, deadline);
        need_provable_kind(claim);
        ProofSearch search(claim, meter, deadline, proof);
        std::optional<Argument> argument = search.run();
        trial.reset();
        if (argument) search.accept(std::move(*argument));
    } catch (const Unproved& unproved) {
        proof.missing = unproved.missing;
    } catch (const TrialOver&) {
        if (proof.missing.empty()) proof.missing = "the time for a proof ran out";
    }
    return proof;
}

}  // namespace whowins::laws
