// Joins conditions with `and`, `or` and `if`, into the cheapest formula that tells two sets of rows
// apart.
#pragma once

#include "laws/guess/conditions.hpp"

namespace whowins::laws {

// True at `yes` and false at `no`, at a cost below `bound`. The search is not complete: it stops
// once it has used up `work`, which counts the conditions tried.
std::optional<Condition> separate(const std::vector<Condition>& conditions, const Rows& yes,
                                  const Rows& no, int bound, i64& work, const Table& table);

}  // namespace whowins::laws
