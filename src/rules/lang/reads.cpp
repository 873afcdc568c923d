#include "rules/lang/reads.hpp"

namespace whowins::rules {

void Reads::add(const Program& program, const Expr& expr) {
    if (expr.op == Op::Constant) constants.insert(expr.slot);
    if (expr.op == Op::State) state.insert(expr.slot);
    turn = turn || expr.op == Op::Turn;
    if (expr.op == Op::Call && functions.insert(expr.slot).second) {
        each_expression_of(program.functions[expr.slot],
                           [&](const Expr& inner) { add(program, inner); });
    }
    for (const ExprPtr& arg : expr.args) add(program, *arg);
}

Reads reads_in_play(const Program& program) {
    Program play;
    play.endings = program.endings;
    play.moves = program.moves;
    Reads reads;
    each_expression_in_play(play, [&](const ExprPtr& expr) { reads.add(program, *expr); });
    return reads;
}

}  // namespace whowins::rules
