// Works terms out at given numbers, quickly. It guides the guessing, which the provers then check.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "laws/proof/terms.hpp"

namespace whowins::laws {

// Stands for a number that does not fit, or has no meaning, as after a division by zero.
inline constexpr i64 kUnknown = kMinInt;

// A value for each variable, by slot. Those past its end are 0. The elements of a list, of which it
// has room for this many, are in the slots after the list's own.
using Valuation = std::vector<i64>;
inline constexpr i64 kCellsOfList = 7;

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
        int length = 0;  // Of a fold: how many of the instructions after it make its loop.
    };
    using Places = std::unordered_map<const Expr*, int>;

    int compile(const Term& term, Places& places);
    void compile_fold(const Term& fold, int place, Places& places);
    void execute(std::span<const Instruction> instructions, const Valuation& point);
    i64 run_fold(const Instruction& fold, std::span<const Instruction> loop,
                 const Valuation& point);

    Meter* meter_;
    std::vector<Instruction> instructions_;
    std::vector<i64> values_;
    std::vector<int> roots_;
};

}  // namespace whowins::laws
