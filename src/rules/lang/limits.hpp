// The stated limits on rules and values. docs/language.md lists them.
#pragma once

#include "base/integers.hpp"

namespace whowins::rules {

inline constexpr u64 kMaxRulesBytes = u64{16} << 20;
// Brackets, blocks and types inside one another.
inline constexpr int kMaxNesting = 100;
// Operations inside one another, as in a long sum, through the defs that they call.
inline constexpr int kMaxDepth = 1000;
// Operations in one expression.
inline constexpr i64 kMaxOperations = 10'000'000;
// Versions of defs, one for each list of argument types.
inline constexpr int kMaxFunctions = 10'000;
// Elements of one list, set or str.
inline constexpr i64 kMaxLength = i64{1} << 28;
// Subsets that one loop or choice walks over.
inline constexpr i64 kMaxSubsets = i64{1} << 40;
// Parts of a tuple's type: one for each field and for each `list` in it, two for an inner tuple.
inline constexpr u64 kMaxTupleMarks = 64;

}  // namespace whowins::rules
