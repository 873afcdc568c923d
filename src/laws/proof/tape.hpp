// Works terms out at given numbers, quickly. It guides the guessing, which the provers then check.
#pragma once

#include <vector>

#include "laws/proof/terms.hpp"

namespace whowins::laws {

// Stands for a number that does not fit, or has no meaning, as after a division by zero.
inline constexpr i64 kUnknown = kMinInt;

// A value for each variable, by slot. Those past its end are 0.
using Valuation = std::vector<i64>;

// An operation on numbers that evaluates all its arguments. One with one argument gets it twice.
i64 compute(Op op, i64 a, i64 b);

class Tape {
public:
    Tape(const TermList& roots, Meter& meter);
    Tape(const Term& root, Meter& meter) : Tape(TermList{root}, meter) {}

    // The value of the first root.
    i64 run(const Valuation& point);
    bool holds(const Valuation& point) { return run(point) == 1; }
    // After a run.
    i64 value(size_t root) const { return values_[roots_[root]]; }

private:
    struct Instruction {
        Op op;
        int result;
        int a;  // Of a variable, its slot.
        int b;
        int c;
    };

    Meter* meter_;
    std::vector<Instruction> instructions_;
    std::vector<i64> values_;
    std::vector<int> roots_;
};

}  // namespace whowins::laws
