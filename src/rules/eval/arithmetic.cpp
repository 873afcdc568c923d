// Each result is worked out in 128 bits, and then has to fit in 64.
#include "rules/eval/arithmetic.hpp"

#include <fmt/core.h>

#include <bit>
#include <numeric>

#include "base/number_theory.hpp"

namespace whowins {
namespace {

u64 magnitude(i64 n) { return n < 0 ? -static_cast<u64>(n) : static_cast<u64>(n); }

// Stops once the result no longer fits.
i128 power(i64 base, i64 exponent) {
    if (magnitude(base) <= 1 && exponent > 2) exponent = 2 - exponent % 2;
    i128 result = 1;
    for (; exponent > 0 && fits_int(result); --exponent) result *= base;
    return result;
}

i128 quotient(i64 a, i64 b) {
    if (b == -1) return -static_cast<i128>(a);
    return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

i128 wide_result(Op op, i64 a, i64 b) {
    const i128 wide = a;
    switch (op) {
        case Op::Negate: return -wide;
        case Op::Invert: return ~a;
        case Op::Abs: return magnitude(a);
        case Op::Isqrt: return isqrt(a);
        case Op::Popcount: return std::popcount(magnitude(a));
        case Op::BitLength: return std::bit_width(magnitude(a));
        case Op::IsPrime: return is_prime(a) ? 1 : 0;
        case Op::Add: return wide + b;
        case Op::Subtract: return wide - b;
        case Op::Multiply: return wide * b;
        case Op::Divide: return quotient(a, b);
        case Op::Modulo: return wide - quotient(a, b) * b;
        case Op::Power: return power(a, b);
        case Op::ShiftLeft: return wide * (i128{1} << std::min<i64>(b, 64));
        case Op::ShiftRight: return a >> std::min<i64>(b, 63);
        case Op::BitAnd: return a & b;
        case Op::BitOr: return a | b;
        case Op::BitXor: return a ^ b;
        default: return std::gcd(magnitude(a), magnitude(b));
    }
}

}  // namespace

i64 calculate(const Source& source, const Expr& operation, i64 a, i64 b) {
    const Op op = operation.op;
    const auto refuse = [&](const char* what, i64 number) {
        source.fail<PlayError>(operation.span, fmt::format("{} is negative: {}", what, number),
                               "rule that case out with a condition");
    };
    if (b == 0 && (op == Op::Divide || op == Op::Modulo)) {
        source.fail<PlayError>(operation.span, "division by zero",
                               "test the divisor first, as in 'd != 0 and ...'");
    }
    if (b < 0 && op == Op::Power) refuse("the exponent", b);
    if (b < 0 && (op == Op::ShiftLeft || op == Op::ShiftRight)) refuse("the shift", b);
    if (a < 0 && op == Op::Isqrt) refuse("the argument of 'isqrt'", a);
    const i128 result = wide_result(op, a, b);
    if (!fits_int(result)) {
        source.fail<PlayError>(
            operation.span,
            fmt::format(
                "overflow: the result for {} does not fit in 64 bits",
                operation.args.size() == 1 ? std::to_string(a) : fmt::format("{} and {}", a, b)),
            "keep numbers within about 9.2 * 10**18; a set can stand in for a wide bit mask");
    }
    return static_cast<i64>(result);
}

}  // namespace whowins
