#include "analysis/algebra/slices.hpp"

namespace whowins::analysis {
namespace {

// Where in the whole a bound of a slice of `outer` falls; or null.
ExprPtr located(const Expr& slice, size_t side, const Stretch& outer, Facts& facts) {
    const ExprPtr& bound = slice.args[side];
    if (bound->type != kInt) return nullptr;
    if (facts.at_least(bound, 0))
        return extreme(Op::MinOfTwo, tidied(apply(Op::Add, outer.begin, bound)), outer.end, facts);
    if (slice.counts_from_end(side) && facts.at_most(bound, make_int(-1)))
        return extreme(Op::MaxOfTwo, tidied(apply(Op::Add, outer.end, bound)), outer.begin, facts);
    return nullptr;
}

}  // namespace

ExprPtr Stretch::slice() const {
    const ExprPtr omitted = make(Op::Omitted, kInt, {});
    return make(Op::Slice, whole->type, {}, {whole, begin, end, omitted}, kAnyBounds);
}

std::optional<Stretch> stretch_of(const ExprPtr& sequence, Facts& facts) {
    if (is_variable(*sequence)) return Stretch{sequence, make_int(0), length_of(sequence)};
    const std::vector<ExprPtr>& args = sequence->args;
    if (sequence->op != Op::Slice || args[3]->op != Op::Omitted) return {};
    const std::optional<Stretch> outer = stretch_of(args[0], facts);
    if (!outer) return {};
    const ExprPtr begin =
        args[1]->op == Op::Omitted ? outer->begin : located(*sequence, 1, *outer, facts);
    const ExprPtr end =
        args[2]->op == Op::Omitted ? outer->end : located(*sequence, 2, *outer, facts);
    if (!begin || !end) return {};
    return Stretch{outer->whole, begin, extreme(Op::MaxOfTwo, end, begin, facts)};
}

ExprPtr extreme(Op op, const ExprPtr& a, const ExprPtr& b, Facts& facts) {
    if (a->type == kInt && b->type == kInt) {
        const bool is_least = op == Op::MinOfTwo;
        if (is_least ? facts.at_most(a, b) : facts.at_most(b, a)) return a;
        if (is_least ? facts.at_most(b, a) : facts.at_most(a, b)) return b;
    }
    return apply(op, a, b);
}

}  // namespace whowins::analysis
