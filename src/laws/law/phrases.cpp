#include "laws/law/phrases.hpp"

namespace whowins::laws {
namespace {

// A longer run of members is written as a range.
constexpr i64 kLongestListedRun = 3;

bool is_known(const ExprPtr& expr) { return expr->op == Op::Literal && expr->type.is_number(); }

}  // namespace

ExprPtr tidy(Op op, const ExprPtr& a, const ExprPtr& b) {
    if (op == Op::And || op == Op::Or) {
        const i64 decisive = op == Op::Or ? 1 : 0;
        if (is_known(a)) return a->number() == decisive ? a : b;
        if (is_known(b)) return b->number() == decisive ? b : a;
    }
    if (is_known(a) && is_known(b)) {
        if (const std::optional<i64> value = result_of(operator_of(op), a->number(), b->number()))
            return gives_truth(op) ? truth(*value != 0) : make_int(*value);
    }
    const bool adds = op == Op::Add || op == Op::Subtract;
    if ((adds || op == Op::BitXor) && b->is_number(0)) return a;
    if ((op == Op::Add || op == Op::BitXor) && a->is_number(0)) return b;
    if ((op == Op::Multiply || op == Op::Divide) && b->is_number(1)) return a;
    if (op == Op::Multiply && a->is_number(1)) return b;
    if ((op == Op::Multiply && (a->is_number(0) || b->is_number(0))) ||
        (op == Op::Modulo && b->is_number(1)))
        return make_int(0);
    if (adds && is_known(b) && b->number() < 0 && b->number() != kMinInt)
        return apply(op == Op::Add ? Op::Subtract : Op::Add, a, make_int(-b->number()));
    return apply(op, a, b);
}

ExprPtr tidy_choice(const ExprPtr& condition, const ExprPtr& then, const ExprPtr& otherwise) {
    if (is_known(condition)) return condition->number() != 0 ? then : otherwise;
    if (then->type != kBool || otherwise->type != kBool)
        return make(Op::Choose, common_type(then->type, otherwise->type).value(), {},
                    {condition, then, otherwise});
    if (is_known(then)) {
        return then->number() != 0 ? tidy(Op::Or, condition, otherwise)
                                   : tidy(Op::And, opposite(condition), otherwise);
    }
    return is_known(otherwise) ? tidy_choice(opposite(condition), otherwise, then)
                               : choose(condition, then, otherwise);
}

ExprPtr opposite(const ExprPtr& condition) {
    const Op op = condition->op;
    const std::vector<ExprPtr>& args = condition->args;
    if (op == Op::And || op == Op::Or)
        return tidy(op == Op::And ? Op::Or : Op::And, opposite(args[0]), opposite(args[1]));
    if ((op == Op::Less || op == Op::LessEqual) && args[0]->type.is_number())
        return tidy(op == Op::Less ? Op::LessEqual : Op::Less, args[1], args[0]);
    if (op == Op::Equal && args[0]->op == Op::Modulo && args[0]->arg(1).is_number(2) &&
        (args[1]->is_number(0) || args[1]->is_number(1)))
        return tidy(Op::Equal, args[0], make_int(1 - args[1]->number()));
    return negated(condition);
}

ExprPtr among(const ExprPtr& x, const std::vector<i64>& members) {
    assert(std::ranges::is_sorted(members));
    if (members.empty()) return truth(false);
    if (members.size() == 1) return tidy(Op::Equal, x, make_int(members[0]));
    const bool is_run = std::ssize(members) > kLongestListedRun &&
                        i128{members.back()} - members[0] + 1 == std::ssize(members);
    return make(Op::Contains, kBool, {},
                {is_run ? range_of(make_int(members[0]), make_int(members.back()))
                        : make_literal(Value::of_numbers(members), kSet),
                 x});
}

ExprPtr list_of(const std::vector<i64>& elements) {
    return make_literal(Value::of_numbers(elements), kIntList);
}

ExprPtr slice_of(const ExprPtr& list, const ExprPtr& begin, const ExprPtr& end, i64 step) {
    // A slice of a comprehension reads better as the comprehension of a slice.
    if (list->op == Op::Collect && list->arg(0).arg(1).op != Op::When &&
        list->arg(0).arg(0).type == kStr) {
        const Expr& each = list->arg(0);
        return fold_over(Op::Collect, variable_of(each), slice_of(each.args[0], begin, end, step),
                         each.args[1]);
    }
    const ExprPtr omitted = make(Op::Omitted, kInt, {});
    return make(
        Op::Slice, list->type, {},
        {list, begin ? begin : omitted, end ? end : omitted, step == 1 ? omitted : make_int(step)},
        kAnyBounds);
}

ExprPtr count_of_elements(const ExprPtr& list) {
    const ExprPtr plain = in_any_order(list);
    const bool is_mapped =
        plain->op == Op::Collect && !is_of_kind(plain->arg(0).arg(1).op, Operator::Kind::Clause);
    return is_mapped ? count_of_elements(plain->arg(0).args[0]) : length_of(plain);
}

ExprPtr sorted_of(const ExprPtr& collection) {
    const Type type = collection->type.element().list_of();
    return make(Op::Sorted, type, {},
                {collection->type == type ? collection : make(Op::ToList, type, {}, {collection})});
}

ExprPtr or_default(const ExprPtr& extreme, const ExprPtr& value) {
    return with_args(*extreme, {extreme->args[0], value});
}

ExprPtr with_replacements(const ExprPtr& expr, const Replacements& values) {
    if (is_variable(*expr)) {
        const auto found = values.find(key_of(*expr));
        return found != values.end() ? found->second : expr;
    }
    ExprPtr made =
        transform_args(expr, [&](const ExprPtr& arg) { return with_replacements(arg, values); });
    const std::vector<ExprPtr>& args = made->args;
    if (made == expr || !is_on_numbers(made->op)) return made;
    if (made->op == Op::Not) return opposite(args[0]);
    if (made->op == Op::Choose) return tidy_choice(args[0], args[1], args[2]);
    const bool keeps_type = made->type == (gives_truth(made->op) ? kBool : kInt);
    return args.size() == 2 && args[0]->type.is_number() && keeps_type
               ? tidy(made->op, args[0], args[1])
               : made;
}

}  // namespace whowins::laws
