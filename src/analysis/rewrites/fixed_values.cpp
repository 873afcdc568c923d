#include <fmt/format.h>

#include "analysis/rewrites/rewrites.hpp"
#include "base/text.hpp"

namespace whowins::analysis {
namespace {

// A range costs nothing to walk, and a few operations on numbers cost no more than keeping them.
bool is_worth_keeping(const Expr& expr) {
    const Op op = expr.op;
    if (expr.args.empty() && op != Op::Call) return false;
    if (is_of_kind(op, Operator::Kind::Clause, Operator::Kind::Progression, Operator::Kind::Walk) ||
        op == Op::Subsets || (op == Op::Reversed && expr.arg(0).op == Op::Range)) {
        return false;
    }
    return contains(expr, [](const Expr& node) {
        return !is_of_kind(node.op, Operator::Kind::Leaf, Operator::Kind::Variable) &&
               !is_on_numbers(node.op) && node.op != Op::Length && node.op != Op::Index;
    });
}

}  // namespace

std::vector<std::string> keep_fixed_values(Program& program) {
    each_expression_in_play(program, [&](ExprPtr& expr) {
        expr = transform(expr, [&](const ExprPtr& node) -> ExprPtr {
            if (!node->is_fixed() || !is_worth_keeping(*node)) return nullptr;
            return make(Op::Once, node->type, node->span, {node}, program.onces++);
        });
    });
    if (program.onces == 0) return {};
    return {fmt::format("play never changes {}, kept after the first use",
                        counted(program.onces, "value"))};
}

}  // namespace whowins::analysis
