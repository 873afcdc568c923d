#include "laws/proof/induction.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/unproved.hpp"
#include "laws/proof/forms.hpp"
#include "laws/proof/measure.hpp"

namespace whowins::laws {
namespace {

constexpr int kMaxDomains = 16;
constexpr int kMaxMeasures = 8;
constexpr size_t kMeasuredTransitions = 1500;
constexpr double kShrinkSeconds = 0.5;
constexpr double kMinCheckSeconds = 2;

Gap gap_in(const Obligation& obligation, std::optional<Valuation> at) {
    return {"it could not be shown that " + obligation.statement, std::move(at), obligation};
}

Gap no_formula(Gap gap) {
    gap.missing += ": no formula for the move was found";
    return gap;
}

}  // namespace

Induction::Induction(TermStore& terms, const Model& model, Clock::time_point deadline)
    : terms_(terms),
      model_(model),
      deadline_(deadline),
      provers_(terms.meter().budget()),
      samples_(terms, model),
      forms_(linear_forms(terms, model)),
      example_(find_start()) {}

double Induction::seconds_left() const { return Seconds(deadline_ - Clock::now()).count(); }

// Without a start, every law would hold.
Valuation Induction::find_start() {
    if (std::optional<Valuation> start = samples_.example()) return *start;
    const SmtScript script = script_of(
        terms_, "Is there a start?",
        {{"A start", terms_.both(model_.start.value, terms_.negation(model_.start.error))}});
    const ProverReply reply = provers_.ask(script.text, seconds_left());
    if (reply.kind == ProverReply::Kind::Unsat)
        throw Unproved{"no inputs meet the 'require' lines, so there is nothing to prove"};
    if (reply.kind == ProverReply::Kind::Sat) {
        const Valuation start = read_model(script, reply.text, terms_.variables());
        if (samples_.is_start(start)) samples_.add_around(start);
    }
    if (std::optional<Valuation> start = samples_.example()) return *start;
    throw Unproved{"no inputs were found that meet the 'require' lines"};
}

std::variant<Argument, Gap> Induction::prove(const Fallible& law) {
    domain_.emplace(terms_, model_, samples_, forms_);
    for (int tries = 1;; ++tries) {
        argument_ = {law.value, domain_->condition(), example_, {}, {}, {}};
        std::optional<Gap> gap = first_gap(Obligations(terms_, model_, law, argument_.domain));
        if (!gap) break;
        if (!gap->at || tries == kMaxDomains || !mend(*gap)) return std::move(*gap);
    }
    check_provers();
    return std::move(argument_);
}

// What a false law is likeliest to fail comes first.
std::optional<Gap> Induction::first_gap(const Obligations& obligations) {
    std::vector<Obligation> list = {obligations.no_errors(), obligations.agreement(),
                                    obligations.endings()};
    for (size_t move = 0; move < model_.rules->moves.size(); ++move)
        list.push_back(obligations.no_escape(move));
    for (const Obligation& obligation : list) {
        if (auto point = samples_.find(denial_of(obligation))) return gap_in(obligation, point);
    }
    const MoveGoal winning = obligations.winning_move();
    const MoveGoal moving = obligations.some_move();
    WitnessFinder winner(terms_, model_, samples_, winning, argument_.law);
    WitnessFinder mover(terms_, model_, samples_, moving, argument_.law);
    if (auto point = winner.counterexample())
        return gap_in(obligations.winning_move(winning, {}), point);
    if (auto point = mover.counterexample())
        return gap_in(obligations.some_move(moving, {}), point);

    // Without a strategy for the samples, the provers' time would be wasted.
    if (!winner.has_guess())
        return no_formula(gap_in(obligations.winning_move(winning, {}), winner.hardest()));

    list.push_back(obligations.starts());
    list.push_back(obligations.closure());
    for (const Obligation& obligation : list) {
        if (auto gap = show(obligation)) return gap;
    }
    if (auto gap = show_end(obligations)) return gap;
    std::vector<Witness> any;
    if (auto gap = show_moves(obligations, moving, &Obligations::some_move, mover, any)) return gap;
    return show_moves(obligations, winning, &Obligations::winning_move, winner, argument_.strategy);
}

std::optional<Gap> Induction::show_end(const Obligations& obligations) {
    const std::vector<Transition>& all = samples_.transitions();
    std::vector<Transition> fitted;
    for (size_t i = 0; i < all.size(); i += all.size() / kMeasuredTransitions + 1)
        fitted.push_back(all[i]);
    for (int tries = 0; tries < kMaxMeasures; ++tries) {
        const std::optional<TermList> measure = guess_measure(terms_, samples_, forms_, fitted);
        if (!measure) break;
        argument_.measure = *measure;
        const Obligation obligation = obligations.ends(*measure);
        std::optional<Valuation> point = samples_.find(denial_of(obligation));
        if (!point) {
            std::optional<Gap> gap = show(obligation);
            if (!gap || !gap->at || excludes(*gap->at)) return gap;
            point = gap->at;
        }
        for (const Valuation& next : samples_.successors(*point)) fitted.push_back({*point, next});
    }
    return Gap{"it could not be shown that play ends: nothing was found that falls with every move",
               {}};
}

std::optional<Gap> Induction::show_moves(const Obligations& obligations, const MoveGoal& demand,
                                         Build build, WitnessFinder& finder,
                                         std::vector<Witness>& witnesses) {
    std::optional<Gap> gap;
    while (finder.has_guess()) {
        witnesses = finder.guess();
        gap = show((obligations.*build)(demand, witnesses));
        if (!gap || !gap->at || excludes(*gap->at) || !finder.learn(*gap->at)) return gap;
    }
    return no_formula(gap ? *gap : gap_in((obligations.*build)(demand, {}), finder.hardest()));
}

Term Induction::denial_of(const Obligation& obligation) {
    TermList conditions;
    for (const Assertion& assertion : obligation.denial) conditions.push_back(assertion.condition);
    return terms_.all(conditions);
}

std::optional<Gap> Induction::show(const Obligation& obligation) {
    Settled step{obligation.name, obligation.statement, {}, {}};
    if (!is_false(denial_of(obligation))) {
        const SmtScript script = script_of(
            terms_,
            fmt::format("To show: {}.\nThis script assumes the opposite, so a prover should answer "
                        "\"unsat\".",
                        obligation.statement),
            obligation.denial);
        const ProverReply reply = provers_.ask(script.text, seconds_left());
        if (reply.kind == ProverReply::Kind::Sat)
            return gap_in(obligation, read_model(script, reply.text, terms_.variables()));
        if (reply.kind != ProverReply::Kind::Unsat) {
            return Gap{
                fmt::format("it could not be shown that {}: {}", obligation.statement, reply.text),
                {}};
        }
        step.script = script.text;
        step.prover = reply.prover;
    }
    argument_.steps.push_back(std::move(step));
    return {};
}

// Whether the domain has a way to leave the point out.
bool Induction::excludes(const Valuation& point) {
    return !samples_.is_start(point) && Domain(*domain_).exclude(point);
}

bool Induction::mend(const Gap& gap) {
    const Valuation& point = *gap.at;
    if (!samples_.is_start(point) && domain_->exclude(point)) return true;
    const std::string& name = gap.obligation.name;
    if (name != "starts" && name != "closed") return false;
    samples_.add(point);
    for (const Valuation& next : samples_.successors(point)) samples_.add(next);
    return domain_->refit();
}

std::vector<Assertion> Induction::near_zero(std::vector<Assertion> assertions, i64 bound) {
    for (const Term& variable : model_.variables()) {
        assertions.push_back(
            {"It is small", terms_.between(terms_.number(-bound), variable, terms_.number(bound))});
    }
    return assertions;
}

Valuation Induction::shrink(const Gap& gap) {
    const Valuation& found = gap.at.value();
    if (samples_.knows(found)) return found;
    i64 size = 0;
    for (const Term& variable : model_.variables()) {
        const i64 value = found[variable->slot];
        size = std::max(size, value == kUnknown ? kMaxInt : std::abs(value));
    }
    for (const i64 bound : {30, 3000, 1'000'000}) {
        if (bound >= size / 2) break;
        const SmtScript script =
            script_of(terms_, "Smaller?", near_zero(gap.obligation.denial, bound));
        const ProverReply reply =
            provers_.ask(script.text, std::min(kShrinkSeconds, seconds_left()));
        if (reply.kind == ProverReply::Kind::Sat)
            return read_model(script, reply.text, terms_.variables());
        if (reply.kind == ProverReply::Kind::Unknown) break;
    }
    return found;
}

// The example is in the domain. A program that denies it would deny anything.
void Induction::check_provers() {
    std::vector<Assertion> assertions = {{"The domain", argument_.domain}};
    for (const Term& variable : model_.variables())
        assertions.push_back(
            {"The example", terms_.equal(variable, terms_.number(example_[variable->slot]))});
    provers_.cross_examine(script_of(terms_, "Is the example in the domain?", assertions).text,
                           std::max(kMinCheckSeconds, seconds_left()));
}

}  // namespace whowins::laws
