// A slice as two indices that are proved to lie in its list, so that it need not be built.
#pragma once

#include <optional>

#include "analysis/algebra/facts.hpp"

namespace whowins::analysis {

// 0 <= begin <= end <= len(whole), and `whole` is a variable.
struct Stretch {
    ExprPtr whole;
    ExprPtr begin;
    ExprPtr end;

    ExprPtr size() const { return tidied(apply(Op::Subtract, end, begin)); }
    ExprPtr slice() const;
};

// Of a variable, or of slices of one. Nothing if a bound's sign is unknown, or there is a step.
std::optional<Stretch> stretch_of(const ExprPtr& sequence, Facts& facts);

// The min or the max of two ints, or the one that is proved to be it.
ExprPtr extreme(Op op, const ExprPtr& a, const ExprPtr& b, Facts& facts);

}  // namespace whowins::analysis
