#include "analysis/algebra/folding.hpp"

#include <algorithm>

#include "analysis/algebra/trees.hpp"

namespace whowins::analysis {
namespace {

constexpr i64 kMaxItems = 16;

using Items = std::vector<ExprPtr>;

std::optional<Items> items_in(const Expr& collection) {
    if (collection.type == kBag || collection.type == kSet) return {};
    return items_of(collection, kMaxItems);
}

// The index that an Index or a Store reaches in so many items.
std::optional<size_t> place_in(const Expr& access, const Items& items) {
    if (access.arg(1).op != Op::Literal) return {};
    i64 place = access.arg(1).number();
    if (place < 0 && access.counts_from_end(1)) place += std::ssize(items);
    return place >= 0 && place < std::ssize(items) ? std::optional<size_t>(place) : std::nullopt;
}

ExprPtr on_items(const ExprPtr& expr, Items items) {
    const std::vector<ExprPtr>& args = expr->args;
    switch (expr->op) {
        case Op::Length: return make_int(std::ssize(items));
        case Op::Total: return folded(apply(Op::Add, joined(Op::Add, items), make_int(0)));
        case Op::Sized: return args[1]->is_number(std::ssize(items)) ? args[0] : expr;
        case Op::Index: {
            const std::optional<size_t> place = place_in(*expr, items);
            return place && items[*place]->type == expr->type ? items[*place] : expr;
        }
        case Op::Store: {
            const std::optional<size_t> place = place_in(*expr, items);
            if (!place || expr->type == kStr) return expr;
            items[*place] = args[2];
            return make(Op::ListOf, expr->type, {}, std::move(items));
        }
        case Op::Equal:
        case Op::NotEqual: {
            const std::optional<Items> others = items_in(*args[1]);
            if (!others || args[0]->type == kStr) return expr;
            Items tests = {truth(items.size() == others->size())};
            for (size_t i = 0; i < std::min(items.size(), others->size()); ++i)
                tests.push_back(apply(Op::Equal, items[i], (*others)[i]));
            const ExprPtr all = joined(Op::And, tests);
            return folded(expr->op == Op::Equal ? all : negated(all));
        }
        default: return expr;
    }
}

// A least or a greatest number, of a list that is written out.
ExprPtr extreme_item(const ExprPtr& fold) {
    const Expr& each = fold->arg(0);
    const std::optional<Items> items = items_in(each.arg(0));
    if (!items || items->empty() || fold->type != kInt || !same(each.arg(1), *variable_of(each)))
        return fold;
    return joined(fold->op == Op::Min ? Op::MinOfTwo : Op::MaxOfTwo, *items);
}

ExprPtr on_numbers(const ExprPtr& expr) {
    const ExprPtr& a = expr->args.front();
    const ExprPtr& b = expr->args.back();
    if (a->op == Op::Literal && b->op == Op::Literal) {
        const auto result = result_of(operator_of(expr->op), a->number(), b->number());
        if (result) return make_literal(Value(*result), expr->type);
    }
    const auto kept = [&](const ExprPtr& one) { return one->type == expr->type ? one : expr; };
    switch (expr->op) {
        case Op::Not: return negated(a);
        case Op::And:
        case Op::Or: {
            const i64 neutral = expr->op == Op::And ? 1 : 0;
            if (a->op == Op::Literal) return a->is_number(neutral) ? b : a;
            return b->is_number(neutral) ? a : b->op == Op::Literal ? b : expr;
        }
        case Op::Add: return a->is_number(0) ? kept(b) : b->is_number(0) ? kept(a) : expr;
        case Op::Subtract: return b->is_number(0) ? kept(a) : expr;
        case Op::Multiply:
            if (a->is_number(0) || b->is_number(0)) return make_int(0);
            return a->is_number(1) ? kept(b) : b->is_number(1) ? kept(a) : expr;
        default: return expr;
    }
}

}  // namespace

ExprPtr folded(const ExprPtr& written) {
    ExprPtr expr = transform_args(written, folded);
    const std::vector<ExprPtr>& args = expr->args;
    if (args.empty() || expr->op == Op::Call) return expr;
    if (expr->op == Op::Choose) {
        if (args[0]->op != Op::Literal) return expr;
        const ExprPtr& taken = args[args[0]->number() != 0 ? 1 : 2];
        return taken->type == expr->type ? taken : expr;
    }
    if (expr->op == Op::Min || expr->op == Op::Max) return extreme_item(expr);
    if (is_on_numbers(expr->op) && args[0]->type.is_number()) return on_numbers(expr);
    if (args[0]->op == Op::Literal && !args[0]->type.is_number()) {
        if (expr->op == Op::Length) return make_int(args[0]->value.size());
        if (expr->op == Op::Contains && args[0]->value.size() == 0) return truth(false);
    }
    std::optional<Items> items = items_in(*args[0]);
    return items ? on_items(expr, std::move(*items)) : expr;
}

}  // namespace whowins::analysis
