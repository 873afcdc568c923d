#include "laws/proof/terms.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <unordered_set>

#include "analysis/unproved.hpp"
#include "laws/proof/tape.hpp"
#include "rules/lang/formula_text.hpp"

namespace whowins::laws {
namespace {

constexpr size_t kMaxTerms = 200'000;
constexpr size_t kMaxVariables = 2000;
constexpr int kMaxTermDepth = 1000;
constexpr i64 kMaxTextNodes = 5000;
constexpr i64 kMaxBriefNodes = 150;
constexpr i64 kMaxWrittenOutPower = 8;

[[noreturn]] void too_large() { throw Unproved{"the rules are too large to put to a prover"}; }

void collect(const Term& term, std::unordered_set<const Expr*>& seen, TermList& list) {
    if (!seen.insert(term.get()).second) return;
    for (const Term& arg : term->args) collect(arg, seen, list);
    list.push_back(term);
}

// Whether it is 2**k - 1.
bool is_mask(const Term& term) {
    return is_literal(term) && term->number() > 0 && term->number() < kMaxInt &&
           std::has_single_bit(static_cast<u64>(term->number()) + 1);
}

}  // namespace

TermList subterms(const TermList& roots) {
    std::unordered_set<const Expr*> seen;
    TermList list;
    for (const Term& root : roots) collect(root, seen, list);
    return list;
}

TermList conjuncts(const Term& term) {
    TermList found;
    std::unordered_set<const Expr*> seen;
    for (TermList open = {term}; !open.empty();) {
        const Term next = open.back();
        open.pop_back();
        if (!seen.insert(next.get()).second || is_true(next)) continue;
        if (next->op == Op::And) {
            open.insert(open.end(), next->args.rbegin(), next->args.rend());
        } else {
            found.push_back(next);
        }
    }
    return found;
}

TermList xor_operands(const Term& term) {
    TermList operands;
    Term rest = term;
    for (; rest->op == Op::BitXor; rest = rest->args[0]) operands.push_back(rest->args[1]);
    operands.push_back(rest);
    std::reverse(operands.begin(), operands.end());
    return operands;
}

Term TermStore::variable(std::string name, ExprPtr meaning) {
    if (names_.size() == kMaxVariables) too_large();
    names_.push_back(std::move(name));
    const ExprPtr& kept = meanings_.emplace_back(std::move(meaning));
    return node(Op::Local, kept ? kept->type : kInt, {}, static_cast<int>(names_.size()) - 1);
}

ExprPtr TermStore::in_rules(const Term& term) const {
    if (term->size > kMaxTextNodes) too_large();
    return transform(term, [&](const ExprPtr& node) -> ExprPtr {
        if (node->op == Op::Each) {
            return make(Op::Each, node->type, {},
                        {in_rules(node->args[0]), in_rules(node->args[1])},
                        meanings_[node->slot]->slot);
        }
        if (node->op != Op::Local) return nullptr;
        if (!meanings_[node->slot]) throw Unproved{"the strategy leaves a choice open"};
        return meanings_[node->slot];
    });
}

std::string TermStore::brief(const Term& term) const {
    if (term->size > kMaxBriefNodes) return "(a long formula)";
    return formula_text(rules_, *term, [&](const Expr& variable) { return names_[variable.slot]; });
}

Term TermStore::literal(const Value& value, Type type) {
    Term& kept = literals_[{type, value}];
    if (!kept) kept = make_literal(value, type);
    return kept;
}

Term TermStore::node(Op op, Type type, TermList args, int slot) {
    meter_.spend(16);
    std::vector<const Expr*> pointers;
    pointers.reserve(args.size());
    for (const Term& arg : args) pointers.push_back(arg.get());
    Term& kept = nodes_[{op, type, slot, std::move(pointers)}];
    if (!kept) kept = make(op, type, {}, std::move(args), slot);
    if (nodes_.size() > kMaxTerms || kept->depth > kMaxTermDepth) too_large();
    return kept;
}

Term TermStore::as_int(const Term& term) {
    return term->type == kBool ? choose(term, number(1), number(0)) : term;
}

Term TermStore::as_bool(const Term& term) {
    return term->type == kBool ? term : differ(term, number(0));
}

Term TermStore::plus(const Term& a, i64 b) {
    return b < 0 && b > kMinInt ? subtract(a, number(-b)) : add(a, number(b));
}

Term TermStore::negation(const Term& a) {
    const Term test = as_bool(a);
    const TermList& args = test->args;
    switch (test->op) {
        case Op::Literal: return truth(is_false(test));
        case Op::Not: return args[0];
        case Op::Equal: return node(Op::NotEqual, kBool, args);
        case Op::NotEqual: return node(Op::Equal, kBool, args);
        case Op::Less: return node(Op::LessEqual, kBool, {args[1], args[0]});
        case Op::LessEqual: return node(Op::Less, kBool, {args[1], args[0]});
        default: return node(Op::Not, kBool, {test});
    }
}

Term TermStore::connect(Op op, const Term& a, const Term& b) {
    Term left = as_bool(a);
    Term right = as_bool(b);
    const i64 deciding = op == Op::And ? 0 : 1;
    if (left->is_number(deciding) || right->is_number(1 - deciding) || left == right) return left;
    if (is_literal(left) || is_literal(right)) return right;
    if (left == negation(right)) return truth(deciding == 1);
    return node(op, kBool, {left, right});
}

// In pairs, which keeps a long list shallow.
Term TermStore::connect(Op op, TermList terms) {
    if (terms.empty()) return truth(op == Op::And);
    for (size_t step = 1; step < terms.size(); step *= 2) {
        for (size_t i = 0; i + step < terms.size(); i += 2 * step)
            terms[i] = connect(op, terms[i], terms[i + step]);
    }
    return as_bool(terms[0]);
}

Term TermStore::choose(const Term& test, const Term& then, const Term& otherwise) {
    const Term condition = as_bool(test);
    if (is_literal(condition)) return is_true(condition) ? then : otherwise;
    if (then == otherwise) return then;
    if (then->type != kBool || otherwise->type != kBool)
        return node(Op::Choose, kInt, {condition, as_int(then), as_int(otherwise)});
    if (is_true(then)) return either(condition, otherwise);
    if (is_false(then)) return both(negation(condition), otherwise);
    if (is_true(otherwise)) return implies(condition, then);
    if (is_false(otherwise)) return both(condition, then);
    return node(Op::Choose, kBool, {condition, then, otherwise});
}

Term TermStore::apply(Op op, TermList args) {
    if (op == Op::Not) return negation(args[0]);
    if (op == Op::And || op == Op::Or) return connect(op, args[0], args[1]);
    if (op == Op::Choose) return choose(args[0], args[1], args[2]);
    const bool on_bools =
        (op == Op::Equal || op == Op::NotEqual) && args[0]->type == kBool && args[1]->type == kBool;
    if (!on_bools) {
        for (Term& arg : args) arg = as_int(arg);
    }
    if (std::all_of(args.begin(), args.end(), is_literal)) {
        const i64 result = compute(op, args.front()->number(), args.back()->number());
        if (result != kUnknown) return gives_truth(op) ? truth(result != 0) : number(result);
    }
    if (Term simple = simpler(op, args.front(), args.back())) return simple;
    return node(op, gives_truth(op) ? kBool : kInt, std::move(args));
}

Term TermStore::simpler(Op op, const Term& a, const Term& b) {
    switch (op) {
        case Op::Invert: return subtract(number(-1), a);
        case Op::ShiftLeft: return times(a, apply(Op::Power, {number(2), b}));
        case Op::ShiftRight: return quotient(a, apply(Op::Power, {number(2), b}));
        case Op::Power: return is_literal(b) ? power(a, b->number()) : nullptr;
        case Op::Add:
        case Op::BitOr: return a->is_number(0) ? b : b->is_number(0) ? a : nullptr;
        case Op::BitXor: return cancel_xor(a, b);
        case Op::BitAnd:
            if (is_mask(a)) return remainder(b, plus(a, 1));
            return is_mask(b) ? remainder(a, plus(b, 1)) : nullptr;
        case Op::Subtract:
            if (b->op == Op::Subtract && b->args[0] == a) return b->args[1];
            return a == b ? number(0) : b->is_number(0) ? a : nullptr;
        case Op::Multiply:
            if (a->is_number(0) || b->is_number(1)) return a;
            return a->is_number(1) || b->is_number(0) ? b : nullptr;
        case Op::Divide: return b->is_number(1) ? a : nullptr;
        case Op::Modulo: return b->is_number(1) ? number(0) : nullptr;
        case Op::Equal:
        case Op::LessEqual: return a == b ? truth(true) : nullptr;
        case Op::NotEqual:
        case Op::Less: return a == b ? truth(false) : nullptr;
        case Op::MinOfTwo:
        case Op::MaxOfTwo: return a == b ? a : nullptr;
        default: return nullptr;
    }
}

Term TermStore::power(const Term& base, i64 exponent) {
    if (exponent < 0 || exponent > kMaxWrittenOutPower) return nullptr;
    Term product = number(1);
    for (i64 i = 0; i < exponent; ++i) product = times(product, base);
    return product;
}

Term TermStore::cancel_xor(const Term& a, const Term& b) {
    if (a->is_number(0) || b->is_number(0)) return a->is_number(0) ? b : a;
    TermList kept = xor_operands(a);
    const size_t before = kept.size();
    const TermList more = xor_operands(b);
    for (const Term& operand : more) {
        const auto twin = std::find(kept.begin(), kept.end(), operand);
        if (twin == kept.end()) {
            kept.push_back(operand);
        } else {
            kept.erase(twin);
        }
    }
    if (more.size() == 1 && kept.size() > before) return nullptr;
    Term sum = number(0);
    for (const Term& operand : kept) sum = apply(Op::BitXor, {sum, operand});
    return sum;
}

Term TermStore::with_args(const Term& term, TermList args) {
    if (args == term->args) return term;
    if (term->op == Op::Index) return element(args[0], args[1]);
    return term->type.is_number() && is_on_numbers(term->op)
               ? apply(term->op, std::move(args))
               : node(term->op, term->type, std::move(args), term->slot);
}

Term TermStore::rebuild(const Term& term, FunctionRef<Term(const Term&)> rule) {
    std::unordered_map<const Expr*, Term> made;
    for (const Term& part : subterms({term})) {
        meter_.spend();
        Term& result = made[part.get()] = rule(part);
        if (result) continue;
        TermList args;
        args.reserve(part->args.size());
        for (const Term& arg : part->args) args.push_back(made.at(arg.get()));
        result = with_args(part, std::move(args));
    }
    return made.at(term.get());
}

Term TermStore::substitute(const Term& term, const Bindings& bindings) {
    return rebuild(term, [&](const Term& part) -> Term {
        bool changes = false;
        for (const int slot : part->locals) {
            if (!bindings.contains(slot)) continue;
            changes = true;
            if (part->op == Op::Each &&
                (bindings.contains(part->slot) || bindings.at(slot)->reads_local(part->slot)))
                throw Unproved{"the prover cannot read a loop inside a loop"};
        }
        if (!changes) return part;
        if (part->op != Op::Local) return nullptr;
        const Term& value = bindings.at(part->slot);
        return part->type == kBool ? as_bool(value) : as_int(value);
    });
}

}  // namespace whowins::laws
