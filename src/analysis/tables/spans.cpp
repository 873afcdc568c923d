#include "analysis/tables/spans.hpp"

#include <algorithm>

#include "analysis/algebra/slices.hpp"

namespace whowins::analysis {

ExprPtr narrowed_range(const Expr& variable, const Expr& range, std::vector<ExprPtr>& conditions,
                       Facts& facts) {
    ExprPtr low = range.args[0];
    ExprPtr high = range.args[1];
    std::erase_if(conditions, [&](const ExprPtr& test) {
        if ((test->op != Op::Less && test->op != Op::LessEqual) || !test->arg(0).type.is_number())
            return false;
        // factor * variable + rest >= 0.
        Linear rest = linear(test->args[1]).plus(linear(test->args[0]), -1);
        if (test->op == Op::Less) rest = rest.plus({{}, 1}, -1);
        const i64 factor = rest.factor_of(variable);
        std::erase_if(rest.terms, [&](const auto& term) { return same(*term.atom, variable); });
        if (factor == 0 || mentions(*written(rest), variable)) return false;
        const i64 size = std::abs(factor);
        if (factor > 0) rest = Linear{{}, size - 1}.plus(rest, -1);
        const ExprPtr bound =
            size == 1 ? written(rest) : apply(Op::Divide, written(rest), make_int(size));
        if (factor > 0) low = extreme(Op::MaxOfTwo, low, bound, facts);
        if (factor < 0) high = extreme(Op::MinOfTwo, high, bound, facts);
        return true;
    });
    return range_of(low, high);
}

std::vector<ExprPtr> taken_from(std::vector<ExprPtr>& exprs,
                                const std::function<bool(const Expr&)>& test) {
    const auto kept = std::ranges::stable_partition(exprs, [&](const ExprPtr& expr) {
                          return test(*expr);
                      }).begin();
    std::vector<ExprPtr> taken(exprs.begin(), kept);
    exprs.erase(exprs.begin(), kept);
    return taken;
}

ExprPtr tidied_throughout(const ExprPtr& expr) {
    const ExprPtr inner = transform_args(expr, tidied_throughout);
    const ExprPtr tidy = is_polynomial(expr->op) ? tidied(inner) : inner;
    return tidy->type == expr->type ? tidy : inner;
}

}  // namespace whowins::analysis
