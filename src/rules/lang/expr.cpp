#include "rules/lang/expr.hpp"

#include <algorithm>

namespace whowins::rules {

bool Expr::reads_local(int local) const {
    return std::binary_search(locals.begin(), locals.end(), local);
}

ExprPtr finish(Expr expr) {
    constexpr i64 kSaturated = i64{1} << 40;
    if (expr.op != Op::Call) {
        expr.reads_state = expr.op == Op::State || expr.op == Op::Turn;
        expr.depth = 1;
    }
    expr.size = 1;
    expr.locals.clear();
    if (expr.op == Op::Local) expr.locals.push_back(expr.slot);
    for (size_t i = 0; i < expr.args.size(); ++i) {
        const Expr& arg = expr.arg(i);
        expr.reads_state = expr.reads_state || arg.reads_state;
        expr.depth = std::max(expr.depth, arg.depth + 1);
        expr.size = std::min(expr.size + arg.size, kSaturated);
        for (const int local : arg.locals) {
            const bool is_bound = expr.op == Op::Link
                                      ? local == expr.slot || local == expr.slot + 1
                                      : expr.op == Op::Each && i > 0 && local == expr.slot;
            if (!is_bound) expr.locals.push_back(local);
        }
    }
    std::sort(expr.locals.begin(), expr.locals.end());
    expr.locals.erase(std::unique(expr.locals.begin(), expr.locals.end()), expr.locals.end());
    return std::make_shared<const Expr>(std::move(expr));
}

ExprPtr make(Op op, Type type, Span span, std::vector<ExprPtr> args, int slot) {
    Expr expr;
    expr.op = op;
    expr.type = type;
    expr.span = span;
    expr.slot = slot;
    expr.args = std::move(args);
    return finish(std::move(expr));
}

ExprPtr make_literal(Value value, Type type, Span span) {
    Expr expr;
    expr.type = type;
    expr.span = span;
    expr.value = std::move(value);
    return finish(std::move(expr));
}

ExprPtr gather(Op op, Type type, Span span, std::vector<ExprPtr> items) {
    const bool literal = std::all_of(items.begin(), items.end(),
                                     [](const ExprPtr& item) { return item->op == Op::Literal; });
    if (!literal) return make(op, type, span, std::move(items));
    Buffer<i64> numbers;
    std::vector<Value> values;
    for (const ExprPtr& item : items) {
        if (type.holds_numbers()) {
            numbers.push_back(item->number());
        } else {
            values.push_back(item->value);
        }
    }
    if (type == kSet) return make_literal(Value::set_of(std::move(numbers)), type, span);
    return make_literal(values.empty() ? Value(std::move(numbers)) : Value(std::move(values)), type,
                        span);
}

bool same(const Expr& a, const Expr& b) {
    return &a == &b ||
           (a.op == b.op && a.slot == b.slot && a.type == b.type && a.value == b.value &&
            std::equal(a.args.begin(), a.args.end(), b.args.begin(), b.args.end(),
                       [](const ExprPtr& x, const ExprPtr& y) { return same(*x, *y); }));
}

ExprPtr transform(const ExprPtr& expr, const Rule& rule) {
    const ExprPtr replacement = rule(expr);
    return replacement ? replacement : transform_args(expr, rule);
}

ExprPtr transform_args(const ExprPtr& expr, const Rule& rule) {
    std::vector<ExprPtr> args;
    args.reserve(expr->args.size());
    for (const ExprPtr& arg : expr->args) args.push_back(transform(arg, rule));
    if (args == expr->args) return expr;
    Expr copy = *expr;
    copy.args = std::move(args);
    return finish(std::move(copy));
}

std::vector<ExprPtr> operands(const ExprPtr& expr, Op op) {
    if (expr->op != op) return {expr};
    std::vector<ExprPtr> all = operands(expr->args[0], op);
    for (ExprPtr& operand : operands(expr->args[1], op)) all.push_back(std::move(operand));
    return all;
}

bool contains(const Expr& expr, const std::function<bool(const Expr&)>& test) {
    return test(expr) || std::any_of(expr.args.begin(), expr.args.end(),
                                     [&](const ExprPtr& arg) { return contains(*arg, test); });
}

}  // namespace whowins::rules
