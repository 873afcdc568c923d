#include "laws/guess/own_terms.hpp"

#include <algorithm>

namespace whowins::laws {
namespace {

constexpr size_t kMostOwnTerms = 12;
constexpr int kManyPasses = 9;

class OwnTerms {
public:
    OwnTerms(const Program& rules, const std::vector<Variable>& variables)
        : rules_(rules), variables_(variables) {}

    void collect(const ExprPtr& expr) {
        const bool is_plain = is_on_numbers(expr->op) || expr->op == Op::Length ||
                              is_of_kind(expr->op, Operator::Kind::Clause);
        if (!is_plain && expr->type == kInt && expr->locals.empty() && passes(*expr) == 1 &&
            found.size() < kMostOwnTerms)
            found.push_back(expr);
        if (expr->op == Op::Call && expr->args.empty() && rules_.functions[expr->slot].body)
            collect(rules_.functions[expr->slot].body);
        for (const ExprPtr& arg : expr->args) collect(arg);
    }

    std::vector<ExprPtr> found;

private:
    bool is_written_out(const Expr& expr) const {
        if (expr.op == Op::Constant) {
            return std::ranges::any_of(rules_.settings, [&](const Setting& setting) {
                return setting.kind == Setting::Kind::Computed && same(*setting.target, expr) &&
                       is_written_out(*setting.value);
            });
        }
        return !is_variable(expr) && expr.op != Op::Call &&
               std::ranges::all_of(expr.args,
                                   [&](const ExprPtr& arg) { return is_written_out(*arg); });
    }

    // How deep its loops over the inputs are nested. It is many if a law cannot have the term.
    int passes(const Expr& expr) const {
        const auto is_it = [&](const Variable& variable) { return same(*variable.expr(), expr); };
        if (is_variable(expr))
            return expr.op == Op::Local || std::ranges::any_of(variables_, is_it) ||
                           is_written_out(expr)
                       ? 0
                       : kManyPasses;
        if (expr.op == Op::Each)
            return std::max(passes(expr.arg(0)),
                            passes(expr.arg(1)) + (is_written_out(expr.arg(0)) ? 0 : 1));
        int most = expr.op == Op::Count || expr.op == Op::Total || expr.op == Op::Slice ||
                           expr.op == Op::Contains || expr.op == Op::Substring
                       ? (is_written_out(expr.arg(0)) ? 0 : 1)
                       : 0;
        if (is_of_kind(expr.op, Operator::Kind::Graph) || expr.op == Op::Subsets)
            return kManyPasses;
        if (expr.op == Op::Call) {
            const ExprPtr& body = rules_.functions[expr.slot].body;
            most = body ? passes(*body) : kManyPasses;
        }
        for (const ExprPtr& arg : expr.args) most = std::max(most, passes(*arg));
        return most;
    }

    const Program& rules_;
    const std::vector<Variable>& variables_;
};

}  // namespace

std::vector<ExprPtr> terms_of_rules(const Family& family, const std::vector<Variable>& variables) {
    OwnTerms terms(family.rules(), variables);
    for (const Ending& ending : family.rules().endings) terms.collect(ending.condition);
    return std::move(terms.found);
}

}  // namespace whowins::laws
