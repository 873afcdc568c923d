#include "analysis/algebra/linear.hpp"

#include <algorithm>

#include "analysis/algebra/trees.hpp"
#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

i64 narrowed(i128 wide) {
    if (!fits_int(wide) || wide == kMinInt)
        throw Unproved{"the numbers are too large to reason about"};
    return static_cast<i64>(wide);
}

Linear product(const ExprPtr& left, const ExprPtr& right) {
    const Linear a = linear(left);
    const Linear b = linear(right);
    if (a.terms.empty()) return Linear().plus(b, a.constant);
    if (b.terms.empty()) return Linear().plus(a, b.constant);
    return {{{apply(Op::Multiply, left, right), 1}}, 0};
}

}  // namespace

i64 Linear::factor_of(const Expr& atom) const {
    for (const Addend& term : terms) {
        if (same(*term.atom, atom)) return term.factor;
    }
    return 0;
}

Linear Linear::plus(const Linear& other, i64 times) const {
    Linear sum{terms, narrowed(constant + i128{times} * other.constant)};
    for (const Addend& term : other.terms) {
        auto like = std::find_if(sum.terms.begin(), sum.terms.end(),
                                 [&](const Addend& own) { return same(*own.atom, *term.atom); });
        if (like == sum.terms.end()) like = sum.terms.insert(like, {term.atom, 0});
        like->factor = narrowed(like->factor + i128{times} * term.factor);
    }
    std::erase_if(sum.terms, [](const Addend& term) { return term.factor == 0; });
    return sum;
}

Linear linear(const ExprPtr& number) {
    const std::vector<ExprPtr>& args = number->args;
    switch (number->op) {
        case Op::Literal: return Linear().plus({{}, number->number()}, 1);
        case Op::Negate: return Linear().plus(linear(args[0]), -1);
        case Op::Add: return linear(args[0]).plus(linear(args[1]), 1);
        case Op::Subtract: return linear(args[0]).plus(linear(args[1]), -1);
        case Op::Multiply: return product(args[0], args[1]);
        case Op::Power:
            if (args[1]->is_number(2)) return product(args[0], args[0]);
            break;
        case Op::Length:
            if (args[0]->op == Op::Literal) return {{}, args[0]->value.size()};
            break;
        default: break;
    }
    return {{{number, 1}}, 0};
}

ExprPtr written(const Linear& sum) {
    const auto is_added = [](const Linear::Addend& term) { return term.factor > 0; };
    std::vector<Linear::Addend> terms = sum.terms;
    std::stable_partition(terms.begin(), terms.end(), is_added);
    const bool constant_leads = terms.empty() || (!is_added(terms[0]) && sum.constant > 0);
    ExprPtr whole = constant_leads ? make_int(sum.constant) : nullptr;
    for (const auto& [atom, factor] : terms) {
        const i64 size = std::abs(factor);
        const ExprPtr term = size == 1 ? atom : apply(Op::Multiply, make_int(size), atom);
        if (whole) {
            whole = apply(factor > 0 ? Op::Add : Op::Subtract, whole, term);
        } else {
            whole = factor > 0 ? term : make(Op::Negate, kInt, {}, {term});
        }
    }
    return constant_leads ? whole : shifted(whole, sum.constant);
}

ExprPtr tidied(const ExprPtr& number) {
    try {
        return written(linear(number));
    } catch (const Unproved&) {
        return number;
    }
}

ExprPtr simplified(const ExprPtr& expr) {
    const ExprPtr inner = transform_args(expr, simplified);
    if (is_comparison(expr->op) && expr->arg(0).type.is_number()) {
        const Linear gap = linear(inner->args[1]).plus(linear(inner->args[0]), -1);
        return make(expr->op, kBool, expr->span, {make_int(0), written(gap)});
    }
    return is_polynomial(expr->op) ? written(linear(inner)) : inner;
}

std::optional<i64> plain_number(const Expr& expr) {
    if (expr.type != kInt || !expr.is_fixed()) return {};
    if (expr.op == Op::Literal) return expr.number();
    if (!is_arithmetic(expr.op)) return {};
    const std::optional<i64> a = plain_number(expr.arg(0));
    const std::optional<i64> b = expr.args.size() > 1 ? plain_number(expr.arg(1)) : a;
    return a && b ? result_of(operator_of(expr.op), *a, *b) : std::nullopt;
}

ExprPtr with_values(const ExprPtr& expr, Evaluator& evaluator) {
    return transform(expr, [&](const ExprPtr& node) -> ExprPtr {
        if (!node->is_fixed()) return nullptr;
        if (!node->type.is_number() ||
            is_of_kind(node->op, Operator::Kind::Leaf, Operator::Kind::Clause))
            return node;
        try {
            return make_literal(Value(evaluator.number(*node)), node->type, node->span);
        } catch (const PlayError&) {
            return node;
        } catch (const LengthError&) {
            return node;
        }
    });
}

}  // namespace whowins::analysis
