#include "rules/eval/row_filter.hpp"

#include <algorithm>

#include "rules/eval/interpreter.hpp"

namespace whowins::rules {

std::optional<RowFilter> filter_of(const Move& move, size_t index) {
    const Expr& row = *move.choices[index].variable;
    const auto is_field = [&](const Expr& expr) {
        return expr.op == Op::Index && same(expr.arg(0), row) && expr.arg(1).op == Op::Literal;
    };
    const auto unpacks = [&](const Choice& choice) {
        return has_one_value(*choice.source) && is_field(choice.source->arg(0));
    };
    const auto later = std::span(move.choices).subspan(index + 1);
    if (!row.type.is_tuple() || !std::ranges::all_of(later, unpacks) || move.body.empty() ||
        move.body.front().kind != Statement::Kind::Require)
        return {};
    const ExprPtr test = operands(move.body.front().value, Op::And).front();
    for (size_t side = 0; test->op == Op::Equal && side < 2; ++side) {
        const Expr* field = &test->arg(side);
        const Expr& wanted = test->arg(1 - side);
        for (const Choice& choice : later) {
            if (same(*choice.variable, *field)) field = &choice.source->arg(0);
        }
        if (is_field(*field) && wanted.op == Op::State)
            return RowFilter{field->arg(1).number(), &wanted};
    }
    return {};
}

}  // namespace whowins::rules
