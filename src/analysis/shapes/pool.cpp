#include "analysis/shapes/pool.hpp"

#include <algorithm>

namespace whowins::analysis {
namespace {

constexpr i64 kMaskBits = 61;

// k, for `1 << k` or `2 ** k`.
ExprPtr bit_index(const Expr& expr) {
    const bool is_bit = (expr.op == Op::ShiftLeft && expr.arg(0).is_number(1)) ||
                        (expr.op == Op::Power && expr.arg(0).is_number(2));
    return is_bit ? expr.args[1] : nullptr;
}

// k, for `{k}`.
ExprPtr only_member(const Expr& expr) {
    if (expr.op == Op::Literal && expr.type == kSet && expr.value.size() == 1)
        return make_int(expr.value.numbers()[0]);
    return expr.op == Op::SetOf && expr.args.size() == 1 ? expr.args[0] : nullptr;
}

// k, for `[x for x in set if x != k]`.
ExprPtr filtered_member(const Expr& expr, const Expr& set) {
    if (expr.op != Op::Collect) return nullptr;
    const Expr& each = expr.arg(0);
    const Expr& when = each.arg(1);
    const auto is_bound = [&](const Expr& x) { return x.op == Op::Local && x.slot == each.slot; };
    if (!same(each.arg(0), set) || when.op != Op::When || !is_bound(when.arg(1)) ||
        when.arg(0).op != Op::NotEqual)
        return nullptr;
    const Expr& test = when.arg(0);
    const size_t other = is_bound(test.arg(0)) ? 1 : 0;
    return is_bound(test.arg(1 - other)) && !test.arg(other).reads_local(each.slot)
               ? test.args[other]
               : nullptr;
}

ExprPtr if_stateless(const ExprPtr& element) {
    return element && !element->reads_state ? element : nullptr;
}

}  // namespace

std::vector<Pool::Kind> Pool::kinds_for(Type type) {
    if (type == kSet) return {Kind::Set};
    if (type == kInt) return {Kind::Mask};
    if (type == kIntList) return {Kind::Flags, Kind::Remaining};
    return type == kBool.list_of() ? std::vector{Kind::Flags} : std::vector<Kind>();
}

std::optional<Pool::Read> Pool::match_read(const ExprPtr& expr) const {
    const Op op = expr->op;
    const std::vector<ExprPtr>& args = expr->args;
    const auto as_it_is = [](const ExprPtr& cell) { return cell; };
    if (args.size() != 2) return {};
    if (kind_ != Kind::Mask) {
        const bool reads = op == (has_members() ? Op::Contains : Op::Index) &&
                           !expr->counts_from_end(1) && is_variable(*args[0]);
        return reads && if_stateless(args[1]) ? std::optional(Read{args[1], as_it_is})
                                              : std::nullopt;
    }
    const bool lowest_bit =
        (op == Op::BitAnd && args[1]->is_number(1)) || (op == Op::Modulo && args[1]->is_number(2));
    if (lowest_bit && args[0]->op == Op::ShiftRight && is_variable(args[0]->arg(0)) &&
        if_stateless(args[0]->args[1])) {
        return Read{args[0]->args[1], as_it_is};
    }
    const size_t other = is_variable(*args[0]) ? 1 : 0;
    const ExprPtr element = if_stateless(bit_index(*args[other]));
    if (op != Op::BitAnd || !is_variable(*args[1 - other]) || !element) return {};
    return Read{element, [bit = args[other]](const ExprPtr& cell) {
                    return make(Op::Multiply, kInt, bit->span, {cell, bit});
                }};
}

ExprPtr Pool::match_change(const Expr& next) const {
    const Op op = next.op;
    if (kind_ == Kind::Flags) {
        return op == Op::Store && !next.counts_from_end(1) && is_variable(next.arg(0)) &&
                       !next.arg(2).reads_state
                   ? if_stateless(next.args[1])
                   : nullptr;
    }
    if (next.args.size() != 2)
        return if_stateless(filtered_member(op == Op::ToSet ? next.arg(0) : next, *variable_));
    const bool either_way = op != Op::Difference && op != Op::Subtract;
    const size_t other = either_way && is_variable(next.arg(1)) ? 0 : 1;
    if (!is_variable(next.arg(1 - other))) return nullptr;
    const Expr& operand = next.arg(other);
    switch (op) {
        case Op::Union:
        case Op::Difference:
        case Op::SymmetricDifference: return if_stateless(only_member(operand));
        case Op::BitOr:
        case Op::BitXor:
        case Op::Add:
        case Op::Subtract: return if_stateless(bit_index(operand));
        case Op::BitAnd:
            return operand.op == Op::Invert ? if_stateless(bit_index(operand.arg(0))) : nullptr;
        default: return nullptr;
    }
}

bool Pool::is_additive(const Expr& expr) const {
    if (!expr.locals.empty() || !expr.reads_state || expr.args.empty()) return false;
    const Expr& first = expr.arg(0);
    if (expr.op == Op::Length || expr.op == Op::Total || expr.op == Op::Popcount)
        return is_variable(first);
    if (expr.op == Op::Count) return is_variable(first) && expr.arg(1).is_fixed();
    if (expr.op != Op::Sum) return false;
    if (is_variable(first.arg(0))) return !first.arg(1).reads_state;

    // Otherwise each turn of the loop may read one cell.
    ExprPtr element;
    ExprPtr cell = make_int(0);
    const ExprPtr rest = transform(expr.args[0], [&](const ExprPtr& node) -> ExprPtr {
        if (is_fixed_length(*node)) return cell;
        const std::optional<Read> read = match_read(node);
        if (!read || read->element->locals != std::vector{first.slot}) return nullptr;
        if (!element) element = read->element;
        return same(*element, *read->element) ? cell : nullptr;
    });
    return !rest->reads_state;
}

bool Pool::changes_alone(const Value& before, const Value& after, i64 name) const {
    if (kind_ == Kind::Mask) return (before.number() ^ after.number()) == i64{1} << name;
    return kind_ == Kind::Remaining ? after.size() == before.size() - 1 : after != before;
}

std::optional<i64> Pool::name_of(const Value& pool, i64 element) const {
    if (has_members()) return element;
    const i64 size = kind_ == Kind::Mask ? kMaskBits : pool.size();

    return element >= 0 && element < size ? std::optional(element) : std::nullopt;
}

i64 Pool::cell(const Value& pool, i64 name) const {
    if (kind_ == Kind::Mask) return pool.number() >> name & 1;
    const std::span<const i64> numbers = pool.numbers();
    if (kind_ == Kind::Flags) return numbers[name];
    return std::find(numbers.begin(), numbers.end(), name) != numbers.end() ? 1 : 0;
}

}  // namespace whowins::analysis
