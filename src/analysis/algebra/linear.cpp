#include "analysis/algebra/linear.hpp"

#include <algorithm>

#include "analysis/unproved.hpp"

namespace whowins {
namespace {

i64 narrowed(i128 wide) {
    if (!fits_int(wide) || wide == kMinInt)
        throw Unproved{"the numbers are too large to reason about"};
    return static_cast<i64>(wide);
}

ExprPtr simplify_args(const ExprPtr& expr, Evaluator& evaluator) {
    return transform_args(expr, [&](const ExprPtr& arg) { return simplify(arg, evaluator); });
}

Linear atom(const ExprPtr& expr) { return {{{expr, 1}}, 0}; }

Linear product(const ExprPtr& left, const ExprPtr& right, Evaluator& evaluator) {
    const Linear a = linear_form(left, evaluator);
    const Linear b = linear_form(right, evaluator);
    if (a.terms.empty()) return Linear().plus(b, a.constant);
    if (b.terms.empty()) return Linear().plus(a, b.constant);
    return atom(make(Op::Multiply, kInt, left->span, {a.to_expr(), b.to_expr()}));
}

}  // namespace

i64 Linear::factor_of(const Expr& atom) const {
    for (const Term& term : terms) {
        if (same(*term.atom, atom)) return term.factor;
    }
    return 0;
}

Linear Linear::plus(const Linear& other, i64 times) const {
    Linear sum{terms, narrowed(constant + i128{times} * other.constant)};
    for (const Term& term : other.terms) {
        auto like = std::find_if(sum.terms.begin(), sum.terms.end(),
                                 [&](const Term& own) { return same(*own.atom, *term.atom); });
        if (like == sum.terms.end()) like = sum.terms.insert(like, {term.atom, 0});
        like->factor = narrowed(like->factor + i128{times} * term.factor);
    }
    std::erase_if(sum.terms, [](const Term& term) { return term.factor == 0; });
    return sum;
}

ExprPtr Linear::to_expr() const {
    ExprPtr sum = constant != 0 || terms.empty() ? make_int(constant) : nullptr;
    for (const auto& [atom, factor] : terms) {
        const ExprPtr term =
            factor == 1 ? atom : make(Op::Multiply, kInt, atom->span, {make_int(factor), atom});
        sum = sum ? make(Op::Add, kInt, atom->span, {sum, term}) : term;
    }
    return sum;
}

Linear linear_form(const ExprPtr& expr, Evaluator& evaluator) {
    if (expr->is_fixed()) {
        try {
            return {{}, narrowed(evaluator.number(*expr))};
        } catch (const PlayError&) {
            return atom(expr);
        } catch (const LengthError&) {
            return atom(expr);
        }
    }
    const std::vector<ExprPtr>& args = expr->args;
    switch (expr->op) {
        case Op::Negate: return Linear().plus(linear_form(args[0], evaluator), -1);
        case Op::Add:
            return linear_form(args[0], evaluator).plus(linear_form(args[1], evaluator), 1);
        case Op::Subtract:
            return linear_form(args[0], evaluator).plus(linear_form(args[1], evaluator), -1);
        case Op::Multiply: return product(args[0], args[1], evaluator);
        case Op::Power:
            if (args[1]->is_number(2)) return product(args[0], args[0], evaluator);
            [[fallthrough]];
        default: return atom(simplify_args(expr, evaluator));
    }
}

ExprPtr simplify(const ExprPtr& expr, Evaluator& evaluator) {
    const Op op = expr->op;
    if (expr->is_fixed()) return expr;
    if (op >= Op::Equal && op <= Op::LessEqual && expr->arg(0).type.is_number()) {
        const Linear gap =
            linear_form(expr->args[1], evaluator).plus(linear_form(expr->args[0], evaluator), -1);
        return make(op, kBool, expr->span, {make_int(0), gap.to_expr()});
    }
    const bool is_sum =
        op == Op::Negate || op == Op::Add || op == Op::Subtract || op == Op::Multiply;
    return is_sum ? linear_form(expr, evaluator).to_expr() : simplify_args(expr, evaluator);
}

}  // namespace whowins
