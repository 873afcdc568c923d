// The period of a law of one int, read off its formula.
#pragma once

#include "laws/find/hunt.hpp"
#include "laws/law/family.hpp"

namespace whowins::laws {

// From `from` on, the value at x + period is that at x, plus `rise`.
struct Repetition {
    i64 from = 0;
    i64 period = 1;
    i64 rise = 0;
};

// Not the least, but sure. Nothing unless the family has one free input, an int, and the form of
// the law shows that it repeats.
std::optional<Repetition> repetition_of(const Family& family, const Formula& formula, Meter& meter);

// Sets the period, the preperiod and the exceptions of a law whose formula is periodic.
void add_period(const Family& family, Meter& meter, Discovery& found);

// The least value of the one free input that `require` allows, if that surely rules out all below.
std::optional<i64> least_start(const Family& family, Meter& meter);

}  // namespace whowins::laws
