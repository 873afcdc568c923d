#include "laws/proof/induction.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/unproved.hpp"
#include "laws/proof/forms.hpp"
#include "laws/proof/measure.hpp"

namespace whowins::laws {
namespace {

constexpr int kMaxDomains = 16;
constexpr i64 kLargeNumber = 1000;
constexpr int kMaxMeasures = 8;
constexpr size_t kMeasuredTransitions = 1500;
constexpr double kShrinkSeconds = 0.5;
constexpr double kMinCheckSeconds = 2;
constexpr double kSecondsForReasons = 1;
constexpr double kSecondsForOneReason = 0.1;

Gap gap_in(const Obligation& obligation, std::optional<Valuation> at) {
    return {"it could not be shown that " + obligation.statement, std::move(at), obligation};
}

Gap no_formula(Gap gap) {
    gap.missing += ": no formula for the move was found";
    return gap;
}

}  // namespace

Term without_large_numbers(TermStore& terms, const Term& condition) {
    TermList kept = conjuncts(condition);
    std::erase_if(kept, [](const Term& part) {
        return std::ranges::any_of(subterms({part}), [](const Term& one) {
            return is_literal(one) &&
                   (one->number() >= kLargeNumber || one->number() <= -kLargeNumber);
        });
    });
    return terms.all(kept);
}

Induction::Induction(TermStore& terms, const Model& model, Clock::time_point deadline)
    : terms_(terms),
      model_(model),
      deadline_(deadline),
      provers_(terms.meter().budget()),
      samples_(terms, model),
      forms_(linear_forms(terms, model)),
      example_(find_start()) {}

// A model says too little of a list to make one.
Valuation Induction::point_of(const SmtScript& script, const ProverReply& reply) const {
    Valuation point = read_model(script, reply.text, terms_.variables());
    for (const FreeList& free : model_.lists)
        std::ranges::fill_n(point.begin() + free.cells[0]->slot, kCellsOfList, kUnknown);
    return point;
}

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
        const Valuation start = point_of(script, reply);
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

Argument Induction::frame() {
    domain_.emplace(terms_, model_, samples_, forms_);
    for (int tries = 1;; ++tries) {
        Term domain = without_large_numbers(terms_, domain_->condition());
        for (const Term& variable : model_.variables()) {
            if (variable->type == kInt)
                domain = terms_.both(domain, terms_.at_most(terms_.number(0), variable));
        }
        argument_ = {model_.law.value, terms_.all(conjuncts(domain)), example_, {}, {}, {}};
        if (samples_.find(terms_.negation(domain))) throw Unproved{"play has negative numbers"};
        const Obligations obligations(terms_, model_, {model_.law.value, terms_.truth(false)},
                                      argument_.domain);
        std::optional<Gap> gap;
        for (const Obligation& obligation :
             {obligations.no_errors(), obligations.starts(argument_.domain),
              obligations.closure(argument_.domain)}) {
            if (!gap) gap = show(obligation);
        }
        if (!gap) gap = show_end(obligations);
        if (!gap) break;
        if (!gap->at || tries == kMaxDomains || !mend(*gap)) throw Unproved{gap->missing};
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

    list.push_back(obligations.starts(argument_.domain));
    list.push_back(obligations.closure(argument_.domain));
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
    Settled step{obligation, {}, {}};
    if (!is_false(denial_of(obligation))) {
        const SmtScript script = script_of(
            terms_,
            fmt::format("To show: {}.\nThis script assumes the opposite, so a prover should answer "
                        "\"unsat\".",
                        obligation.statement),
            obligation.denial);
        const ProverReply reply = provers_.ask(script.text, seconds_left());
        if (reply.kind == ProverReply::Kind::Sat)
            return gap_in(obligation, point_of(script, reply));
        if (reply.kind != ProverReply::Kind::Unsat) {
            return Gap{
                fmt::format("it could not be shown that {}: {}", obligation.statement, reply.text),
                {}};
        }
        step.script = script.text;
        step.prover = reply.prover;
        step.reasons = script.reasons;
    }
    argument_.steps.push_back(std::move(step));
    return {};
}

// Each kind of fact is left out in turn, and stays out if the step still holds.
void Induction::find_reasons(Argument& argument) {
    const Budget& budget = terms_.meter().budget();
    const std::optional<double> limit = budget.limits().seconds;
    if (limit && *limit - budget.seconds() < 2 * kSecondsForReasons) return;
    const Clock::time_point end = deadline_in(kSecondsForReasons);
    for (Settled& step : argument.steps) {
        if (!step.obligation.is_of_law || !model_.lists.empty()) continue;
        std::set<std::string> needless;
        for (auto reason = step.reasons.rbegin();
             reason != step.reasons.rend() && Clock::now() < end; ++reason) {
            needless.insert(*reason);
            const std::string script =
                script_of(terms_, "Does it hold without?", step.obligation.denial, needless).text;
            if (provers_.ask(script, kSecondsForOneReason).kind != ProverReply::Kind::Unsat)
                needless.erase(*reason);
        }
        std::erase_if(step.reasons,
                      [&](const std::string& reason) { return needless.contains(reason); });
        step.is_explained = Clock::now() < end;
    }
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
    if (!samples_.knows(point) && std::ranges::count(point, kUnknown) > 0 && !model_.lists.empty())
        return drop_unkept();
    samples_.add(point);
    for (const Valuation& next : samples_.successors(point)) samples_.add(next);
    return domain_->refit();
}

// No sample shows which conditions of the domain are at fault, so each is tried.
bool Induction::drop_unkept() {
    const Obligations obligations(terms_, model_, model_.law, domain_->condition());
    return domain_->drop_if([&](const Term& condition) {
        return show(obligations.closure(condition)) || show(obligations.starts(condition));
    });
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
    if (samples_.knows(found) || !model_.lists.empty()) return found;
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
        if (reply.kind == ProverReply::Kind::Sat) return point_of(script, reply);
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
    for (const FreeList& free : model_.lists) {
        for (i64 i = 0; i < example_[free.length->slot]; ++i)
            assertions.push_back(
                {"The example", terms_.equal(terms_.element(free.list, terms_.number(i)),
                                             terms_.number(example_[free.cells[i]->slot]))});
    }
    provers_.cross_examine(script_of(terms_, "Is the example in the domain?", assertions).text,
                           std::max(kMinCheckSeconds, seconds_left()));
}

}  // namespace whowins::laws
