// Numbers that vary over a table of intervals.
//
// A position is the start less `front` steps at one end and `back` steps at the other. It lies in
// row front + back and column front, so 0 <= column <= row.
#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "rules/lang/expr.hpp"

namespace whowins::analysis {

inline constexpr i64 kMaxIntervalRows = i64{1} << 22;

// A sum of multiples of the column and the row. It fits in 62 bits all over the largest table.
struct Affine {
    i64 per_column = 0;
    i64 per_row = 0;
    i64 constant = 0;

    bool is_constant() const { return per_column == 0 && per_row == 0; }
    // this + times * other. Throws Unproved if it does not fit.
    Affine plus(const Affine& other, i64 times) const;
};

// What a term depends on. The bits of several make Mixed.
enum class Axis : u8 { None = 0, Front = 1, Back = 2, Row = 4, Mixed = 7 };

// A term has a value within its bounds at every place of the table, and never fails.
struct RowTerm {
    // Literal: slope * (the front, the back or the row) + constant.
    // Index: lists[list][first], with the index clamped.
    // Contains: whether lists[list], which is sorted, has `first`.
    // Anything else: that operation on `first` and `second`, which are equal if it takes one.
    Op op = Op::Literal;
    Axis axis = Axis::None;
    int first = 0;
    int second = 0;
    int list = 0;
    i64 slope = 0;
    i64 constant = 0;
    i64 low = 0;
    i64 high = 0;
};

// Numbers terms so that equal ones have one number, and operands come before what uses them.
// Each maker throws Unproved if the term may fail.
class RowTerms {
public:
    int size() const { return static_cast<int>(terms_.size()); }
    const RowTerm& operator[](int term) const { return terms_[term]; }

    int of(const Affine& affine);
    int operation(Op op, int first, int second);
    int element(const Value& list, int index);
    // The sum of the list's first `count` numbers.
    int prefix_sum(const Value& list, int count);
    int membership(const Value& collection, int wanted);

    // Of a term that is no Literal, from the values of its operands.
    i64 value(const RowTerm& term, i64 first, i64 second) const;
    // An operation on known numbers.
    static i64 calculate(Op op, i64 first, i64 second);

private:
    enum class Form : u8 { Plain, Sums, Sorted };
    struct List {
        Value original;  // Keeps its address from being used again.
        Value numbers;
        i64 low;
        i64 high;
    };

    int add(const RowTerm& term);
    int literal(Axis axis, i64 slope, i64 constant);
    int look_up(Op op, Form form, const Value& list, int operand);

    std::vector<RowTerm> terms_;
    std::vector<List> lists_;
    std::map<std::tuple<Op, Axis, int, int, int, i64, i64>, int> numbers_;
    std::map<std::tuple<Form, const i64*, i64>, int> list_numbers_;
};

}  // namespace whowins::analysis
