#include "analysis/algebra/trees.hpp"

#include <algorithm>

#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

constexpr i64 kSmallSize = 7;

bool is_int_literal(const Expr& expr) { return expr.op == Op::Literal && expr.type == kInt; }

ExprPtr retyped(const Expr& expr, const Type& type, std::vector<ExprPtr> args) {
    Expr copy = expr;
    copy.type = type;
    copy.args = std::move(args);
    return finish(std::move(copy));
}

}  // namespace

ExprPtr apply(Op op, const ExprPtr& a, const ExprPtr& b) {
    return make(op, gives_truth(op) ? kBool : kInt, {}, {a, b});
}

ExprPtr with_checks(const ExprPtr& expr, u8 checks) {
    if (expr->checks == checks) return expr;
    Expr copy = *expr;
    copy.checks = checks;
    return std::make_shared<const Expr>(std::move(copy));
}

ExprPtr negated(const ExprPtr& condition) {
    const std::vector<ExprPtr>& args = condition->args;
    switch (condition->op) {
        case Op::Literal: return truth(condition->number() == 0);
        case Op::Not: return args[0];
        case Op::Equal: return make(Op::NotEqual, kBool, condition->span, args);
        case Op::NotEqual: return make(Op::Equal, kBool, condition->span, args);
        default: return make(Op::Not, kBool, {}, {condition});
    }
}

bool may_fail(const Expr& expr) {
    return contains(expr, [](const Expr& node) {
        return (node.checks & (kNotNegative | kNotZero | kInRange | kFallible)) != 0;
    });
}

ExprPtr joined(Op op, const std::vector<ExprPtr>& operands) {
    ExprPtr all;
    for (const ExprPtr& operand : operands) all = all ? apply(op, all, operand) : operand;
    return all ? all : op == Op::Add ? make_int(0) : truth(op == Op::And);
}

ExprPtr fold_over(Op op, const ExprPtr& variable, const ExprPtr& source, const ExprPtr& element) {
    const Type type = op == Op::Collect                ? element->type.list_of()
                      : op == Op::Any || op == Op::All ? kBool
                                                       : kInt;
    return make(op, type, {},
                {make(Op::Each, element->type, {}, {source, element}, variable->slot)});
}

ExprPtr at_state(const ExprPtr& expr, const std::vector<ExprPtr>& state) {
    return transform(expr, [&](const ExprPtr& node) {
        return node->op == Op::State ? state[node->slot] : nullptr;
    });
}

ExprPtr in_any_form(const ExprPtr& collection) {
    return is_reordering(collection->op) ? in_any_form(collection->args[0]) : collection;
}

ExprPtr in_any_order(const ExprPtr& collection) {
    const bool keeps_all = is_reordering(collection->op) && collection->op != Op::ToSet;
    return keeps_all ? in_any_order(collection->args[0]) : collection;
}

std::optional<std::vector<ExprPtr>> items_of(const Expr& collection, i64 most) {
    if (collection.op == Op::ListOf && std::ssize(collection.args) <= most) return collection.args;
    if (collection.op != Op::Literal || collection.type.is_number() ||
        collection.value.size() > most)
        return {};
    std::vector<ExprPtr> items;
    items.reserve(collection.value.size());
    for (i64 i = 0; i < collection.value.size(); ++i) {
        items.push_back(
            make_literal(collection.value.element(i, collection.type), collection.type.element(i)));
    }
    return items;
}

ExprPtr shifted(const ExprPtr& number, i64 more) {
    ExprPtr base = number;
    i128 total = more;
    if (is_int_literal(*number) && fits_int(total + number->number()))
        return make_int(number->number() + more);
    if ((number->op == Op::Add || number->op == Op::Subtract) && is_int_literal(number->arg(1)) &&
        number->arg(0).type == kInt) {
        const i128 sum = total + i128{number->op == Op::Add ? 1 : -1} * number->arg(1).number();
        if (fits_int(sum) && fits_int(-sum)) {
            base = number->args[0];
            total = sum;
        }
    }
    if (total == 0) return base;
    return apply(total > 0 ? Op::Add : Op::Subtract, base,
                 make_int(static_cast<i64>(total > 0 ? total : -total)));
}

ExprPtr indices_in(const ExprPtr& list) {
    return range_of(make_int(0), shifted(length_of(list), -1));
}

ExprPtr with_args(const Expr& expr, std::vector<ExprPtr> args) {
    return retyped(expr, expr.type, std::move(args));
}

ExprPtr substituted(const ExprPtr& expr, const Expr& variable, const ExprPtr& value) {
    return transform(expr, [&](const ExprPtr& node) {
        return node->op == variable.op && node->slot == variable.slot ? value : nullptr;
    });
}

bool mentions(const Expr& expr, const Expr& variable) {
    return contains(expr, [&](const Expr& node) {
        return node.op == variable.op && node.slot == variable.slot;
    });
}

bool is_small(const Expr& expr) {
    return expr.size <= kSmallSize && !contains(expr, [](const Expr& node) {
               return !is_variable(node) && node.op != Op::Length && !is_polynomial(node.op) &&
                      !(node.op == Op::Literal && node.type.is_number());
           });
}

Statement statement_of(Statement::Kind kind, ExprPtr value, ExprPtr target) {
    Statement made;
    made.kind = kind;
    made.value = std::move(value);
    made.target = std::move(target);
    return made;
}

void each_expression_in(Block& block, const std::function<void(ExprPtr&)>& visit) {
    for (Statement& statement : block) {
        each_expression(statement, visit);
        each_expression_in(statement.body, visit);
        each_expression_in(statement.otherwise, visit);
    }
}

ExprPtr stored_by(const Statement& assignment) {
    ExprPtr place = assignment.target;
    for (const ExprPtr& index : assignment.indices) place = element_of(place, index);
    ExprPtr value = assignment.value;
    for (; place->op == Op::Index; place = ExprPtr(place->args[0]))
        value = make(Op::Store, place->arg(0).type, {}, {place->args[0], place->args[1], value});
    return value;
}

ExprPtr widened(const ExprPtr& expr, const Type& wanted,
                const std::function<ExprPtr(const Type&)>& new_local) {
    if (expr->type == wanted || wanted.is_number()) return expr;
    if (expr->type == kEmptyList) return make_literal({}, wanted);
    switch (expr->op) {
        // Their writers widen the parts.
        case Op::Literal:
        case Op::ListOf:
        case Op::Collect:
        case Op::Repeat:
        case Op::Concat:
        case Op::Choose: return retyped(*expr, wanted, expr->args);
        default: break;
    }
    if (wanted.is_tuple()) {
        std::vector<ExprPtr> fields;
        for (const Type& field : expr->type.fields())
            fields.push_back(make(Op::Index, field, {}, {expr, make_int(std::ssize(fields))}));
        return make(Op::ListOf, wanted, {}, std::move(fields));
    }
    const ExprPtr item = new_local(expr->type.element());
    return make(Op::Collect, wanted, {},
                {make(Op::Each, item->type, {}, {expr, item}, item->slot)});
}

}  // namespace whowins::analysis
