#include "rules/eval/loop_limit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "base/text.hpp"

namespace whowins::rules {
namespace {

// Whether it costs next to nothing to work it out twice.
bool is_arithmetic(const Expr& expr) {
    return is_of_kind(expr.op, Operator::Kind::Leaf, Operator::Kind::Variable,
                      Operator::Kind::Arithmetic) &&
           expr.op != Op::IsPrime &&
           std::ranges::all_of(expr.args, [](const ExprPtr& arg) { return is_arithmetic(*arg); });
}

bool is_plain_range(const Expr& source) {
    return (source.op == Op::Range || source.op == Op::Stride) &&
           std::ranges::all_of(source.args, [](const ExprPtr& arg) { return is_arithmetic(*arg); });
}

}  // namespace

void LoopLimit::refuse() const {
    evaluator_.program().source->fail<LimitError>(
        at_,
        fmt::format("this loop takes more steps than the limit of {}", show_count(kMaxLoopSteps)),
        "walk a shorter range, or write a formula in its place");
}

// Only the outer ranges that read no variable of the loop count. The loop itself would work them
// out first, in this order, so this raises no error that it would not.
void foresee_loop(Evaluator& evaluator, const Expr& fold) {
    assert(fold.op != Op::Any && fold.op != Op::All);
    i128 turns = 1;
    const Expr* clause = &fold.arg(0);
    for (; clause->op == Op::Each && turns > 0; clause = &clause->arg(1)) {
        const Expr& source = clause->arg(0);
        if (!is_plain_range(source) || !(clause == &fold.arg(0) || source.locals.empty())) return;
        turns *= evaluator.progression(source)->count;
        if (turns > kMaxLoopSteps) LoopLimit(evaluator, fold.span).refuse();
    }
    if (fold.op == Op::Collect && clause->op != Op::When)
        evaluator.collections().need_room(fold, turns);
}

}  // namespace whowins::rules
