#include "analysis/algebra/estimator.hpp"

#include <algorithm>

#include "rules/eval/arithmetic.hpp"

namespace whowins::analysis {
namespace {

std::optional<Value> only_value(const Bounds& bounds, Type type) {
    if (!type.is_number()) return bounds.exact;
    return bounds.is_point() ? std::optional(Value(bounds.low)) : std::nullopt;
}

i64 saturated(i128 count) { return static_cast<i64>(std::clamp<i128>(count, 0, kMaxInt)); }

Bounds membership(const Bounds& collection, Type type, const Bounds& wanted) {
    bool absent =
        collection.most == 0 || wanted.high < collection.low || wanted.low > collection.high;
    if (!absent && collection.exact && type == kSet) {
        const std::span<const i64> members = collection.exact->numbers();
        absent = *std::lower_bound(members.begin(), members.end(), wanted.low) > wanted.high;
    }
    return Bounds::between(0, absent ? 0 : 1);
}

}  // namespace

Estimator::Estimator(const Program& program, const Constants& constants, Position position,
                     Meter& meter)
    : program_(program),
      position_(std::move(position)),
      evaluator_(program, constants, meter),
      locals_(program.locals),
      turn_(Bounds::between(position_.turn, position_.turn)) {
    evaluator_.look_at(position_);
    for (size_t slot = 0; slot < position_.state.size(); ++slot) {
        state_.push_back({Bounds::of(position_.state[slot], program.state[slot]), true});
    }
}

void Estimator::set_state(int slot, const Bounds& bounds) {
    while (slot >= std::ssize(state_)) {
        state_.push_back({Bounds::between(0, 0), true});
        position_.state.emplace_back();
    }
    const std::optional<Value> value =
        only_value(bounds, slot < std::ssize(program_.state) ? program_.state[slot] : kInt);
    inexact_state_ += (value ? 0 : 1) - (state_[slot].exact ? 0 : 1);
    state_[slot] = {bounds, value.has_value()};
    if (value) position_.state[slot] = *value;
}

void Estimator::set_turn(const Bounds& bounds) {
    turn_ = bounds;
    position_.turn = static_cast<int>(bounds.low);
}

void Estimator::set_local(int slot, Type type, const Bounds& bounds) {
    const std::optional<Value> value = only_value(bounds, type);
    locals_[slot] = {bounds, value.has_value()};
    if (value) evaluator_.local(slot) = *value;
}

std::optional<Bounds> Estimator::estimate(const ExprPtr& expr) {
    may_fail_ = false;
    Bounds bounds = visit(expr);
    if (may_fail_) return {};
    return bounds;
}

std::optional<bool> Estimator::decide(const ExprPtr& condition) {
    const std::optional<Bounds> bounds = estimate(condition);
    if (!bounds || !bounds->is_point()) return {};
    return bounds->low != 0;
}

std::optional<bool> Estimator::decide_all(std::span<const ExprPtr> conditions) {
    std::optional<bool> all = true;
    for (const ExprPtr& condition : conditions) {
        const std::optional<bool> one = decide(condition);
        if (one == false) return false;
        if (!one) all.reset();
    }
    return all;
}

bool Estimator::surely_holds(const ExprPtr& condition) {
    if (condition->op == Op::And)
        return surely_holds(condition->args[0]) && surely_holds(condition->args[1]);
    if (condition->op != Op::All) return decide(condition) == true;
    may_fail_ = false;
    return fold(*condition).low == 1 && !may_fail_;
}

Bounds Estimator::checked(const std::optional<Bounds>& bounds) {
    may_fail_ = may_fail_ || !bounds;
    return bounds.value_or(Bounds{});
}

bool Estimator::is_exact(const Expr& expr) const {
    return (!expr.reads_state || (inexact_state_ == 0 && turn_.is_point())) &&
           std::all_of(expr.locals.begin(), expr.locals.end(),
                       [&](int slot) { return locals_[slot].exact; });
}

Bounds Estimator::run(const ExprPtr& expr) {
    const bool keep = expr->is_fixed() && !(expr->args.empty() && expr->type.is_number());
    if (keep) {
        if (const auto kept = fixed_.find(expr); kept != fixed_.end()) return checked(kept->second);
    }
    std::optional<Bounds> bounds;
    try {
        bounds = Bounds::of(evaluator_.value(*expr), expr->type);
    } catch (const PlayError&) {
        bounds.reset();
    } catch (const LengthError&) {
        bounds.reset();
    }
    if (keep) fixed_.emplace(expr, bounds);
    return checked(bounds);
}

Bounds Estimator::visit(const ExprPtr& expr) {
    evaluator_.meter().spend();
    const Op op = expr->op;
    const std::vector<ExprPtr>& args = expr->args;
    switch (op) {
        case Op::State: return state_[expr->slot].bounds;
        case Op::Local: return locals_[expr->slot].bounds;
        case Op::Turn: return turn_;
        case Op::Omitted: return Bounds::between(1, 1);
        // The first is no value, and the second is not to be built just to be measured.
        case Op::Link:
        case Op::Subsets: return checked({});
        case Op::Range: {
            const Bounds first = visit(args[0]);
            const Bounds last = visit(args[1]);
            return {first.low,
                    std::max(first.low, last.high),
                    saturated(i128{1} + last.low - first.high),
                    saturated(i128{1} + last.high - first.low),
                    {}};
        }
        default: break;
    }
    if (is_exact(*expr)) return run(expr);
    if (op == Op::And || op == Op::Or) {
        const i64 decisive = op == Op::And ? 0 : 1;
        Bounds first = visit(args[0]);
        if (first.is_point() && first.low == decisive) return first;
        const Bounds second = visit(args[1]);
        return first.is_point() ? second : second.hull(Bounds::between(decisive, decisive));
    }
    if (op == Op::Choose) {
        const Bounds test = visit(args[0]);
        if (test.is_point()) return visit(args[test.low != 0 ? 1 : 2]);
        return visit(args[1]).hull(visit(args[2]));
    }
    if (is_fold(op)) return fold(*expr);
    if (!is_on_numbers(op) || !args[0]->type.is_number()) return on_collections(*expr);
    const Bounds a = visit(args[0]);
    return checked(bounds_of_operation(op, a, args.size() > 1 ? visit(args[1]) : a));
}

Bounds Estimator::element_of(const Bounds& collection, Type type) {
    return {collection.low, collection.high, type == kStr ? 1 : 0, type == kStr ? 1 : kMaxInt, {}};
}

Bounds Estimator::element(const Expr& expr, const Bounds& collection, const Bounds& index) {
    const Type type = expr.arg(0).type;
    const i64 least = expr.counts_from_end(1) ? -collection.fewest : 0;
    if (!type.is_tuple() && (index.low < least || index.high >= collection.fewest))
        return checked({});
    if (!collection.exact || !index.is_point()) return element_of(collection, type);
    return Bounds::of(
        collection.exact->element(index.low + (index.low < 0 ? collection.most : 0), type),
        expr.op == Op::Index ? expr.type : type.element());
}

Bounds Estimator::on_collections(const Expr& expr) {
    std::vector<Bounds> args;
    args.reserve(expr.args.size());
    for (const ExprPtr& arg : expr.args) args.push_back(visit(arg));
    if (args.empty()) return checked({});
    const Bounds& a = args.front();
    const Bounds& last = args.back();
    Bounds all = a;
    for (const Bounds& arg : args) all = all.hull(arg);
    const auto count = static_cast<i64>(args.size());
    switch (expr.op) {
        case Op::Equal:
        case Op::NotEqual:
        case Op::Less:
        case Op::LessEqual:
        case Op::Substring: return Bounds::between(0, 1);
        case Op::Contains:
            return expr.arg(1).type.is_number() ? membership(a, expr.arg(0).type, last)
                                                : Bounds::between(0, 1);
        case Op::Length:
            // Only a range can be too long to count.
            if (a.most == kMaxInt &&
                (expr.arg(0).op == Op::Range || expr.arg(0).op == Op::Reversed))
                return checked({});
            return Bounds::between(a.fewest, a.most);
        case Op::Count: return Bounds::between(0, a.most);
        case Op::Sized:
            return last.is_point() && a.fewest == last.low && a.most == last.low ? a : checked({});
        case Op::Total:
            return checked(bounds_of_operation(Op::Multiply, a, Bounds::between(a.fewest, a.most)));
        case Op::Index: return element(expr, a, last);
        case Op::Store: {
            if (expr.type == kStr) return checked({});
            const Bounds cells = element(expr, a, args[1]).hull(a).hull(last);
            return {cells.low, cells.high, a.fewest, a.most, {}};
        }
        case Op::Union:
        case Op::SymmetricDifference:
        case Op::Concat: return {all.low, all.high, 0, saturated(i128{a.most} + last.most), {}};
        case Op::Slice:
            if (last.low <= 0 && last.high >= 0) return checked({});
            for (const size_t side : {1, 2}) {
                if (args[side].low < 0 && !expr.counts_from_end(side)) return checked({});
            }
            [[fallthrough]];
        case Op::Intersection:
        case Op::Difference:
        case Op::ToSet: return {a.low, a.high, 0, a.most, {}};
        case Op::Sorted:
        case Op::Reversed:
        case Op::ToList: return {a.low, a.high, a.fewest, a.most, {}};
        case Op::ListOf: return {all.low, all.high, count, count, {}};
        case Op::SetOf: return {all.low, all.high, 1, count, {}};
        case Op::Primes: return {2, std::max<i64>(2, a.high), 0, saturated(a.high), {}};
        default: return checked({});
    }
}

// The bounds of the list of a loop's elements.
Bounds Estimator::loop(const ExprPtr& clauses) {
    if (clauses->op != Op::Each && clauses->op != Op::When) {
        const Bounds one = visit(clauses);
        return {one.low, one.high, 1, 1, {}};
    }
    const Bounds head = visit(clauses->args[0]);
    if (clauses->op == Op::When) {
        const Bounds rest = loop(clauses->args[1]);
        return {rest.low, rest.high, head.low == 1 ? rest.fewest : 0, rest.most, {}};
    }
    const Type type = clauses->arg(0).type;
    const Variable outer = locals_[clauses->slot];
    const Value outer_value = evaluator_.local(clauses->slot);
    set_local(clauses->slot, type.element(), element_of(head, type));
    const Bounds rest = loop(clauses->args[1]);
    locals_[clauses->slot] = outer;
    evaluator_.local(clauses->slot) = outer_value;
    return {rest.low,
            rest.high,
            saturated(i128{head.fewest} * rest.fewest),
            saturated(i128{head.most} * rest.most),
            {}};
}

Bounds Estimator::fold(const Expr& expr) {
    Bounds all = loop(expr.args[0]);
    const bool has_zero = all.low <= 0 && all.high >= 0;
    const bool only_zero = all.low == 0 && all.high == 0;
    switch (expr.op) {
        case Op::Collect: return all;
        case Op::Sum:
            return checked(
                bounds_of_operation(Op::Multiply, all, Bounds::between(all.fewest, all.most)));
        case Op::Xor: return checked(bounds_of_operation(Op::BitXor, all, all));
        case Op::All: return Bounds::between(has_zero ? 0 : 1, only_zero && all.fewest > 0 ? 0 : 1);
        case Op::Any:
            return Bounds::between(!has_zero && all.fewest > 0 ? 1 : 0, only_zero ? 0 : 1);
        default: break;
    }
    Bounds best = Bounds::between(all.low, all.high);
    if (all.fewest > 0) return best;
    return expr.args.size() > 1 ? best.hull(visit(expr.args[1])) : checked({});
}

}  // namespace whowins::analysis
