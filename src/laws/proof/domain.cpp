#include "laws/proof/domain.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/algebra/linear.hpp"

namespace whowins::laws {

namespace {

bool is_bound(const Term& condition) {
    return condition->op == Op::Less || condition->op == Op::LessEqual;
}

}  // namespace

Domain::Domain(TermStore& terms, const Model& model, const Samples& samples, const TermList& forms)
    : terms_(terms),
      model_(model),
      samples_(samples),
      forms_(forms),
      conditions_(model.requirements) {
    if (model.turn)
        conditions_.push_back(terms.between(terms.number(0), model.turn, terms.number(1)));
    refit();
}

bool Domain::refit() {
    TermList kept;
    for (const Term& condition : conditions_) {
        Term fitting = condition;
        if (samples_.find(terms_.negation(condition))) {
            fitting = condition->op == Op::All ? loosened_for_all(condition)
                      : is_bound(condition)    ? loosened(condition->args[0], condition->args[1])
                                               : nullptr;
        }
        if (fitting) kept.push_back(fitting);
    }
    return std::exchange(conditions_, kept) != kept;
}

// `low <= high`, with as much slack as the samples need.
Term Domain::loosened(const Term& low, const Term& high) const {
    Tape excess(is_literal(low)    ? terms_.apply(Op::Negate, {high})
                : is_literal(high) ? low
                                   : terms_.subtract(low, high),
                terms_.meter());
    i64 most = kUnknown;
    for (const Valuation& position : samples_.positions())
        most = std::max(most, excess.run(position));
    const std::optional<i64> slack = samples_.round_up(most);
    if (!slack) return nullptr;
    if (is_literal(low)) return terms_.at_most(terms_.number(-*slack), high);
    return terms_.at_most(low,
                          is_literal(high) ? terms_.number(*slack) : terms_.plus(high, *slack));
}

// It keeps what the samples allow of the bounds on each element, or else that none is negative.
Term Domain::loosened_for_all(const Term& condition) const {
    const Loop loop = terms_.loop_of(condition);
    TermList kept;
    const auto keeps = [&](const Term& test) {
        if (samples_.find(terms_.negation(terms_.for_all(loop, test)))) return false;
        kept.push_back(test);
        return true;
    };
    for (const Term& test : conjuncts(loop.body)) {
        if (!keeps(test) && is_bound(test) && is_literal(test->args[0]))
            keeps(terms_.at_most(terms_.number(0), test->args[1]));
    }
    return kept.empty() ? nullptr : terms_.for_all(loop, terms_.all(kept));
}

Term Domain::congruence(const Term& form) const {
    Tape tape(form, terms_.meter());
    const i64 first = tape.run(samples_.positions().front());
    i64 modulus = 0;
    for (const Valuation& position : samples_.positions()) {
        modulus = compute(Op::Gcd, modulus, compute(Op::Subtract, tape.run(position), first));
        if (modulus == 1 || modulus == kUnknown) return nullptr;
    }
    if (modulus == 0) return terms_.equal(form, terms_.number(first));
    return terms_.equal(terms_.remainder(form, terms_.number(modulus)),
                        terms_.number(compute(Op::Modulo, first, modulus)));
}

bool Domain::exclude(const Valuation& point) {
    const auto adopt = [&](const Term& condition) {
        if (!condition || Tape(condition, terms_.meter()).run(point) != 0) return false;
        conditions_.push_back(condition);
        return true;
    };
    const Term zero = terms_.number(0);
    for (const Term& form : forms_) {
        // The lists of the samples are short only because they have to be.
        const auto is_capped = [&](const FreeList& free) {
            return linear(form).factor_of(*free.length) < 0;
        };
        if (std::ranges::any_of(model_.lists, is_capped)) continue;
        const bool is_negated = form->op == Op::Negate;
        if (adopt(congruence(form)) ||
            adopt(is_negated ? loosened(form->args[0], zero) : loosened(zero, form)))
            return true;
    }
    // State that moves seldom change keeps the ties that it had at the start.
    return std::any_of(model_.initial.begin(), model_.initial.end(), [&](const auto& initial) {
        const Term tie = terms_.equal(initial.first, initial.second);
        return !samples_.find(terms_.negation(tie)) && adopt(tie);
    });
}

}  // namespace whowins::laws
