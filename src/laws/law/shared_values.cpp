#include "laws/law/shared_values.hpp"

#include <algorithm>

namespace whowins::laws {
namespace {

bool takes_long(const Expr& expr) {
    if (!expr.locals.empty() || expr.args.empty() || is_progression(expr)) return false;
    if (is_of_kind(expr.op, Operator::Kind::Clause)) return false;
    const bool walks = is_fold(expr.op) || expr.op == Op::Total || expr.op == Op::Count ||
                       (expr.op == Op::Call && !expr.args.back()->type.is_number());
    return walks || (!expr.type.is_number() && expr.op != Op::Index && expr.op != Op::ListOf);
}

class Sharer {
public:
    Sharer(const ExprPtr& law, FunctionRef<ExprPtr(const ExprPtr&)> keep) : keep_(keep) {
        count(law, false);
    }

    ExprPtr rewrite(const ExprPtr& expr) {
        Use* const use = find(*expr);
        if (use != nullptr && use->kept) return use->kept;
        ExprPtr made = transform_args(expr, [&](const ExprPtr& arg) { return rewrite(arg); });
        return use != nullptr && use->times > 1 ? use->kept = keep_(made) : made;
    }

private:
    struct Use {
        ExprPtr part;
        int times = 0;
        ExprPtr kept = {};
    };

    Use* find(const Expr& expr) {
        const auto found =
            std::ranges::find_if(uses_, [&](const Use& use) { return same(*use.part, expr); });
        return found != uses_.end() ? &*found : nullptr;
    }

    void count(const ExprPtr& expr, bool is_in_loop) {
        if (takes_long(*expr)) {
            Use* const known = find(*expr);
            (known != nullptr ? *known : uses_.emplace_back(Use{expr})).times += is_in_loop ? 2 : 1;
            if (known != nullptr) return;
            is_in_loop = false;
        }
        for (size_t i = 0; i < expr->args.size(); ++i)
            count(expr->args[i], is_in_loop || (expr->op == Op::Each && i == 1));
    }

    FunctionRef<ExprPtr(const ExprPtr&)> keep_;
    std::vector<Use> uses_;
};

}  // namespace

ExprPtr with_shared_values(const ExprPtr& law, FunctionRef<ExprPtr(const ExprPtr&)> keep) {
    return Sharer(law, keep).rewrite(law);
}

}  // namespace whowins::laws
