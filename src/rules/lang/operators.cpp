#include "rules/lang/operators.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "base/number_theory.hpp"

namespace whowins::rules {
namespace {

u64 magnitude(i64 n) { return n < 0 ? -static_cast<u64>(n) : static_cast<u64>(n); }

// It stops once the result no longer fits in 64 bits.
i128 power(i64 base, i64 exponent) {
    if (magnitude(base) <= 1 && exponent > 2) exponent = 2 - exponent % 2;
    i128 result = 1;
    for (; exponent > 0 && fits_int(result); --exponent) result *= base;
    return result;
}

// This is floor_div with a division of 64 bits, since the interpreter calls it for each // and %.
i128 quotient(i64 a, i64 b) {
    if (b == -1) return -static_cast<i128>(a);
    return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

#define GIVES(value) []([[maybe_unused]] i64 a, [[maybe_unused]] i64 b) -> i128 { return value; }

constexpr Operator row_of(Op op) {
    using enum Operator::Kind;
    using enum Operator::Domain;
    using B = Binding;
    // clang-format off
    switch (op) {
        case Op::Literal: case Op::Omitted: return {Leaf};
        case Op::Constant: case Op::State: case Op::Turn: case Op::Local: return {Variable};
        case Op::Call: return {Call};

        case Op::Negate: return {Arithmetic, "-", B::Negation, GIVES(-i128{a})};
        case Op::Invert: return {Arithmetic, "~", B::Negation, GIVES(~a)};
        case Op::Abs: return {Arithmetic, "abs", B::Atom, GIVES(magnitude(a))};
        case Op::Isqrt:
            return {Arithmetic, "isqrt", B::Atom, GIVES(isqrt(a)), NotNegative,
                    "the argument of 'isqrt'"};
        case Op::Popcount:
            return {Arithmetic, "popcount", B::Atom, GIVES(std::popcount(magnitude(a)))};
        case Op::BitLength:
            return {Arithmetic, "bit_length", B::Atom, GIVES(std::bit_width(magnitude(a)))};
        case Op::IsPrime: return {Arithmetic, "is_prime", B::Atom, GIVES(is_prime(a))};
        case Op::Add: return {Arithmetic, "+", B::Addition, GIVES(i128{a} + b)};
        case Op::Subtract: return {Arithmetic, "-", B::Addition, GIVES(i128{a} - b)};
        case Op::Multiply: return {Arithmetic, "*", B::Multiplication, GIVES(i128{a} * b)};
        case Op::Divide: return {Arithmetic, "//", B::Multiplication, quotient, NotZero};
        case Op::Modulo:
            return {Arithmetic, "%", B::Multiplication, GIVES(a - quotient(a, b) * b), NotZero};
        case Op::Power: return {Arithmetic, "**", B::Exponent, power, NotNegative, "the exponent"};
        case Op::ShiftLeft:
            return {Arithmetic, "<<", B::Shifting, GIVES(a * (i128{1} << std::min<i64>(b, 64))),
                    NotNegative, "the shift"};
        case Op::ShiftRight:
            return {Arithmetic, ">>", B::Shifting, GIVES(a >> std::min<i64>(b, 63)), NotNegative,
                    "the shift"};
        case Op::BitAnd: return {Arithmetic, "&", B::BitsAnd, GIVES(a & b)};
        case Op::BitOr: return {Arithmetic, "|", B::BitsOr, GIVES(a | b)};
        case Op::BitXor: return {Arithmetic, "^", B::BitsXor, GIVES(a ^ b)};
        case Op::Gcd:
            return {Arithmetic, "gcd", B::Atom, GIVES(std::gcd(magnitude(a), magnitude(b)))};

        case Op::Not: return {Logic, "not ", B::Denial, GIVES(a == 0)};
        case Op::And: return {Logic, "and", B::Both};
        case Op::Or: return {Logic, "or", B::Either};
        case Op::Choose: return {Logic, "if", B::Conditional};
        case Op::Equal: return {Comparison, "==", B::Comparison, GIVES(a == b)};
        case Op::NotEqual: return {Comparison, "!=", B::Comparison, GIVES(a != b)};
        case Op::Less: return {Comparison, "<", B::Comparison, GIVES(a < b)};
        case Op::LessEqual: return {Comparison, "<=", B::Comparison, GIVES(a <= b)};
        case Op::MinOfTwo: return {Extreme, "min", B::Atom, GIVES(std::min(a, b))};
        case Op::MaxOfTwo: return {Extreme, "max", B::Atom, GIVES(std::max(a, b))};

        case Op::Union: return {SetAlgebra, "|", B::BitsOr};
        case Op::Intersection: return {SetAlgebra, "&", B::BitsAnd};
        case Op::Difference: return {SetAlgebra, "-", B::Addition};
        case Op::SymmetricDifference: return {SetAlgebra, "^", B::BitsXor};
        case Op::Length: return {Lookup, "len"};
        case Op::Contains: case Op::Substring: return {Lookup, "in", B::Comparison};
        case Op::Count: return {Lookup, "count"};
        case Op::Total: return {Lookup, "sum"};
        case Op::Index: return {Lookup};
        case Op::Slice: case Op::ListOf: case Op::SetOf: return {Splice};
        case Op::Concat: return {Splice, "+", B::Addition};
        case Op::Repeat: return {Splice, "*", B::Multiplication};
        case Op::Sorted: return {Reordering, "sorted"};
        case Op::Reversed: return {Reordering, "reversed"};
        case Op::ToList: return {Reordering, "list"};
        case Op::ToSet: return {Reordering, "set"};
        case Op::Range: return {Progression, "..", B::Interval};
        case Op::Stride: return {Progression, "range"};
        case Op::Divisors: return {NumberList, "divisors"};
        case Op::Primes: return {NumberList, "primes"};
        case Op::Digits: return {NumberList, "digits"};
        case Op::Ord: return {Conversion, "ord"};
        case Op::Chr: return {Conversion, "chr"};
        case Op::ParseInt: return {Conversion, "int"};
        case Op::ShowInt: return {Conversion, "str"};

        case Op::Sum: return {Fold, "sum"};
        case Op::Xor: return {Fold, "xor"};
        case Op::Any: return {Fold, "any"};
        case Op::All: return {Fold, "all"};
        case Op::Min: return {Fold, "min"};
        case Op::Max: return {Fold, "max"};
        case Op::Collect: return {Fold};
        case Op::Each: case Op::When: return {Clause};

        case Op::Subsets: return {Other, "subsets"};
        case Op::Reachable: return {Graph, "reachable"};
        case Op::Components: return {Graph, "components"};
        case Op::Link: return {Clause, "linked"};
        case Op::Store: return {Other, "replaced"};
        case Op::Sized: case Op::Once: return {Other};
        case Op::DivisorWalk: case Op::MultipleWalk: return {Walk, "..", B::Interval};
    }
    // clang-format on
    return {};
}

#undef GIVES

constexpr auto kRows = [] {
    std::array<Operator, 1 << 8> rows;
    for (size_t op = 0; op < rows.size(); ++op) rows[op] = row_of(static_cast<Op>(op));
    return rows;
}();

}  // namespace

const Operator& operator_of(Op op) { return kRows[static_cast<u8>(op)]; }

}  // namespace whowins::rules
