#include "analysis/moves/graft.hpp"

#include <algorithm>

#include "rules/lang/prelude.hpp"

namespace whowins::analysis {

void transform_block(Block& block, const Rule& rule) {
    for (Statement& statement : block) {
        if (statement.target) statement.target = transform(statement.target, rule);
        each_expression(statement, [&](ExprPtr& expr) { expr = transform(expr, rule); });
        transform_block(statement.body, rule);
        transform_block(statement.otherwise, rule);
    }
}

ExprPtr grafted(Program& into, const Formula& formula, const Rule& variable) {
    const int first_local = std::exchange(into.locals, into.locals + formula.program.locals);
    const int first_def = static_cast<int>(into.functions.size());
    const size_t own_text = formula.program.source->appendix_begin();
    Rule rule = [&](const ExprPtr& node) -> ExprPtr {
        if (node->op == Op::Constant || node->op == Op::State) return variable(node);
        Expr copy = *transform_args(node, rule);
        if (copy.op == Op::Local || copy.op == Op::Each || copy.op == Op::Link)
            copy.slot += first_local;
        if (copy.op == Op::Call) {
            copy.slot += first_def;
            copy.reads_state = false;
            each_expression_of(into.functions[copy.slot], [&](const Expr& part) {
                copy.reads_state = copy.reads_state || part.reads_state;
            });
        }
        // Names are read from the text, and the formula's own is not that of `into`.
        if (copy.span.end >= own_text && copy.span.begin < kPreludeBegin) copy.span = {};
        return finish(std::move(copy));
    };
    for (Function function : formula.program.functions) {
        for (ExprPtr& argument : function.arguments) argument = transform(argument, rule);
        if (function.body) function.body = transform(function.body, rule);
        transform_block(function.block, rule);
        into.functions.push_back(std::move(function));
    }
    return transform(formula.expr, rule);
}

}  // namespace whowins::analysis
