#include "laws/proof/tape.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>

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
    Places places;
    roots_.reserve(roots.size());
    for (const Term& root : roots) roots_.push_back(compile(root, places));
}

int Tape::compile(const Term& term, Places& places) {
    const auto [known, is_new] = places.try_emplace(term.get(), values_.size());
    const int place = known->second;
    if (!is_new) return place;
    values_.push_back(is_literal(term) ? term->number() : 0);
    if (is_fold(term->op)) {
        compile_fold(term, place, places);
    } else if (term->op == Op::Local) {
        instructions_.push_back({Op::Local, place, term->slot, 0, 0});
    } else if (term->op == Op::Index) {
        instructions_.push_back(
            {Op::Index, place, term->arg(0).slot, compile(term->args[1], places), 0});
    } else if (!term->args.empty()) {
        const auto arg = [&](size_t index) {
            return compile(term->args[std::min(index, term->args.size() - 1)], places);
        };
        instructions_.push_back({term->op, place, arg(0), arg(1), arg(2)});
    }
    return place;
}

// The first instruction of the loop only names the places of the variable, the guard and the body.
void Tape::compile_fold(const Term& fold, int place, Places& places) {
    const Expr& each = fold->arg(0);
    const Term& inner = each.args[1];
    const TermList parts = inner->op == Op::When ? inner->args : TermList{inner};
    const int variable = static_cast<int>(values_.size());
    values_.push_back(0);
    TermList own;
    for (const Term& part : subterms(parts)) {
        if (part->op == Op::Local && part->slot == each.slot) own.push_back(part);
        const bool is_number =
            part->type.is_number() && !is_of_kind(part->op, Operator::Kind::Clause);
        const auto is_outside = [&](int slot) {
            return slot != each.slot && fold->reads_local(slot);
        };
        if (is_number && std::ranges::all_of(part->locals, is_outside)) compile(part, places);
    }
    const Instruction head{fold->op, place, compile(each.arg(0).args[0], places),
                           compile(each.arg(0).args[1], places),
                           fold->args.size() > 1 ? compile(fold->args[1], places) : 0};
    const size_t at = instructions_.size();
    instructions_.insert(instructions_.end(), {head, {Op::Each, variable, -1, 0, 0}});

    Places inside = places;
    for (const Term& part : own) inside[part.get()] = variable;
    const int guard = parts.size() > 1 ? compile(parts[0], inside) : -1;
    const int body = compile(parts.back(), inside);
    instructions_[at + 1] = {Op::Each, variable, guard, body, 0};
    instructions_[at].length = static_cast<int>(instructions_.size() - at - 1);
}

i64 Tape::run_fold(const Instruction& fold, std::span<const Instruction> loop,
                   const Valuation& point) {
    const Instruction& parts = loop.front();
    const i64 last = values_[fold.b];
    const i64 count = compute(Op::Subtract, last, values_[fold.a]);
    if (count == kUnknown || count > 2 * kCellsOfList) return kUnknown;
    const Op op = fold.op == Op::Sum   ? Op::Add
                  : fold.op == Op::Xor ? Op::BitXor
                  : fold.op == Op::Max ? Op::MaxOfTwo
                                       : Op::MinOfTwo;
    std::optional<i64> result;
    for (i64 left = count; left >= 0; --left) {
        values_[parts.result] = last - left;
        execute(loop.subspan(1), point);
        const i64 guard = parts.a < 0 ? 1 : values_[parts.a];
        if (guard == kUnknown) return kUnknown;
        if (guard != 0) result = result ? compute(op, *result, values_[parts.b]) : values_[parts.b];
    }
    return result.value_or(fold.op == Op::All                         ? 1
                           : fold.op == Op::Min || fold.op == Op::Max ? values_[fold.c]
                                                                      : 0);
}

void Tape::execute(std::span<const Instruction> instructions, const Valuation& point) {
    meter_->spend(std::ssize(instructions) / 4 + 1);
    const auto read = [&](i64 slot) { return slot < std::ssize(point) ? point[slot] : 0; };
    for (size_t at = 0; at < instructions.size(); ++at) {
        const auto& [op, result, a, b, c, length] = instructions[at];
        i64& value = values_[result];
        switch (op) {
            case Op::Local: value = read(a); break;
            case Op::Index:
                value = 0 <= values_[b] && values_[b] < kCellsOfList ? read(a + 1 + values_[b])
                                                                     : kUnknown;
                break;
            case Op::And: value = connect(values_[a], values_[b], 0); break;
            case Op::Or: value = connect(values_[a], values_[b], 1); break;
            case Op::Choose:
                value = values_[a] == kUnknown ? kUnknown : values_[values_[a] != 0 ? b : c];
                break;
            case WHOWINS_FOLDS:
                value = run_fold(instructions[at], instructions.subspan(at + 1, length), point);
                at += length;
                break;
            default: value = compute(op, values_[a], values_[b]); break;
        }
    }
}

i64 Tape::run(const Valuation& point) {
    execute(instructions_, point);
    return roots_.empty() ? kUnknown : value(0);
}

}  // namespace whowins::laws
