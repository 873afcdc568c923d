#include "analysis/shapes/removals.hpp"

namespace whowins::analysis {
namespace {

std::optional<MoveForm> by_value(const MoveForm& move, size_t choice, const ExprPtr& list,
                                 int spare) {
    ExprPtr index = move.choices[choice].variable;
    const Span span = index->span;
    const ExprPtr omitted = make(Op::Omitted, kInt, span);
    const ExprPtr after = make(Op::Add, kInt, span, {index, make_int(1)});
    const ExprPtr removal =
        make(Op::Concat, kIntList, span,
             {make(Op::Slice, kIntList, span, {list, omitted, index, omitted}),
              make(Op::Slice, kIntList, span, {list, after, omitted, omitted})});
    const ExprPtr element = make(Op::Index, kInt, span, {list, index});
    // From here on, the index's local holds the element.
    const ExprPtr other = make(Op::Local, kInt, span, {}, spare);
    const ExprPtr kept =
        make(Op::When, kInt, span, {make(Op::NotEqual, kBool, span, {other, index}), other});
    ExprPtr filter =
        make(Op::Collect, kIntList, span, {make(Op::Each, kInt, span, {list, kept}, spare)});

    bool fits = true;
    MoveForm changed = transform(move, [&](const ExprPtr& node) -> ExprPtr {
        if (same(*node, *removal)) return filter;
        if (same(*node, *element)) return index;
        fits = fits && !same(*node, *index);
        return nullptr;
    });
    changed.choices[choice].source = list;
    return fits ? std::optional(changed) : std::nullopt;
}

}  // namespace

std::optional<MoveForm> remove_by_value(const MoveForm& move, const ExprPtr& list, int spare) {
    const ExprPtr last =
        make(Op::Subtract, kInt, {}, {make(Op::Length, kInt, {}, {list}), make_int(1)});
    const ExprPtr indices = make(Op::Range, kIntList, {}, {make_int(0), last});
    for (size_t choice = 0; choice < move.choices.size(); ++choice) {
        if (same(*move.choices[choice].source, *indices))
            return by_value(move, choice, list, spare);
    }
    return {};
}

}  // namespace whowins::analysis
