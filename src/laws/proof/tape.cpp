#include "laws/proof/tape.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <numeric>
#include <unordered_map>

#include "base/number_theory.hpp"

namespace whowins {
namespace {

i64 power(i64 base, i64 exponent) {
    if (exponent < 0) return kUnknown;
    if (std::abs(base) <= 1 && exponent > 2) exponent = 2 - exponent % 2;
    i64 result = 1;
    for (; exponent > 0 && result != kUnknown; --exponent)
        result = compute(Op::Multiply, result, base);
    return result;
}

// `deciding` is the value of one side that settles the whole.
i64 connect(i64 a, i64 b, i64 deciding) {
    if (a == deciding || b == deciding) return deciding;
    return a == kUnknown ? a : b;
}

}  // namespace

i64 compute(Op op, i64 a, i64 b) {
    if (a == kUnknown || b == kUnknown) return kUnknown;
    i64 result = 0;
    const auto rounds_up = [&] { return a % b != 0 && (a < 0) != (b < 0); };
    switch (op) {
        case Op::Negate: return -a;
        case Op::Abs: return std::abs(a);
        case Op::Isqrt: return a < 0 ? kUnknown : static_cast<i64>(isqrt(a));
        case Op::Popcount: return std::popcount(static_cast<u64>(std::abs(a)));
        case Op::BitLength: return static_cast<i64>(std::bit_width(static_cast<u64>(std::abs(a))));
        case Op::IsPrime: return is_prime(a) ? 1 : 0;
        case Op::Add: return __builtin_add_overflow(a, b, &result) ? kUnknown : result;
        case Op::Subtract: return __builtin_sub_overflow(a, b, &result) ? kUnknown : result;
        case Op::Multiply: return __builtin_mul_overflow(a, b, &result) ? kUnknown : result;
        case Op::Divide: return b == 0 ? kUnknown : a / b - (rounds_up() ? 1 : 0);
        case Op::Modulo: return b == 0 ? kUnknown : a % b + (rounds_up() ? b : 0);
        case Op::Power: return power(a, b);
        case Op::BitAnd: return a & b;
        case Op::BitOr: return a | b;
        case Op::BitXor: return a ^ b;
        case Op::Gcd: return std::gcd(a, b);
        case Op::Not: return a == 0 ? 1 : 0;
        case Op::Equal: return a == b ? 1 : 0;
        case Op::NotEqual: return a != b ? 1 : 0;
        case Op::Less: return a < b ? 1 : 0;
        case Op::LessEqual: return a <= b ? 1 : 0;
        case Op::Lesser: return std::min(a, b);
        case Op::Greater: return std::max(a, b);
        default: return kUnknown;
    }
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

i64 Tape::run(const Point& point) {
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

}  // namespace whowins
