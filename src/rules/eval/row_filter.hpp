// A choice among the rows of a long list, whose guard begins by comparing one column with a number,
// as in `(u, v) in edges if u == at`. The other rows need not be tried one by one.
#pragma once

#include "rules/lang/program.hpp"

namespace whowins::rules {

struct RowFilter {
    i64 column = 0;
    const Expr* wanted = nullptr;  // A variable, so it raises no error.
};

// For the move's choice of this index, which must be a list of tuples of ints.
std::optional<RowFilter> filter_of(const Move& move, size_t index);

}  // namespace whowins::rules
