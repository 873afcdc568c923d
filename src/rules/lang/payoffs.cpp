#include "rules/lang/payoffs.hpp"

#include <algorithm>

#include "rules/lang/block_checker.hpp"

namespace whowins::rules {
namespace {

ExprPtr denial_of(const ExprPtr& test) { return make(Op::Not, kBool, test->span, {test}); }

bool cannot_fail_to_list(const Choice& choice) {
    return !contains(*choice.source, [](const Expr& node) {
        using enum Operator::Kind;
        return !is_of_kind(node.op, Leaf, Variable, Extreme, SetAlgebra) && node.op != Op::Range &&
               node.op != Op::Length && node.op != Op::Add && node.op != Op::Subtract &&
               node.op != Op::ListOf;
    });
}

// Choices that may raise an error at an ending come after a choice that is empty there.
void bar_unless(Program& program, Move& move, const ExprPtr& goes_on) {
    const Span span = goes_on->span;
    if (std::ranges::all_of(move.choices, cannot_fail_to_list)) {
        move.body.insert(move.body.begin(), statement_of(Statement::Kind::Require, span, goes_on));
        return;
    }
    move.unshown.push_back(program.locals);
    const ExprPtr last = make(Op::Choose, kInt, span, {goes_on, make_int(1), make_int(0)});
    move.choices.insert(move.choices.begin(),
                        {make(Op::Local, kInt, {}, {}, program.locals++),
                         make(Op::Range, kIntList, span, {make_int(1), last})});
}

}  // namespace

void add_payoffs(Program& program, const std::vector<Payoff>& payoffs, const ExprPtr& paid) {
    using Kind = Statement::Kind;
    const Span span = paid->span;
    ExprPtr ends = payoffs.back().condition;
    ExprPtr amount = payoffs.back().amount;
    for (size_t i = payoffs.size() - 1; i-- > 0;) {
        ends = make(Op::Or, kBool, span, {payoffs[i].condition, ends});
        amount = make(Op::Choose, kInt, span, {payoffs[i].condition, payoffs[i].amount, amount});
    }
    for (Move& move : program.moves)
        bar_unless(program, move, make(Op::And, kBool, {}, {denial_of(paid), denial_of(ends)}));
    const ExprPtr is_first = make(Op::Equal, kBool, {}, {make(Op::Turn, kInt, {}), make_int(0)});
    program.moves.push_back(
        {"payoff",
         {},
         {statement_of(Kind::Require, span, make(Op::And, kBool, {}, {denial_of(paid), ends})),
          statement_of(Kind::Score, span,
                       make(Op::Choose, kInt, span,
                            {is_first, amount, make(Op::Negate, kInt, span, {amount})})),
          statement_of(Kind::Assign, span, make_literal(Value(1), kBool), paid)}});
}

}  // namespace whowins::rules
