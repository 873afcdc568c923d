#include "laws/proof/tape.hpp"

#include <algorithm>
#include <cstdlib>
#include <unordered_map>

namespace whowins::laws {
namespace {

// `deciding` is the value of one side that settles the whole.
i64 connect(i64 a, i64 b, i64 deciding) {
    if (a == deciding || b == deciding) return deciding;
    return a == kUnknown ? a : b;
}

}  // namespace

i64 compute(Op op, i64 a, i64 b) {
    if (a == kUnknown || b == kUnknown) return kUnknown;
    return result_of(operator_of(op), a, b).value_or(kUnknown);
}

Tape::Tape(const TermList& roots, Meter& meter) : meter_(&meter) {
    std::unordered_map<const Expr*, int> places;
    for (const Term& term : subterms(roots)) {
        const int place = static_cast<int>(values_.size());
        places[term.get()] = place;
        values_.push_back(is_literal(term) ? term->number() : 0);
        if (term->op == Op::Local) instructions_.push_back({Op::Local, place, term->slot, 0, 0});
        if (term->args.empty()) continue;
        const auto arg = [&](size_t index) {
            return places.at(term->args[std::min(index, term->args.size() - 1)].get());
        };
        instructions_.push_back({term->op, place, arg(0), arg(1), arg(2)});
    }
    for (const Term& root : roots) roots_.push_back(places.at(root.get()));
}

i64 Tape::run(const Valuation& point) {
    meter_->spend(std::ssize(instructions_) / 4 + 1);
    for (const auto& [op, result, a, b, c] : instructions_) {
        i64& value = values_[result];
        switch (op) {
            case Op::Local: value = a < std::ssize(point) ? point[a] : 0; break;
            case Op::And: value = connect(values_[a], values_[b], 0); break;
            case Op::Or: value = connect(values_[a], values_[b], 1); break;
            case Op::Choose:
                value = values_[a] == kUnknown ? kUnknown : values_[values_[a] != 0 ? b : c];
                break;
            default: value = compute(op, values_[a], values_[b]); break;
        }
    }
    return roots_.empty() ? kUnknown : value(0);
}

}  // namespace whowins::laws
