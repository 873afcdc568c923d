#include "laws/digits/sentences.hpp"

#include <algorithm>

#include "analysis/algebra/linear.hpp"
#include "analysis/unproved.hpp"

namespace whowins::laws {
namespace {

using Kind = Sentence::Kind;

constexpr size_t kMostSentences = 3000;

[[noreturn]] void not_linear() { throw Unproved{"the rules are not linear"}; }

SentencePtr compound(Kind kind, std::vector<SentencePtr> args, std::vector<int> slots = {}) {
    Sentence made{kind, std::move(args), std::move(slots)};
    made.reads_levels = std::ranges::any_of(made.args, &Sentence::reads_levels);
    return std::make_shared<const Sentence>(std::move(made));
}

bool has_cases(Op op) {
    return op == Op::Choose || op == Op::MinOfTwo || op == Op::MaxOfTwo || op == Op::Abs;
}

// A part of a number that keeps it from being a sum of variables: one that has cases, or else one
// whose own arguments are such sums. Null if there is none.
Term obstacle_in(const Term& number) {
    for (const Linear::Addend& addend : linear(number).terms) {
        const Term& atom = addend.atom;
        if (atom->op == Op::Local) continue;
        if (has_cases(atom->op)) return atom;
        for (const Term& arg : atom->args) {
            if (Term inner = arg->type == kInt ? obstacle_in(arg) : nullptr) return inner;
        }
        return atom;
    }
    return nullptr;
}

}  // namespace

SentencePtr denial(const SentencePtr& sentence) { return compound(Kind::Not, {sentence}); }
SentencePtr all_of(std::vector<SentencePtr> sentences) {
    return compound(Kind::And, std::move(sentences));
}
SentencePtr any_of(std::vector<SentencePtr> sentences) {
    return compound(Kind::Or, std::move(sentences));
}

SentencePtr difference(const SentencePtr& a, const SentencePtr& b) {
    return compound(Kind::Differ, {a, b});
}

SentencePtr for_some(std::vector<int> slots, const SentencePtr& sentence) {
    return slots.empty() ? sentence : compound(Kind::Some, {sentence}, std::move(slots));
}

SentencePtr in_level(i64 level, std::vector<int> slots) {
    return std::make_shared<const Sentence>(Sentence{
        .kind = Kind::Level, .slots = std::move(slots), .number = level, .reads_levels = true});
}

SentencePtr SentenceMaker::of(const Term& condition) {
    if (const auto known = made_.find(condition); known != made_.end()) return known->second;
    if (made_.size() > kMostSentences) throw Unproved{"the rules have too many cases"};
    SentencePtr made = make(condition);
    return made_[condition] = std::move(made);
}

SentencePtr SentenceMaker::make(const Term& condition) {
    const TermList& args = condition->args;
    switch (condition->op) {
        case Op::Literal: return is_true(condition) ? all_of({}) : any_of({});
        case Op::Local:
            return std::make_shared<const Sentence>(
                Sentence{.kind = Kind::Zero, .factors = {{condition->slot, 1}}, .number = -1});
        case Op::Not: return denial(of(args[0]));
        case Op::And: return all_of({of(args[0]), of(args[1])});
        case Op::Or: return any_of({of(args[0]), of(args[1])});
        case Op::Choose:
            return any_of(
                {all_of({of(args[0]), of(args[1])}), all_of({denial(of(args[0])), of(args[2])})});
        case Op::NotEqual: return denial(of(terms_.negation(condition)));
        case Op::Equal:
            if (args[0]->type == kBool)
                return of(terms_.choose(args[0], args[1], terms_.negation(args[1])));
            [[fallthrough]];
        case Op::Less:
        case Op::LessEqual: return comparison(condition);
        default: not_linear();
    }
}

SentencePtr SentenceMaker::comparison(const Term& test) {
    const Term difference = terms_.subtract(test->args[0], test->args[1]);
    if (test->op == Op::Equal && difference->op == Op::Multiply) {
        const Term zero = terms_.number(0);
        return of(terms_.either(terms_.equal(difference->args[0], zero),
                                terms_.equal(difference->args[1], zero)));
    }
    if (const Term part = obstacle_in(difference)) return without(part, test);
    const Linear sum = linear(test->op == Op::Less ? terms_.plus(difference, 1) : difference);
    Sentence made{.kind = test->op == Op::Equal ? Kind::Zero : Kind::AtMostZero,
                  .number = sum.constant};
    for (const auto& [variable, factor] : sum.terms) made.factors[variable->slot] = factor;
    return std::make_shared<const Sentence>(std::move(made));
}

Term SentenceMaker::replaced(const Term& term, const Term& part, const Term& by) {
    Term made = terms_.rebuild(term, [&](const Term& one) { return one == part ? by : nullptr; });
    if (made == term) not_linear();
    return made;
}

SentencePtr SentenceMaker::without(const Term& part, const Term& test) {
    const TermList& args = part->args;
    const auto by_cases = [&](const Term& when, const Term& then, const Term& otherwise) {
        return of(terms_.choose(when, replaced(test, part, then), replaced(test, part, otherwise)));
    };
    const Term zero = terms_.number(0);
    switch (part->op) {
        case Op::Choose: return by_cases(args[0], args[1], args[2]);
        case Op::MinOfTwo: return by_cases(terms_.at_most(args[0], args[1]), args[0], args[1]);
        case Op::MaxOfTwo: return by_cases(terms_.at_most(args[0], args[1]), args[1], args[0]);
        case Op::Abs:
            return by_cases(terms_.at_most(zero, args[0]), args[0], terms_.subtract(zero, args[0]));
        case Op::Divide:
        case Op::Modulo: return without_quotient(part, test);
        case Op::BitXor:
        case Op::BitAnd:
        case Op::BitOr: return without_bits(part, test);
        default: not_linear();
    }
}

// Whole multiples of the divisor are taken out of each factor, which leaves a sum that is not
// negative, and so has a natural quotient.
SentencePtr SentenceMaker::without_quotient(const Term& part, const Term& test) {
    const Term& divisor = part->args[1];
    if (!is_literal(divisor) || divisor->number() <= 0) not_linear();
    const Linear sum = linear(part->args[0]);
    Term whole = terms_.quotient(terms_.number(sum.constant), divisor);
    Term rest = terms_.remainder(terms_.number(sum.constant), divisor);
    for (const auto& [variable, factor] : sum.terms) {
        whole = terms_.add(whole,
                           terms_.times(terms_.quotient(terms_.number(factor), divisor), variable));
        rest = terms_.add(rest,
                          terms_.times(terms_.remainder(terms_.number(factor), divisor), variable));
    }
    const Term quotient = terms_.variable("q");
    rest = terms_.subtract(rest, terms_.times(divisor, quotient));
    const Term value = part->op == Op::Divide ? terms_.add(whole, quotient) : rest;
    return for_some({quotient->slot},
                    all_of({of(terms_.between(terms_.number(0), rest, terms_.plus(divisor, -1))),
                            of(replaced(test, part, value))}));
}

SentencePtr SentenceMaker::without_bits(const Term& part, const Term& test) {
    const TermList own = {terms_.variable("u"), terms_.variable("v"), terms_.variable("w")};
    SentencePtr made = std::make_shared<const Sentence>(Sentence{
        .kind = Kind::Bits, .slots = {own[0]->slot, own[1]->slot, own[2]->slot}, .op = part->op});
    for (size_t i = 0; i < 2; ++i) {
        const Linear sum = linear(part->args[i]);
        if (sum.constant < 0 ||
            std::ranges::any_of(
                sum.terms, [](const Linear::Addend& one) { return one.factor < 0; }))
            not_linear();
        made = for_some({own[i]->slot}, all_of({made, of(terms_.equal(own[i], part->args[i]))}));
    }
    return for_some({own[2]->slot}, all_of({made, of(replaced(test, part, own[2]))}));
}

Dfa Decider::set_of(const SentencePtr& sentence) {
    if (sentence->reads_levels) return make(*sentence);
    if (const auto known = made_.find(sentence); known != made_.end()) return known->second;
    Dfa made = make(*sentence);
    return made_[sentence] = std::move(made);
}

Dfa Decider::make(const Sentence& sentence) {
    switch (sentence.kind) {
        case Kind::Zero:
        case Kind::AtMostZero:
            return automata_.linear(sentence.factors, sentence.number, sentence.kind == Kind::Zero);
        case Kind::Bits:
            if (automata_.numeration().radix() != 2 || automata_.numeration().b != 0) not_linear();
            return automata_.bitwise(sentence.op, sentence.slots);
        case Kind::Level: return automata_.renamed(levels.at(sentence.number), sentence.slots);
        case Kind::Not:
        case Kind::And:
        case Kind::Or:
        case Kind::Differ:
        case Kind::Some: break;
    }
    if (sentence.args.empty()) return {{}, {0}, {sentence.kind == Kind::And ? 1 : 0}};
    Dfa made = set_of(sentence.args[0]);
    if (sentence.kind == Kind::Not)
        return automata_.combined(made, made, [](int in, int) { return 1 - in; });
    for (const int slot : sentence.slots) made = automata_.for_some(slot, made);
    for (const SentencePtr& arg : std::span(sentence.args).subspan(1)) {
        made = sentence.kind == Kind::And
                   ? automata_.both(made, set_of(arg))
                   : automata_.combined(made, set_of(arg), [&](int a, int b) {
                         return sentence.kind == Kind::Or ? a | b : a ^ b;
                     });
    }
    return made;
}

}  // namespace whowins::laws
