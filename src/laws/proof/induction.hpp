// The search for a proof. The domain, the measure and the strategy are guesses, and each
// counterexample from a prover improves one of them. Only a full set of obligations that the
// provers have refuted, all for the same guesses, makes an Argument.
#pragma once

#include <optional>
#include <variant>

#include "laws/proof/domain.hpp"
#include "laws/proof/obligations.hpp"
#include "laws/proof/provers.hpp"

namespace whowins::laws {

// An obligation that holds. One that is plainly true has no script.
struct Settled {
    Obligation obligation;
    std::string script;
    std::string prover;
    std::vector<std::string> reasons = {};  // The kinds of facts that it takes as given.
    bool is_explained = false;              // Whether it needs each of them.
};

struct Argument {
    Term law;
    Term domain;
    Valuation example;
    TermList measure;
    std::vector<Witness> strategy;
    std::vector<Settled> steps;
};

struct Gap {
    std::string missing;
    std::optional<Valuation> at;
    // The obligation that failed there.
    Obligation obligation = {};
};

// The condition without those of its parts, joined by `and`, that have a large number in them.
Term without_large_numbers(TermStore& terms, const Term& condition);

class Induction {
public:
    // It keeps the first two.
    Induction(TermStore& terms, const Model& model, Clock::time_point deadline);

    Samples& samples() { return samples_; }
    // Throws Unproved where another law would do no better.
    std::variant<Argument, Gap> prove(const Fallible& law);
    // Only the steps that are about no law: play stays in a domain of natural numbers, raises no
    // error and ends. Throws Unproved.
    Argument frame();
    void find_reasons(Argument& argument);
    // A point like that of the gap, with smaller numbers if there is one.
    Valuation shrink(const Gap& gap);

private:
    using Build = Obligation (Obligations::*)(const MoveGoal&, const std::vector<Witness>&) const;

    double seconds_left() const { return seconds_until(deadline_); }
    Valuation point_of(const SmtScript& script, const ProverReply& reply) const;
    Valuation find_start();
    std::optional<Gap> first_gap(const Obligations& obligations);
    std::optional<Gap> show_end(const Obligations& obligations);
    std::optional<Gap> show_moves(const Obligations& obligations, const MoveGoal& demand,
                                  Build build, WitnessFinder& finder,
                                  std::vector<Witness>& witnesses);
    std::optional<Gap> show(const Obligation& obligation);
    Term denial_of(const Obligation& obligation);
    bool mend(const Gap& gap);
    bool drop_unkept();
    bool excludes(const Valuation& point);
    std::vector<Assertion> near_zero(std::vector<Assertion> assertions, i64 bound);
    void check_provers();

    TermStore& terms_;
    const Model& model_;
    Clock::time_point deadline_;
    Provers provers_;
    Samples samples_;
    TermList forms_;
    Valuation example_;
    std::optional<Domain> domain_;
    Argument argument_;
};

}  // namespace whowins::laws
