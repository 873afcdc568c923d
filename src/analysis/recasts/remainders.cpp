#include "analysis/recasts/remainders.hpp"

#include <fmt/format.h>

#include <numeric>

#include "analysis/algebra/folding.hpp"
#include "analysis/recasts/recast.hpp"
#include "analysis/tables/box.hpp"
#include "base/text.hpp"

namespace whowins::analysis {
namespace {

constexpr i64 kMaxModulus = 1'000'000;

i64 modulus_for(const Expr& node, size_t argument, i64 modulus) {
    if (node.op == Op::Modulo) {
        const i64 divisor = argument == 0 ? plain_number(node.arg(1)).value_or(0) : 0;
        return divisor > 0 && divisor <= kMaxModulus ? divisor : 0;
    }
    const bool is_branch =
        (node.op == Op::Choose || node.op == Op::Each || node.op == Op::When) && argument > 0;
    return is_polynomial(node.op) || node.op == Op::Sum || is_branch ? modulus : 0;
}

}  // namespace

ExprPtr transform_modulo(const ExprPtr& expr, i64 modulus, ModularRule rule) {
    if (ExprPtr replacement = rule(expr, modulus)) return replacement;
    std::vector<ExprPtr> args = expr->args;
    for (size_t i = 0; i < args.size(); ++i)
        args[i] = transform_modulo(args[i], modulus_for(*expr, i, modulus), rule);
    return args == expr->args ? expr : with_args(*expr, std::move(args));
}

std::string reduce_to_remainder(Recast& recast, int slot) {
    Script& script = recast.script;
    const ExprPtr variable = script.state(slot);
    if (variable->type != kInt || is_in_window(script, slot)) throw Unproved{"it is no plain int"};
    // In its own next value the variable is read modulo whatever the others need, which 1 stands
    // for.
    i64 common = 1;
    const auto note = [&](const ExprPtr& node, i64 modulus) -> ExprPtr {
        if (same(*node, *variable)) common = std::lcm(common, modulus);
        if (common == 0 || common > kMaxModulus) throw Unproved{"its whole value is read"};
        return nullptr;
    };
    NormalForm others = recast.form;
    bool is_reduced = true;
    for (MoveForm& move : others.moves) {
        for (Path& path : move.paths) {
            for (Next& state : path.parts) {
                is_reduced =
                    is_reduced && (state[slot]->op == Op::Modulo || same(*state[slot], *variable));
                transform_modulo(std::exchange(state[slot], make_int(0)), 1, note);
            }
        }
    }
    each_expression(others, [&](ExprPtr& expr) { transform_modulo(expr, 0, note); });
    if (common == 1 || is_reduced) throw Unproved{"there is nothing to gain"};

    const auto reduce = [&](ExprPtr& value) {
        if (!same(*value, *variable)) value = folded(apply(Op::Modulo, value, make_int(common)));
    };
    for (MoveForm& move : recast.form.moves) {
        for (Path& path : move.paths) {
            std::erase_if(path.held,
                          [&](const auto& held) { return mentions(*held.second, *variable); });
            for (Next& state : path.parts) reduce(state[slot]);
        }
    }
    for (std::vector<Part>* positions : {&script.starts, &script.asked}) {
        for (Part& part : *positions) reduce(part.values[slot]);
    }
    return fmt::format("only the remainder of {} by {} is read, so no more is kept",
                       quote(recast.name_of(slot)), common);
}

}  // namespace whowins::analysis
