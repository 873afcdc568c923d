// The table of operators: what kind each is, how it is written, when it fails, and what it gives.
#pragma once

#include <optional>
#include <string_view>

#include "base/integers.hpp"

namespace whowins::rules {

// The order means nothing. Code that needs a group of operators asks for their Kind.
// clang-format off
enum class Op : u8 {
    Literal,
    Omitted,  // A bound of a slice that was left out.

    // Variables and defs, by `slot`.
    Constant, State, Turn, Local, Call,

    // On numbers.
    Negate, Invert, Abs, Isqrt, Popcount, BitLength, IsPrime,
    Add, Subtract, Multiply, Divide, Modulo, Power, ShiftLeft, ShiftRight,
    BitAnd, BitOr, BitXor, Gcd,
    // And, Or and Choose (condition, then, else) evaluate no more than they need.
    Not, And, Or, Choose,
    // On two values of one type. Sets are ordered by inclusion.
    Equal, NotEqual, Less, LessEqual, MinOfTwo, MaxOfTwo,
    // On two sets, or on two bags, where they work on how often each member occurs.
    Union, Intersection, Difference, SymmetricDifference,

    // On collections. The collection comes first. For the `slot` of Index, Slice and Store, see
    // Expr::counts_from_end().
    Length, Contains, Substring, Count, Total, Index, Slice, Concat, Repeat,
    Sorted, Reversed, ToList, ToSet,
    // Sorted and ListOf also make bags, and ListOf tuples, which only Index and comparisons read.
    // Makers of collections. Range includes both ends; Stride is Python's range(a, b, step).
    ListOf, SetOf, Range, Stride, Divisors, Primes, Digits,
    // Between strs and numbers: ord, chr, int and str.
    Ord, Chr, ParseInt, ShowInt,

    // Folds. The first argument is a loop; Min and Max may have a default as the second.
    Sum, Xor, Any, All, Min, Max, Collect,
    // A loop is Each(source, loop), which binds the local `slot`; When(condition, loop); or an
    // element.
    Each, When,

    // Sized(list, n): the list or str, and an error unless it has n elements.
    Sized,
    // Subsets(xs) or Subsets(xs, size): the list of those of a list, a str, a set or a bag, each of
    // that type, by size and then by their places in xs. Those of a bag are all different.
    Subsets,
    // Reachable(starts, cells, links) is a set, and Components(cells, links) a list of sets. The
    // links are a list with the neighbours of each cell, or Link(test): cell u leads to v if the
    // test holds with u in the local `slot` and v in `slot + 1`.
    Reachable, Components, Link,

