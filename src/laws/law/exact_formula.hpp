// An expression over the names of a game, worked out over unbounded integers.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/budget.hpp"
#include "rules/eval/position.hpp"
#include "rules/lang/rules.hpp"

namespace whowins::laws {

// Arithmetic, comparisons, folds and one-line defs never overflow. What makes or reads a collection
// is left to the interpreter, so elements and indices have 64 bits. For one thread.
class ExactFormula {
public:
    ExactFormula(Formula formula, Meter& meter);
    ExactFormula(const ExactFormula&) = delete;
    ExactFormula& operator=(const ExactFormula&) = delete;
    ~ExactFormula();

    const Formula& formula() const { return formula_; }
    // Nothing if the result does not fit in 64 bits. Throws PlayError.
    std::optional<i64> value(const Constants& constants, const Position& position);

private:
    class Walker;
    struct Shared {
        int slot;
        ExprPtr part;
    };

    Formula formula_;
    // Parts that are worked out first, into locals that the rest reads.
    std::vector<Shared> shared_;
    ExprPtr rest_;
    Constants constants_;
    std::unique_ptr<Walker> walker_;
};

}  // namespace whowins::laws
