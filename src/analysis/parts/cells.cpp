#include "analysis/parts/cells.hpp"

#include <algorithm>

#include "analysis/algebra/slices.hpp"
#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

constexpr const char* kNoCells = "a move does more than test some cells and fill some";

// The variable, or a row of it at a place that reads no state.
bool is_within(const Expr& expr, const Expr& cells) {
    return same(expr, cells) || (expr.op == Op::Index && is_within(expr.arg(0), cells) &&
                                 reads_only_lengths(expr.arg(1), cells));
}

bool is_cell(const Type& type, const Type& holder) { return type.is_number() || holder == kStr; }

// The lengths of slices, as the indices that they come to.
ExprPtr with_sizes(const ExprPtr& expr, Facts& facts) {
    const ExprPtr inner =
        transform_args(expr, [&](const ExprPtr& arg) { return with_sizes(arg, facts); });
    const bool is_size = inner->op == Op::Length && inner->arg(0).op == Op::Slice;
    const std::optional<Stretch> stretch =
        is_size ? stretch_of(inner->args[0], facts) : std::nullopt;
    return stretch ? stretch->size() : inner;
}

// A row that is put together from its own ends and a new middle of the same length.
Write spliced(const ExprPtr& next, const ExprPtr& cells, Facts& facts) {
    const std::vector<ExprPtr> pieces = operands(with_sizes(next, facts), Op::Concat);
    need(pieces.size() == 3, kNoCells);
    const std::optional<Stretch> head = stretch_of(pieces[0], facts);
    const std::optional<Stretch> tail = stretch_of(pieces[2], facts);
    const ExprPtr value = sole_element(pieces[1]);
    need(head && tail && value && same(*head->whole, *cells) && same(*tail->whole, *cells),
         kNoCells);
    const auto equal = [&](const ExprPtr& a, const ExprPtr& b) {
        return facts.proves(apply(Op::Equal, a, b));
    };
    need(equal(head->begin, make_int(0)) && equal(tail->end, length_of(cells)) &&
             equal(tail->begin, apply(Op::Add, head->end, length_of(pieces[1]))) &&
             reads_only_lengths(*head->end, *cells) && reads_only_lengths(*tail->begin, *cells),
         kNoCells);
    return {head->end, tail->begin, value};
}

// Whether `next` is `whole`, or a row of it, with nothing but writes since.
bool is_same_place(const Expr& next, const Expr& whole) {
    if (next.op == Op::Store) return is_same_place(next.arg(0), whole);
    if (next.op != Op::Index || whole.op != Op::Index) return same(next, whole);
    return same(next.arg(1), whole.arg(1)) && is_same_place(next.arg(0), whole.arg(0));
}

}  // namespace

bool reads_only_lengths(const Expr& expr, const Expr& cells) {
    if (!expr.reads_state || (expr.op == Op::Length && is_within(expr.arg(0), cells))) return true;
    return !expr.args.empty() && expr.op != Op::Call &&
           std::ranges::all_of(expr.args,
                               [&](const ExprPtr& arg) { return reads_only_lengths(*arg, cells); });
}

ExprPtr sole_element(const ExprPtr& list) {
    if (list->op == Op::Repeat) return sole_element(list->args[0]);
    const std::optional<std::vector<ExprPtr>> items = items_of(*list, kMaxLetters);
    if (!items || items->empty()) return nullptr;
    const auto is_first = [&](const ExprPtr& item) {
        return item->op == Op::Literal && same(*item, *items->front());
    };
    return is_cell(items->front()->type, list->type) && std::ranges::all_of(*items, is_first)
               ? items->front()
               : nullptr;
}

std::vector<Write> writes_in(const ExprPtr& next, const ExprPtr& cells, Facts& facts) {
    if (is_within(*next, *cells)) return {};
    if (next->op == Op::Concat) return {spliced(next, cells, facts)};
    // A row that has been written to already is read again, for another write.
    if (next->op == Op::Index) return writes_in(next->args[0], cells, facts);
    need(next->op == Op::Store && !next->counts_from_end(1) &&
             reads_only_lengths(next->arg(1), *cells),
         kNoCells);
    std::vector<Write> writes = writes_in(next->args[0], cells, facts);
    const ExprPtr& value = next->args[2];
    if (is_cell(value->type, next->type)) {
        need(value->op == Op::Literal, kNoCells);
        const bool is_row = next->type == cells->type;
        writes.push_back({is_row ? next->args[1] : nullptr,
                          is_row ? shifted(next->args[1], 1) : nullptr, value});
        return writes;
    }
    ExprPtr base = next->args[0];
    while (base->op == Op::Store) base = ExprPtr(base->args[0]);
    need(is_same_place(*value, *element_of(base, next->args[1])), kNoCells);
    for (Write& write : writes_in(value, cells, facts))
        writes.push_back({nullptr, nullptr, std::move(write.value)});
    return writes;
}

CellTest cell_test(const ExprPtr& condition, const ExprPtr& cells, Facts& facts) {
    const bool is_flag = condition->op == Op::Index || condition->op == Op::Not;
    if (is_flag) {
        const bool holds = condition->op == Op::Index;
        return cell_test(apply(Op::Equal, holds ? condition : condition->args[0], truth(holds)),
                         cells, facts);
    }
    need(condition->op == Op::Equal || condition->op == Op::NotEqual, kNoCells);
    const size_t side = condition->arg(0).reads_state ? 0 : 1;
    const ExprPtr& tested = condition->args[side];
    CellTest test{nullptr, nullptr, condition->args[1 - side], tested->op == Op::Slice,
                  condition->op == Op::Equal};
    need(!test.value->reads_state && (tested->op == Op::Index || test.is_of_slice) &&
             is_within(tested->arg(0), *cells) &&
             std::all_of(tested->args.begin() + 1, tested->args.end(),
                         [&](const ExprPtr& bound) { return reads_only_lengths(*bound, *cells); }),
         kNoCells);
    need(is_cell(tested->arg(0).type.element(), tested->arg(0).type) &&
             (test.is_equal || !test.is_of_slice),
         kNoCells);
    if (!same(tested->arg(0), *cells) || (!test.is_of_slice && tested->counts_from_end(1)))
        return test;
    if (!test.is_of_slice) {
        test.begin = tested->args[1];
        test.end = shifted(test.begin, 1);
    } else if (const std::optional<Stretch> stretch = stretch_of(tested, facts)) {
        test.begin = stretch->begin;
        test.end = stretch->end;
    }
    return test;
}

}  // namespace whowins::analysis
