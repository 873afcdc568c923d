// Interval analysis over unbounded integers. What collections hold has 64 bits, as in the rules.
#include "tools/emit/width.hpp"

#include <gmpxx.h>

#include <algorithm>

#include "analysis/unproved.hpp"
#include "rules/lang/limits.hpp"

namespace whowins::tools::emit {
namespace {

constexpr int kLeastUsefulBits = 30;
// Larger numbers are cut to this many bits, which is too many for any type.
constexpr int kMaxBits = 200;

mpz_class power_of_two(size_t exponent) { return mpz_class(1) << exponent; }
size_t bits_of(const mpz_class& number) { return mpz_sizeinbase(number.get_mpz_t(), 2); }

struct Interval {
    mpz_class low;
    mpz_class high;

    mpz_class size() const { return std::max<mpz_class>(abs(low), abs(high)); }
    Interval hull(const Interval& other) const {
        return {std::min(low, other.low), std::max(high, other.high)};
    }
    bool fits(size_t bits) const {
        return -power_of_two(bits - 1) <= low && high < power_of_two(bits - 1);
    }
};

Interval any_int() { return {kMinInt, kMaxInt}; }
Interval around_zero(const mpz_class& size, bool may_be_negative) {
    return {may_be_negative ? mpz_class(-size) : mpz_class(0), size};
}

Interval product(const Interval& a, const Interval& b) {
    const auto [low, high] =
        std::minmax<mpz_class>({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    return {low, high};
}

mpz_class power(const mpz_class& base, const mpz_class& exponent) {
    mpz_class result = 1;
    for (int i = 0; i < exponent && i < kMaxBits && bits_of(result) < kMaxBits; ++i) result *= base;
    return result;
}

Interval calculated(Op op, const Interval& a, const Interval& b) {
    const bool any_negative = a.low < 0 || b.low < 0;
    switch (op) {
        case Op::Negate: return {-a.high, -a.low};
        case Op::Invert: return {-a.high - 1, -a.low - 1};
        case Op::Abs: return {0, a.size()};
        case Op::Isqrt: return {0, sqrt(a.size())};
        case Op::Popcount:
        case Op::BitLength: return {0, bits_of(a.size())};
        case Op::Add: return {a.low + b.low, a.high + b.high};
        case Op::Subtract: return {a.low - b.high, a.high - b.low};
        case Op::Multiply: return product(a, b);
        case Op::Divide:
            if (b.low > 0)
                return {a.low < 0 ? a.low : mpz_class(0),
                        a.high > 0 ? mpz_class(a.high / b.low) : mpz_class(0)};
            return around_zero(a.size(), any_negative);
        case Op::Modulo: return around_zero(b.size() - 1, b.low < 0).hull({0, 0});
        case Op::Power:
            return around_zero(std::max<mpz_class>(power(a.size(), b.high), 1), a.low < 0);
        case Op::ShiftLeft: return product(a, {1, power(2, b.high)});
        case Op::ShiftRight: return a.hull({0, 0});
        case Op::Gcd: return {0, a.hull(b).size()};
        case Op::MinOfTwo: return {std::min(a.low, b.low), std::min(a.high, b.high)};
        case Op::MaxOfTwo: return {std::max(a.low, b.low), std::max(a.high, b.high)};
        case Op::BitAnd:
        case Op::BitOr:
        case Op::BitXor: {
            // The result needs no more bits than its operands.
            const Interval both = a.hull(b);
            const mpz_class reach =
                power_of_two(bits_of(std::max<mpz_class>(both.high, -both.low - 1)));
            return {any_negative ? mpz_class(-reach) : mpz_class(0), reach - 1};
        }
        default: return around_zero(power_of_two(kMaxBits), true);
    }
}

class Gauge {
public:
    Gauge(const Script& script, i64 largest_input, Facts& facts)
        : script_(script), largest_input_(largest_input), facts_(facts) {}

    // Holds every number that is worked out on the way.
    Interval reach_of(const ExprPtr& law) {
        measure(law);
        return reach_;
    }

private:
    Interval measure(const ExprPtr& expr) {
        const Interval found = estimate(expr);
        if (expr->type != kInt) return expr->type == kBool ? Interval{0, 1} : found;
        reach_ = reach_.hull(found);
        const mpz_class most = power_of_two(kMaxBits);
        return {std::max<mpz_class>(found.low, -most), std::min(found.high, most)};
    }

    Interval of_constant(const ExprPtr& constant) {
        const auto known = constants_.find(constant->slot);
        if (known != constants_.end()) return known->second;
        return constants_[constant->slot] = bounds_of(constant);
    }

    Interval bounds_of(const ExprPtr& constant) {
        for (const Setting& setting : script_.program.settings) {
            if (setting.target && setting.value && same(*setting.target, *constant))
                return measure(setting.value);
        }
        const bool has_ints =
            constant->type == kIntList || constant->type == kSet || constant->type == kBag;
        if (constant->type != kInt && !has_ints) return any_int();
        const Facts::Scope scope(facts_);
        const ExprPtr number = has_ints ? make(Op::Local, kInt, {}, {}, -1) : constant;
        if (has_ints) facts_.assume_element(number, constant);
        const std::optional<int> bits = facts_.bits_of(number);
        const i64 most =
            std::min(bits ? i64{1} << *bits : kMaxInt, has_ints ? kMaxInt : largest_input_);
        const i64 least = facts_.at_least(number, 1)   ? 1
                          : facts_.at_least(number, 0) ? 0
                          : most == kMaxInt            ? kMinInt
                                                       : -most;
        return {least, most};
    }

    // Of a collection, the interval of its elements.
    Interval estimate(const ExprPtr& expr) {
        const Op op = expr->op;
        if (op == Op::Constant) return of_constant(expr);
        if (op == Op::Each) {
            locals_[expr->slot] = measure(expr->args[0]);
            return measure(expr->args[1]);
        }
        std::vector<Interval> args;
        args.reserve(expr->args.size());
        for (const ExprPtr& arg : expr->args) args.push_back(measure(arg));
        switch (op) {
            case Op::Literal:
                if (expr->type == kIntList && expr->value.size() > 0) {
                    const auto [least, most] = std::ranges::minmax(expr->value.numbers());
                    return {least, most};
                }
                return expr->type.is_number() ? Interval{expr->number(), expr->number()}
                                              : any_int();
            case Op::Local: return locals_.try_emplace(expr->slot, any_int()).first->second;
            case Op::Call: return call(script_.program.functions[expr->slot], args);
            case Op::Choose: return args[1].hull(args[2]);
            case Op::When: return args[1];
            case Op::Range:
            case Op::Stride: return args[0].hull(args[1]);
            case Op::Index:
            case Op::Slice:
            case Op::Sorted:
            case Op::Reversed:
            case Op::ToList:
            case Op::ToSet:
            case Op::Collect: return args[0];
            case Op::Length:
            case Op::Count: return {0, kMaxLength};
            case Op::Total:
            case Op::Sum: return product(args[0], {0, kMaxLength});
            case Op::Xor: return calculated(Op::BitXor, args[0], args[0]);
            case Op::Min:
            case Op::Max: return args[0].hull(args.back());
            default: break;
        }
        return is_on_numbers(op) && expr->type == kInt ? calculated(op, args[0], args.back())
                                                       : any_int();
    }

    Interval call(const Function& function, const std::vector<Interval>& args) {
        if (!function.body) return any_int();
        for (size_t i = 0; i < args.size(); ++i) locals_[function.arguments[i]->slot] = args[i];
        return measure(function.body);
    }

    const Script& script_;
    i64 largest_input_;
    Facts& facts_;
    std::map<int, Interval> locals_;
    std::map<int, Interval> constants_;
    Interval reach_{0, 0};
};

}  // namespace

Width width_of(const Script& script, const ExprPtr& law, i64& effort) {
    Facts facts = script.facts(effort);
    const Interval reach = Gauge(script, kMaxInt, facts).reach_of(law);
    if (reach.fits(128)) return {!reach.fits(64), {}};
    for (int bits = 62; bits >= kLeastUsefulBits; --bits) {
        if (Gauge(script, i64{1} << bits, facts).reach_of(law).fits(128))
            return {true, i64{1} << bits};
    }
    throw Unproved{"its arithmetic may pass 128 bits; Python has room for it"};
}

}  // namespace whowins::tools::emit
