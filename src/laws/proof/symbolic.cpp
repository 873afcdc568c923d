// Numbers, conditions and folds.
#include "laws/proof/symbolic.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/unproved.hpp"

namespace whowins::laws {
namespace {

constexpr i64 kMaxUnrolled = 256;
constexpr i64 kMaxListedPrimes = 100;

// Whether the interpreter can work it out as it stands.
bool is_known(const Term& term) {
    const Op op = term->op;
    if (op == Op::Literal || op == Op::Omitted) return true;
    return (op == Op::Range || op == Op::Stride || op == Op::ToSet || op == Op::ListOf ||
            op == Op::Primes) &&
           term->size <= kMaxUnrolled &&
           std::all_of(term->args.begin(), term->args.end(), is_known);
}

// Whether it says more, and costs less, as a rule than as a list.
bool stays_a_rule(Op op, const TermList& args) {
    return op == Op::Range || op == Op::Stride || (op == Op::ToSet && args[0]->op == Op::Range) ||
           (op == Op::Primes && args[0]->number() > kMaxListedPrimes);
}

}  // namespace

Symbolic::Symbolic(TermStore& terms, const Program& program, Variables variables)
    : terms_(terms),
      program_(program),
      evaluator_(program, no_constants_, terms.meter()),
      variables_(std::move(variables)),
      live_(terms.truth(true)) {
    variables_.locals.assign(program.locals, nullptr);
    variables_.again = terms.truth(false);
    variables_.score = terms.number(0);
}

void Symbolic::refuse(const std::string& what) const {
    const Place place = program_.source->place(at_);
    throw Unproved{fmt::format("the prover cannot read {} ({}:{})", what, place.file, place.line)};
}

void Symbolic::fail_if(const Term& condition) {
    const Term error = terms_.both(live_, condition);
    if (!is_false(error)) errors_.push_back(error);
}

Term Symbolic::take_error() { return terms_.any(std::exchange(errors_, {})); }

Term Symbolic::value(const Expr& expr) {
    terms_.meter().spend();
    at_ = expr.span;
    switch (expr.op) {
        case Op::Literal: return terms_.literal(expr.value, expr.type);
        case Op::Omitted: return terms_.node(Op::Omitted, kInt, {});
        case Op::Constant: return variables_.constants[expr.slot];
        case Op::State: return variables_.state[expr.slot];
        case Op::Local: return variables_.locals[expr.slot];
        case Op::Turn: return variables_.turn;
        case Op::Call: return call(expr);
        case Op::And:
        case Op::Or: {
            const Term first = value(expr.arg(0));
            const Term second =
                value_if(expr.op == Op::And ? first : terms_.negation(first), expr.arg(1));
            return second ? terms_.apply(expr.op, {first, second}) : first;
        }
        case Op::Choose: {
            const Term test = value(expr.arg(0));
            const Term then = value_if(test, expr.arg(1));
            return merge(test, then, value_if(terms_.negation(test), expr.arg(2)));
        }
        case Op::Sum:
        case Op::Xor:
        case Op::Any:
        case Op::All:
        case Op::Min:
        case Op::Max:
        case Op::Collect:
            if (Term open = open_fold(expr)) return open;
            return expr.op == Op::Collect ? collect(expr) : fold(expr);
        default: break;
    }
    if (is_of_kind(expr.op, Operator::Kind::Graph)) refuse("a search of a graph");
    TermList args;
    args.reserve(expr.args.size());
    for (const ExprPtr& arg : expr.args) args.push_back(value(*arg));
    at_ = expr.span;
    return operate(expr, args);
}

// Null if the condition is plainly false.
Term Symbolic::value_if(const Term& condition, const Expr& expr) {
    if (is_false(condition)) return nullptr;
    const Term outer = std::exchange(live_, terms_.both(live_, condition));
    Term result = value(expr);
    live_ = outer;
    return result;
}

Term Symbolic::operate(const Expr& expr, const TermList& args) {
    if (is_on_numbers(expr.op) && expr.arg(0).type.is_number()) return arithmetic(expr, args);
    if (std::all_of(args.begin(), args.end(), is_known) && !stays_a_rule(expr.op, args))
        return interpret(terms_.node(expr.op, expr.type, args, expr.slot));
    if (Term open = on_open(expr, args)) return open;
    return on_collections(expr, args);
}

Term Symbolic::arithmetic(const Expr& expr, const TermList& args) {
    const Term zero = terms_.number(0);
    const Operator::Domain domain = operator_of(expr.op).domain;
    if (domain == Operator::Domain::NotZero) fail_if(terms_.equal(args.back(), zero));
    if (domain == Operator::Domain::NotNegative) fail_if(terms_.less(args.back(), zero));
    if (expr.type != kBool || !is_arithmetic(expr.op) || gives_truth(expr.op))
        return terms_.apply(expr.op, args);
    return terms_.apply(expr.op == Op::BitAnd  ? Op::And
                        : expr.op == Op::BitOr ? Op::Or
                                               : Op::NotEqual,
                        args);
}

// After an error any value will do.
Term Symbolic::interpret(const Term& known) {
    try {
        return terms_.literal(evaluator_.value(*known), known->type);
    } catch (const PlayError&) {
        fail_if(terms_.truth(true));
        if (known->type.is_tuple()) refuse("an expression that always fails");
        return terms_.literal({}, known->type);
    } catch (const LengthError&) {
        refuse("so long a list");
    }
}

// A side that is never taken may be null.
Term Symbolic::merge(const Term& test, const Term& then, const Term& otherwise) {
    if (!then || is_false(test)) return otherwise;
    if (!otherwise || is_true(test) || then == otherwise) return then;
    if (then->type.is_number() && otherwise->type.is_number())
        return terms_.choose(test, then, otherwise);
    if (is_open(then) || is_open(otherwise)) return open_merge(test, then, otherwise);
    const std::optional<Type> type = common_type(then->type, otherwise->type);
    if (!type) refuse("values of two types");
    if (type->is_list() || type->is_tuple()) {
        std::optional<TermList> first = items(then);
        const std::optional<TermList> second = items(otherwise);
        if (first && second && first->size() == second->size()) {
            for (size_t i = 0; i < first->size(); ++i)
                (*first)[i] = merge(test, (*first)[i], (*second)[i]);
            return terms_.node(Op::ListOf, *type, *first);
        }
    }
    return terms_.node(Op::Choose, *type, {terms_.as_bool(test), then, otherwise});
}

// Visits the elements of a loop. Where it cannot keep their order and their repeats, it first
// visits a Member with no value; or it refuses, if they are needed `in_order`.
void Symbolic::loop(const Expr& clause, const Member& outer, bool in_order, Visit visit) {
    if (is_false(outer.when)) return;
    if (clause.op != Op::Each && clause.op != Op::When) {
        visit({outer.picks, outer.when, value_if(outer.when, clause)});
        return;
    }
    const Term first = value_if(outer.when, clause.arg(0));
    if (clause.op == Op::When) {
        loop(clause.arg(1), {outer.picks, terms_.both(outer.when, first), {}}, in_order, visit);
        return;
    }
    std::optional<std::vector<Member>> inner = listing(first);
    if (!inner && in_order) refuse("a loop whose length depends on the inputs");
    if (!inner) {
        inner = members(first, "i", kMaxUnrolled);
        visit({});
    }
    for (Member& member : *inner) {
        variables_.locals[clause.slot] = member.value;
        member.picks.insert(member.picks.begin(), outer.picks.begin(), outer.picks.end());
        member.when = terms_.both(outer.when, member.when);
        loop(clause.arg(1), member, in_order, visit);
    }
}

// `any` and `all` are run to the end, so they may be charged with an error that they would skip.
Term Symbolic::fold(const Expr& expr) {
    const Op op = expr.op;
    std::vector<Member> elements;
    loop(expr.arg(0), {{}, terms_.truth(true), {}}, op == Op::Sum || op == Op::Xor,
         [&](const Member& member) {
             if (!member.picks.empty()) refuse("a loop whose length depends on the inputs");
             if (member.value) elements.push_back(member);
         });
    if (op == Op::Min || op == Op::Max) return extreme(expr, elements);
    Term result = op == Op::Any || op == Op::All ? terms_.truth(op == Op::All) : terms_.number(0);
    for (const auto& [picks, when, element] : elements) {
        if (op == Op::Any) {
            result = terms_.either(result, terms_.both(when, element));
        } else if (op == Op::All) {
            result = terms_.both(result, terms_.implies(when, element));
        } else {
            result = terms_.apply(op == Op::Sum ? Op::Add : Op::BitXor,
                                  {result, terms_.choose(when, element, terms_.number(0))});
        }
    }
    return result;
}

Term Symbolic::extreme(const Expr& expr, const std::vector<Member>& elements) {
    if (!expr.type.is_number()) refuse("'min' or 'max' of other things than numbers");
    Term found = terms_.truth(false);
    Term best = terms_.number(0);
    for (const auto& [picks, when, element] : elements) {
        const Term better =
            terms_.apply(expr.op == Op::Min ? Op::MinOfTwo : Op::MaxOfTwo, {best, element});
        best = terms_.choose(when, terms_.choose(found, better, element), best);
        found = terms_.either(found, when);
    }
    if (expr.args.size() > 1)
        return merge(found, best, value_if(terms_.negation(found), expr.arg(1)));
    fail_if(terms_.negation(found));
    return best;
}

// A Concat of lists with one element or none, each inside an Each for each of its picks. Where the
// order or the repeats are not true, a Sorted around it keeps listing() from reading it.
Term Symbolic::collect(const Expr& expr) {
    const Type type = expr.type;
    TermList pieces;
    TermList elements;
    bool in_order = true;
    loop(expr.arg(0), {{}, terms_.truth(true), {}}, false, [&](const Member& member) {
        in_order = in_order && member.value;
        if (!member.value) return;
        if (is_true(member.when)) elements.push_back(member.value);
        Term piece = merge(member.when, terms_.node(Op::ListOf, type, {member.value}),
                           terms_.literal({}, type));
        for (auto pick = member.picks.rbegin(); pick != member.picks.rend(); ++pick) {
            const Term range = terms_.node(Op::Range, kIntList, {pick->least, pick->most});
            piece = terms_.node(Op::Each, type, {range, piece}, pick->variable->slot);
        }
        pieces.push_back(piece);
    });
    if (in_order && elements.size() == pieces.size())
        return terms_.node(Op::ListOf, type, elements);
    Term whole = terms_.node(Op::Concat, type, pieces);
    return in_order ? whole : terms_.node(Op::Sorted, type, {whole});
}

}  // namespace whowins::laws
