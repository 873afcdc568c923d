// Rules that test some cells of a row or a grid for one value, and write another into some.
#pragma once

#include "analysis/algebra/facts.hpp"

namespace whowins::analysis {

// The longest literal whose elements are looked at.
inline constexpr i64 kMaxLetters = 1000;

// Cells that are given one value. In a grid, `begin` and `end` are null.
struct Write {
    ExprPtr begin;
    ExprPtr end;
    ExprPtr value;  // A literal.
};

// What has been written into `cells` to make `next`, at places that read no state. Throws Unproved.
std::vector<Write> writes_in(const ExprPtr& next, const ExprPtr& cells, Facts& facts);

// A test that cells, at places that read no state, are equal to something, or that one is not.
struct CellTest {
    ExprPtr begin;  // As in a Write.
    ExprPtr end;
    ExprPtr value;  // Of one cell, or else of the whole slice. It reads no state.
    bool is_of_slice = false;
    bool is_equal = true;
};

// Throws Unproved.
CellTest cell_test(const ExprPtr& condition, const ExprPtr& cells, Facts& facts);

// The literal that a list or a str has throughout, if its form shows that; otherwise null.
ExprPtr sole_element(const ExprPtr& list);

// Whether the expression reads the state only by the lengths of `cells` and of its rows.
bool reads_only_lengths(const Expr& expr, const Expr& cells);

}  // namespace whowins::analysis
