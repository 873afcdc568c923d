#include "analysis/moves/guards.hpp"

#include <algorithm>

#include "analysis/algebra/estimator.hpp"
#include "analysis/moves/substitution.hpp"
#include "analysis/unproved.hpp"
#include "base/text.hpp"
#include "rules/lang/limits.hpp"

namespace whowins::analysis {
namespace {

constexpr size_t kMaxGuards = 16;

bool has_slot(const Expr& expr) {
    return expr.op == Op::State || expr.op == Op::Constant || expr.op == Op::Local;
}

// Follows the move for as long as it only assigns and requires.
void read_guards(const Program& program, const Block& body, std::vector<Guard>& guards) {
    Substitution variables(program);
    std::vector<ExprPtr> before;
    for (const Statement& statement : body) {
        const bool assigns =
            statement.kind == Statement::Kind::Let ||
            (statement.kind == Statement::Kind::Assign && statement.indices.empty());
        if (!assigns && statement.kind != Statement::Kind::Require) return;
        const ExprPtr value = variables.apply(statement.value, before);
        if (assigns) {
            variables.set(*statement.target, value);
            continue;
        }
        if (!before.empty() && before.back() == value) before.pop_back();
        std::vector<ExprPtr> conjuncts;
        add_conjuncts(value, true, conjuncts);
        for (const ExprPtr& conjunct : conjuncts) {
            if (guards.size() == kMaxGuards) return;
            guards.push_back({conjunct, before});
            before.push_back(conjunct);
        }
    }
}

bool improve_range(const Program& program, const Block& body, Choice& choice,
                   FunctionRef<bool(Guard, Choice&)> improve) {
    if (choice.source->op != Op::Range) return false;
    std::vector<Guard> guards;
    try {
        read_guards(program, body, guards);
    } catch (const Unproved&) {
        if (guards.empty()) return false;  // Those so far still hold.
    }
    return std::any_of(guards.begin(), guards.end(),
                       [&](const Guard& guard) { return improve(guard, choice); });
}

}  // namespace

bool is_int_variable(const Expr& expr) { return expr.type == kInt && has_slot(expr); }

std::vector<std::string> improve_ranges(Program& program,
                                        FunctionRef<bool(Guard, Choice&)> improve) {
    std::vector<std::string> changed;
    for (Move& move : program.moves) {
        if (!move.choices.empty() &&
            improve_range(program, move.body, move.choices.back(), improve)) {
            changed.push_back("the guard of " + quote(move.name));
        }
    }
    const Rule in_comprehensions = [&](const ExprPtr& node) -> ExprPtr {
        if (node->op != Op::Each || node->arg(1).op != Op::When) return nullptr;
        Expr each = *transform_args(node, in_comprehensions);
        Choice choice{make(Op::Local, kInt, each.span, {}, each.slot), each.args[0]};
        Block filter(1);
        filter[0].kind = Statement::Kind::Require;
        filter[0].value = each.arg(1).args[0];
        if (improve_range(program, filter, choice, improve))
            changed.emplace_back("the filter of a comprehension");
        each.args[0] = choice.source;
        return finish(std::move(each));
    };
    each_expression_in_play(program,
                            [&](ExprPtr& expr) { expr = transform(expr, in_comprehensions); });
    return changed;
}

// Each variable is stood in for by a slot of state with its range.
bool cannot_fail(const Program& program, const std::vector<ExprPtr>& exprs,
                 FunctionRef<bool(const Expr&)> is_bounded, i64 largest) {
    enum Slot : u8 { Bounded, Free, Length };
    Program bare;
    bare.source = program.source;
    const Constants none;
    Budget budget;
    Meter meter(budget);
    Estimator estimator(bare, none, {}, meter);
    estimator.set_state(Bounded, Bounds::between(-largest, largest));
    estimator.set_state(Free, {});
    estimator.set_state(Length, Bounds::between(0, kMaxLength));
    estimator.set_turn(Bounds::between(0, 1));
    return std::all_of(exprs.begin(), exprs.end(), [&](const ExprPtr& expr) {
        bool only_numbers = true;
        const ExprPtr general = transform(expr, [&](const ExprPtr& node) -> ExprPtr {
            if (node->op == Op::Length && has_slot(node->arg(0)))
                return make(Op::State, kInt, node->span, {}, Length);
            if (is_int_variable(*node))
                return make(Op::State, kInt, node->span, {}, is_bounded(*node) ? Bounded : Free);
            if (has_slot(*node) || node->op == Op::Call || !node->type.is_number())
                only_numbers = false;
            return nullptr;
        });
        return only_numbers && estimator.estimate(general);
    });
}

}  // namespace whowins::analysis
