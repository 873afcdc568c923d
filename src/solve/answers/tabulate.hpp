// The answers over ranges of inputs.
#pragma once

#include <functional>
#include <optional>
#include <set>

#include "rules/input/inputs.hpp"
#include "solve/plan/job.hpp"

namespace whowins::solve {

inline constexpr u64 kMaxTableRows = u64{1} << 32;

// Throws LimitError if there are more than that.
u64 count_rows(const Inputs& inputs);

// Hears each row in order, the last range running fastest, as soon as those before it are done.
// It is called by one thread at a time. A refused row has no verdict.
using RowSink = std::function<void(u64 row, const std::optional<Verdict>& verdict)>;

// Throws InputError, LimitError or Cancelled; the rows heard until then are right. It is an
// InputError if every row is refused.
TableSummary tabulate(Job& job, const Inputs& inputs, const RowSink& sink);

}  // namespace whowins::solve
