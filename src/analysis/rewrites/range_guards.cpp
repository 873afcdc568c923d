// The guard stays in place. That no skipped choice raises an error is shown for all numbers, or
// else up to some size, and then the range is cut only while the numbers are within it.
#include <algorithm>

#include "analysis/moves/guards.hpp"
#include "analysis/rewrites/rewrites.hpp"

namespace whowins::analysis {
namespace {

// A range written out this short is quicker to walk than to cut.
constexpr i64 kShortRange = 16;
constexpr i64 kAddable = i64{1} << 60;

ExprPtr int_operation(Op op, const ExprPtr& a, const ExprPtr& b) {
    return make(op, kInt, a->span, {a, b});
}

// A bound on the choice `k` that holds wherever low <= high does; or null.
ExprPtr upper_bound(const Expr& k, const ExprPtr& low, const ExprPtr& high) {
    const auto reads = [&](const ExprPtr& expr) { return expr->reads_local(k.slot); };
    if (reads(high)) {
        if (reads(low) || high->op != Op::Subtract || reads(high->args[0])) return nullptr;
        return upper_bound(k, high->args[1], int_operation(Op::Subtract, high->args[0], low));
    }
    if (same(*low, k)) return high;
    if (low->args.size() != 2 || !reads(low)) return nullptr;
    const size_t side = reads(low->args[0]) ? 0 : 1;
    const ExprPtr& inner = low->args[side];
    const ExprPtr& other = low->args[1 - side];
    if (same(*inner, k) &&
        (low->op == Op::Multiply ? same(*other, k)
                                 : low->op == Op::Power && other->is_number(2) && side == 0)) {
        return make(Op::Isqrt, kInt, high->span, {int_operation(Op::MaxOfTwo, high, make_int(0))});
    }
    if (reads(other)) return nullptr;
    if (low->op == Op::Add) return upper_bound(k, inner, int_operation(Op::Subtract, high, other));
    if (low->op == Op::Subtract && side == 0)
        return upper_bound(k, inner, int_operation(Op::Add, high, other));
    const bool scales = low->op == Op::Multiply && other->op == Op::Literal && other->number() > 0;
    return scales ? upper_bound(k, inner, int_operation(Op::Divide, high, other)) : nullptr;
}

// Whether the range and the other variables of the expressions are all within -largest..largest.
ExprPtr all_within(const std::vector<ExprPtr>& exprs, const Choice& choice, i64 largest) {
    const auto at_most = [](const ExprPtr& a, const ExprPtr& b) {
        return make(Op::LessEqual, kBool, a->span, {a, b});
    };
    const auto within = [&](const ExprPtr& low, const ExprPtr& high) {
        return make(Op::And, kBool, low->span,
                    {at_most(make_int(-largest), low), at_most(high, make_int(largest))});
    };
    ExprPtr all = within(choice.source->args[0], choice.source->args[1]);
    std::vector<ExprPtr> seen = {choice.variable};
    for (const ExprPtr& expr : exprs) {
        transform(expr, [&](const ExprPtr& node) -> ExprPtr {
            if (!is_int_variable(*node) ||
                std::any_of(seen.begin(), seen.end(),
                            [&](const ExprPtr& known) { return same(*known, *node); })) {
                return nullptr;
            }
            all = make(Op::And, kBool, node->span, {all, within(node, node)});
            return seen.emplace_back(node);
        });
    }
    return all;
}

bool cut(const Program& program, Guard guard, Choice& choice) {
    const Expr& test = *guard.test;
    if ((test.op != Op::Less && test.op != Op::LessEqual) || !test.arg(0).type.is_number())
        return false;
    const ExprPtr bound = upper_bound(*choice.variable, test.args[0], test.args[1]);
    const ExprPtr first = choice.source->args[0];
    const ExprPtr last = choice.source->args[1];
    if (!bound || same(*bound, *last)) return false;
    guard.before.insert(guard.before.end(), {guard.test, bound});
    for (const i64 largest : {kMaxInt, kAddable, kModest}) {
        if (!cannot_fail(
                program, guard.before, [&](const Expr&) { return largest != kMaxInt; }, largest))
            continue;
        ExprPtr end = int_operation(Op::MinOfTwo, last, bound);
        if (largest != kMaxInt)
            end = make(Op::Choose, kInt, last->span,
                       {all_within(guard.before, choice, largest), end, last});
        choice.source = make(Op::Range, kIntList, choice.source->span, {first, end});
        return true;
    }
    return false;
}

bool gate(const Program& program, Guard guard, Choice& choice) {
    const ExprPtr first = choice.source->args[0];
    const ExprPtr last = choice.source->args[1];
    guard.before.push_back(guard.test);
    if (guard.test->reads_local(choice.variable->slot) || guard.test->type != kBool ||
        first->op != Op::Literal || first->number() == kMinInt ||
        !cannot_fail(program, guard.before, [](const Expr&) { return false; }, kMaxInt))
        return false;
    // The end is worked out either way, since that may raise an error.
    const ExprPtr limit = make(Op::Choose, kInt, last->span,
                               {guard.test, make_int(kMaxInt), make_int(first->number() - 1)});
    choice.source = make(Op::Range, kIntList, choice.source->span,
                         {first, int_operation(Op::MinOfTwo, last, limit)});
    return true;
}

bool is_long_range(const Expr& source) {
    return source.arg(0).op != Op::Literal || source.arg(1).op != Op::Literal ||
           i128{source.arg(1).number()} - source.arg(0).number() >= kShortRange;
}

}  // namespace

std::vector<std::string> cut_ranges(Program& program) {
    std::vector<std::string> facts = improve_ranges(program, [&](Guard guard, Choice& choice) {
        return is_long_range(*choice.source) && cut(program, std::move(guard), choice);
    });
    for (std::string& fact : facts) fact += " bounds its choice, so the range stops there";
    return facts;
}

std::vector<std::string> gate_ranges(Program& program) {
    std::vector<std::string> facts = improve_ranges(program, [&](Guard guard, Choice& choice) {
        return is_long_range(*choice.source) && gate(program, std::move(guard), choice);
    });
    for (std::string& fact : facts) fact += " does not read its choice, so it is tested first";
    return facts;
}

}  // namespace whowins::analysis
