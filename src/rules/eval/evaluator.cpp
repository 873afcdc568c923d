#include "rules/eval/evaluator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "rules/eval/arithmetic.hpp"
#include "rules/eval/loop_limit.hpp"
#include "rules/eval/ordering.hpp"
#include "rules/lang/limits.hpp"

namespace whowins::rules {

Evaluator::Evaluator(const Program& program, const Constants& constants, Meter& meter,
                     bool prefix_sums)
    : program_(program),
      constants_(constants),
      meter_(meter),
      collections_(*program.source, meter),
      locals_(program.locals),
      onces_(program.onces) {
    if (prefix_sums) prefix_sums_.emplace();
}

void Evaluator::forget() {
    onces_.assign(onces_.size(), std::nullopt);
    if (prefix_sums_) prefix_sums_.emplace();
}

const Value* Evaluator::stored(const Expr& expr) {
    switch (expr.op) {
        case Op::Literal: return &expr.value;
        case Op::Constant: return &constants_[expr.slot];
        case Op::State: return &position_->state[expr.slot];
        case Op::Local: return &locals_[expr.slot];
        case Op::Once: {
            std::optional<Value>& kept = onces_[expr.slot];
            if (!kept) kept = value(expr.arg(0));
            return &*kept;
        }
        default: return nullptr;
    }
}

const Value& Evaluator::peek(const Expr& expr, Value& scratch) {
    if (const Value* found = stored(expr)) return *found;
    return scratch = value(expr);
}

i64 Evaluator::number(const Expr& expr) {
    switch (expr.op) {
        case Op::Literal: return expr.number();
        case Op::Constant: return constants_[expr.slot].number();
        case Op::State: return position_->state[expr.slot].number();
        case Op::Local: return locals_[expr.slot].number();
        case Op::Once: return stored(expr)->number();
        case Op::Turn: return position_->turn;
        case Op::Not: return holds(expr.arg(0)) ? 0 : 1;
        case Op::And: return holds(expr.arg(0)) ? number(expr.arg(1)) : 0;
        case Op::Or: return holds(expr.arg(0)) ? 1 : number(expr.arg(1));
        case Op::Choose: return number(expr.arg(holds(expr.arg(0)) ? 1 : 2));
        case Op::Call: return call(expr).number();
        case Op::Equal:
        case Op::NotEqual:
        case Op::Less:
        case Op::LessEqual: return compare(expr);
        case Op::Length:
        case Op::Contains:
        case Op::Substring:
        case Op::Count:
        case Op::Total: return measure(expr);
        case Op::Sum:
        case Op::Xor:
        case Op::Any:
        case Op::All: return fold(expr);
        case Op::Index: return element(expr).number();
        case Op::Ord:
        case Op::ParseInt: return collections_.unary(expr, value(expr.arg(0))).number();
        case Op::MinOfTwo:
        case Op::MaxOfTwo:
        case Op::Min:
        case Op::Max: return extreme(expr).number();
        default: {
            const i64 a = number(expr.arg(0));
            return calculate(*program_.source, expr, a,
                             expr.args.size() > 1 ? number(expr.arg(1)) : 0);
        }
    }
}

Value Evaluator::value(const Expr& expr) {
    if (expr.type.is_number()) return Value(number(expr));
    if (const Value* found = stored(expr)) return *found;
    if (const auto numbers = progression(expr)) return collections_.list_of(expr, *numbers);
    switch (expr.op) {
        case Op::Choose: return value(expr.arg(holds(expr.arg(0)) ? 1 : 2));
        case Op::Call: return call(expr);
        case Op::Sized: return sized(expr);
        case Op::Reachable:
        case Op::Components: return connect(expr);
        case Op::Index: return element(expr);
        case Op::Slice: return slice(expr);
        case Op::Store: {
            Value list = value(expr.arg(0));
            const i64 index = number(expr.arg(1));
            Value element = value(expr.arg(2));
            collections_.store(expr.span, list, expr.type,
                               collections_.locate(expr.span, list, index, expr.counts_from_end(1)),
                               std::move(element));
            return list;
        }
        case Op::MinOfTwo:
        case Op::MaxOfTwo:
        case Op::Min:
        case Op::Max: return extreme(expr);
        case Op::ListOf:
        case Op::SetOf:
        case Op::Subsets:
        case Op::Collect: return gather(expr);
        default: {
            Value first;
            Value second;
            const Value& a = peek(expr.arg(0), first);
            if (expr.args.size() == 1) return collections_.unary(expr, a);
            return collections_.binary(expr, a, peek(expr.arg(1), second));
        }
    }
}

// All arguments are worked out first, since one of them may call the same def.
void Evaluator::pass_arguments(const Expr& call) {
    meter_.spend();
    for (const ExprPtr& argument : call.args) arguments_.push_back(value(*argument));
    const std::vector<ExprPtr>& locals = program_.functions[call.slot].arguments;
    for (size_t i = locals.size(); i > 0; --i, arguments_.pop_back()) {
        locals_[locals[i - 1]->slot] = std::move(arguments_.back());
    }
}

i64 Evaluator::compare(const Expr& expr) {
    const auto decide = [&](std::strong_ordering order) {
        const Op op = expr.op;
        return (op == Op::Equal      ? order == 0
                : op == Op::NotEqual ? order != 0
                : op == Op::Less     ? order < 0
                                     : order <= 0)
                   ? 1
                   : 0;
    };
    if (expr.arg(0).type.is_number()) {
        const i64 a = number(expr.arg(0));
        return decide(a <=> number(expr.arg(1)));
    }
    Value first;
    Value second;
    const Value& a = peek(expr.arg(0), first);
    const Value& b = peek(expr.arg(1), second);
    if (expr.arg(0).type != kSet || expr.op == Op::Equal || expr.op == Op::NotEqual)
        return decide(order_of(a, b, meter_));
    meter_.spend(b.size());
    const bool inside = std::includes(b.numbers().begin(), b.numbers().end(), a.numbers().begin(),
                                      a.numbers().end());
    return inside ? decide(a.size() <=> b.size()) : 0;
}

i128 Evaluator::total(std::span<const i64> numbers) {
    if (prefix_sums_ && std::ssize(numbers) >= PrefixSums::kLongSlice) {
        if (const auto sum = prefix_sums_->sum(numbers, constants_, meter_)) return *sum;
    }
    meter_.spend(std::ssize(numbers));
    return std::accumulate(numbers.begin(), numbers.end(), i128{0});
}

i64 Evaluator::narrow(const Expr& at, i128 wide) const {
    if (!fits_int(wide)) {
        program_.source->fail<PlayError>(at.span, "overflow: the result does not fit in 64 bits",
                                         "keep numbers within about 9.2 * 10**18");
    }
    return static_cast<i64>(wide);
}

i64 Evaluator::measure(const Expr& expr) {
    if (const auto numbers = progression(expr.arg(0))) {
        if (expr.op == Op::Length) return narrow(expr, numbers->count);
        if (expr.op != Op::Total) return numbers->contains(number(expr.arg(1))) ? 1 : 0;
    }
    Value first;
    Value second;
    const Value& collection = peek(expr.arg(0), first);
    if (expr.op == Op::Length) return collection.size();
    if (expr.op == Op::Total) return narrow(expr, total(collection.numbers()));
    return collections_.search(expr, collection, peek(expr.arg(1), second));
}

Value Evaluator::element(const Expr& expr) {
    Value scratch;
    const Value& collection = peek(expr.arg(0), scratch);
    return collection.element(
        collections_.locate(expr.span, collection, number(expr.arg(1)), expr.counts_from_end(1)),
        expr.arg(0).type);
}

Value Evaluator::slice(const Expr& expr) {
    Value scratch;
    const Value& collection = peek(expr.arg(0), scratch);
    const auto bound = [&](size_t index) -> std::optional<i64> {
        if (expr.arg(index).op == Op::Omitted) return {};
        return number(expr.arg(index));
    };
    const std::optional<i64> begin = bound(1);
    const std::optional<i64> end = bound(2);
    return collections_.slice(expr, collection, begin, end, bound(3).value_or(1));
}

Value Evaluator::sized(const Expr& expr) {
    Value collection = value(expr.arg(0));
    const i64 wanted = number(expr.arg(1));
    if (collection.size() != wanted) {
        program_.source->fail<PlayError>(
            expr.span,
            fmt::format("cannot put {} into {}", counted(collection.size(), "value"),
                        counted(wanted, "place")),
            "test the length first, or give it one value for each place");
    }
    return collection;
}

Value Evaluator::gather(const Expr& expr) {
    Collections::Builder elements(collections_, expr);
    const auto add = [&](const Value& element) {
        elements.add(element);
        return true;
    };
    if (expr.op == Op::Collect) {
        foresee_loop(*this, expr);
        loop(expr.arg(0), add);
    } else if (expr.op == Op::Subsets) {
        walk_subsets(expr, kMaxLength, add);
    } else {
        for (const ExprPtr& element : expr.args) elements.add(value(*element));
    }
    return elements.finish();
}

i64 Evaluator::fold(const Expr& expr) {
    if (expr.op == Op::Any || expr.op == Op::All) {
        const bool is_all = expr.op == Op::All;
        return loop(expr.arg(0), [&](const Value& x) { return (x.number() != 0) == is_all; }) ==
                       is_all
                   ? 1
                   : 0;
    }
    foresee_loop(*this, expr);
    i128 result = 0;
    loop(expr.arg(0), [&](const Value& x) {
        result = expr.op == Op::Sum ? result + x.number() : result ^ x.number();
        return true;
    });
    return narrow(expr, result);
}

Value Evaluator::extreme(const Expr& expr) {
    const bool least = expr.op == Op::MinOfTwo || expr.op == Op::Min;
    std::optional<Value> best;
    const auto offer = [&](const Value& x) {
        if (!best || order_of(least ? x : *best, least ? *best : x, meter_) < 0) best = x;
        return true;
    };
    if (expr.op == Op::MinOfTwo || expr.op == Op::MaxOfTwo) {
        for (const ExprPtr& arg : expr.args) offer(value(*arg));
    } else {
        foresee_loop(*this, expr);
        loop(expr.arg(0), offer);
    }
    if (best) return *best;
    if (expr.args.size() > 1) return value(expr.arg(1));
    program_.source->fail<PlayError>(
        expr.span, fmt::format("'{}' of nothing has no value", least ? "min" : "max"),
        "test for an empty collection first, or add 'default=0'");
}

std::optional<Progression> Evaluator::progression(const Expr& expr) {
    if (expr.op == Op::Reversed) {
        const std::optional<Progression> forward =
            expr.arg(0).op == Op::Range ? progression(expr.arg(0)) : std::nullopt;
        if (!forward || forward->count == 0) return forward;
        return Progression{forward->at(forward->count - 1), -1, forward->count};
    }
    if (expr.op != Op::Range && expr.op != Op::Stride && expr.op != Op::MultipleWalk) return {};
    const i64 first = number(expr.arg(0));
    const i64 second = number(expr.arg(1));
    if (expr.op == Op::Range) return Progression::until(first, static_cast<i128>(second) + 1, 1);
    const i64 third = number(expr.arg(2));
    if (expr.op == Op::MultipleWalk) return multiple_walk(first, second, third, expr.number());
    if (third == 0)
        program_.source->fail<PlayError>(expr.span, "the step of a range is zero",
                                         "use another step");
    return Progression::until(first, second, third);
}

bool Evaluator::walk_numbers(const Progression& numbers, Visit visit) {
    for (i128 i = 0; i < numbers.count; ++i) {
        meter_.spend();
        if (!visit(Value(numbers.at(i)))) return false;
    }
    return true;
}

bool Evaluator::walk_divisors(const Expr& source, Visit visit) {
    const i64 first = number(source.arg(0));
    const i64 last = number(source.arg(1));
    const auto found = divisors_.walk(first, last, number(source.arg(2)), number(source.arg(3)),
                                      source.number(), meter_);
    if (!found)
        return walk_numbers(Progression::until(first, static_cast<i128>(last) + 1, 1), visit);
    const std::vector<i64> kept(found->begin(), found->end());
    meter_.spend(std::ssize(kept));
    return std::all_of(kept.begin(), kept.end(), [&](i64 k) { return visit(Value(k)); });
}

bool Evaluator::walk(const Expr& source, Visit visit) {
    if (source.op == Op::DivisorWalk) return walk_divisors(source, visit);
    if (source.op == Op::Subsets) return walk_subsets(source, kMaxSubsets, visit);
    if (source.op == Op::ListOf && source.args.size() == 1) return visit(value(source.arg(0)));
    if (const auto numbers = progression(source)) return walk_numbers(*numbers, visit);
    const Value collection = value(source);
    for (i64 i = 0; i < collection.size(); ++i) {
        meter_.spend();
        if (!visit(collection.element(i, source.type))) return false;
    }
    return true;
}

bool Evaluator::loop(const Expr& clauses, Visit visit) {
    if (clauses.op == Op::When) return !holds(clauses.arg(0)) || loop(clauses.arg(1), visit);
    if (clauses.op != Op::Each) return visit(value(clauses));
    // Where analysis has written a def out in place, a loop can lie inside a copy of itself.
    Value outer = locals_[clauses.slot];
    const LoopLimit limit(*this, clauses.span);
    const bool finished = walk(clauses.arg(0), [&](const Value& element) {
        limit.check();
        locals_[clauses.slot] = element;
        return loop(clauses.arg(1), visit);
    });
    locals_[clauses.slot] = std::move(outer);
    return finished;
}

}  // namespace whowins::rules