    // The rest is made by analysis alone.
    // Store(list, index, element): the list with that element replaced.
    Store,
    // Once(e): e, which reads no state and no local, kept under `slot` after its first use.
    Once,
    // Sources of a move's choice. Each walks first..last in order but may skip numbers:
    // DivisorWalk(first, last, x, origin) those k where k - origin is not 0 and does not divide x;
    // MultipleWalk(first, last, x) those that x does not divide, unless x is 0.
    // Neither skips any if an argument's size is above the node's `value`.
    DivisorWalk, MultipleWalk,
};

// A switch that has to know every operator has no default, so the compiler refuses it when one is
// missing. These lists of cases name the operators that it leaves to other code.
#define WHOWINS_LEAVES \
    Op::Literal: case Op::Omitted: case Op::Constant: case Op::State: case Op::Turn: case Op::Local
#define WHOWINS_FOLDS \
    Op::Sum: case Op::Xor: case Op::Any: case Op::All: case Op::Min: case Op::Max: case Op::Collect
#define WHOWINS_CLAUSES Op::Each: case Op::When: case Op::Link
#define WHOWINS_ON_NUMBERS                                                                        \
    Op::Negate: case Op::Invert: case Op::Abs: case Op::Isqrt: case Op::Popcount:                 \
    case Op::BitLength: case Op::IsPrime: case Op::Add: case Op::Subtract: case Op::Multiply:     \
    case Op::Divide: case Op::Modulo: case Op::Power: case Op::ShiftLeft: case Op::ShiftRight:    \
    case Op::BitAnd: case Op::BitOr: case Op::BitXor: case Op::Gcd: case Op::Not: case Op::And:   \
    case Op::Or: case Op::Choose: case Op::Equal: case Op::NotEqual: case Op::Less:               \
    case Op::LessEqual: case Op::MinOfTwo: case Op::MaxOfTwo
#define WHOWINS_NOT_ON_NUMBERS                                                                    \
    WHOWINS_LEAVES: case WHOWINS_FOLDS: case WHOWINS_CLAUSES: case Op::Call: case Op::Union:      \
    case Op::Intersection: case Op::Difference: case Op::SymmetricDifference: case Op::Length:    \
    case Op::Contains: case Op::Substring: case Op::Count: case Op::Total: case Op::Index:        \
    case Op::Slice: case Op::Concat: case Op::Repeat: case Op::Sorted: case Op::Reversed:         \
    case Op::ToList: case Op::ToSet: case Op::ListOf: case Op::SetOf: case Op::Range:             \
    case Op::Stride: case Op::Divisors: case Op::Primes: case Op::Digits: case Op::Sized:         \
    case Op::Subsets: case Op::Reachable: case Op::Components: case Op::Store: case Op::Once:     \
    case Op::DivisorWalk: case Op::MultipleWalk: case Op::Ord: case Op::Chr: case Op::ParseInt:   \
    case Op::ShowInt

// How tightly a form binds, loosest first. An operator that binds as an Atom is written as a call.
enum class Binding : u8 {
    Conditional, Either, Both, Denial, Comparison, Interval, BitsOr, BitsXor, BitsAnd, Shifting,
    Addition, Multiplication, Negation, Exponent, Atom,
};
// clang-format on

struct Operator {
    enum class Kind : u8 {
        Leaf,
        Variable,
        Call,
        Arithmetic,
        Logic,
        Comparison,
        Extreme,
        SetAlgebra,
        Lookup,      // It reads a number, or an element, from a collection.
        Splice,      // It builds a list from parts of others, or from its elements.
        Reordering,  // It gives the same elements, in another order or type.
        Progression,
        NumberList,  // It lists numbers that belong to one number.
        Conversion,  // It turns a str into a number, or back.
        Fold,
        Clause,  // It has no value apart from the loop or the search that it is part of.
        Graph,
        Walk,
        Other,
    };
    // What the last operand has to be, or the operation is an error.
    enum class Domain : u8 { Any, NotZero, NotNegative };

    Kind kind = Kind::Other;
    std::string_view spelling = {};
    Binding binding = Binding::Atom;
    // For an operator that reads all its operands as numbers. One with one operand gets it twice.
    // The result is exact if it fits in 64 bits.
    i128 (*result)(i64, i64) = nullptr;
    Domain domain = Domain::Any;
    std::string_view last_operand = {};  // What errors call it.

    bool accepts(i64 last) const {
        return domain == Domain::Any || (domain == Domain::NotZero ? last != 0 : last >= 0);
    }
};

const Operator& operator_of(Op op);

template <class... Kinds>
bool is_of_kind(Op op, Kinds... kinds) {
    return ((operator_of(op).kind == kinds) || ...);
}
inline bool is_variable(Op op) { return is_of_kind(op, Operator::Kind::Variable); }
inline bool is_arithmetic(Op op) { return is_of_kind(op, Operator::Kind::Arithmetic); }
inline bool is_comparison(Op op) { return is_of_kind(op, Operator::Kind::Comparison); }
inline bool is_reordering(Op op) { return is_of_kind(op, Operator::Kind::Reordering); }
inline bool is_fold(Op op) { return is_of_kind(op, Operator::Kind::Fold); }
inline bool is_polynomial(Op op) {
    return op == Op::Negate || op == Op::Add || op == Op::Subtract || op == Op::Multiply;
}
// Whether it is among WHOWINS_ON_NUMBERS. Choose, comparisons and extremes take collections too.
inline bool is_on_numbers(Op op) {
    using enum Operator::Kind;
    return is_of_kind(op, Arithmetic, Logic, Comparison, Extreme);
}
// Whether an operator on numbers gives a bool, whatever its operands are.
inline bool gives_truth(Op op) {
    return is_comparison(op) || op == Op::IsPrime || op == Op::Not || op == Op::And || op == Op::Or;
}

// The result, or nothing for an error, an overflow or an operator that has no `result`.
inline std::optional<i64> result_of(const Operator& what, i64 a, i64 b) {
    if (what.result == nullptr || !what.accepts(b)) return {};
    const i128 result = what.result(a, b);
    return fits_int(result) ? std::optional(static_cast<i64>(result)) : std::nullopt;
}

}  // namespace whowins::rules
