// The limit on one loop of an expression or a def, which bounds the work on a constant.
#pragma once

#include "rules/eval/evaluator.hpp"

namespace whowins::rules {

// A step is a unit of the Meter.
inline constexpr i64 kMaxLoopSteps = 1'000'000'000;

// Throws LimitError once a loop has run past the limit.
class LoopLimit {
public:
    LoopLimit(const Evaluator& evaluator, Span at)
        : evaluator_(evaluator),
          at_(at),
          last_check_(evaluator.meter().checks() + kMaxLoopSteps / Meter::kFuel) {}

    void check() const {
        if (evaluator_.meter().checks() > last_check_) refuse();
    }
    [[noreturn]] void refuse() const;

private:
    const Evaluator& evaluator_;
    Span at_;
    u64 last_check_;
};

// Throws at once if the ranges of a fold show that its loop would pass the limit, or its list the
// limit on lengths.
void foresee_loop(Evaluator& evaluator, const Expr& fold);

}  // namespace whowins::rules
