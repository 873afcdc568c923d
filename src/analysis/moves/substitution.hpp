#pragma once

#include <map>
#include <span>
#include <vector>

#include "rules/lang/program.hpp"

namespace whowins::analysis {

// The variables partway through a move, as expressions over the state before it and its choices.
class Substitution {
public:
    explicit Substitution(const Program& program);

    // The expression in those terms, with defs written out. All that it has to work out, unused
    // arguments too, is added to `evaluated`. Throws Unproved if it grows too large.
    ExprPtr apply(const ExprPtr& expr, std::vector<ExprPtr>& evaluated);
    // `value` is already in those terms.
    void set(const Expr& variable, ExprPtr value);
    const std::vector<ExprPtr>& state() const { return state_; }

private:
    ExprPtr rewrite(const ExprPtr& expr, std::vector<ExprPtr>& evaluated);

    // What a def returns. `blocks` has what is left of each open block, outermost first.
    ExprPtr result_of(std::vector<std::span<const Statement>> blocks, const Type& type,
                      std::vector<ExprPtr>& evaluated);

    const Program* program_;
    std::vector<ExprPtr> state_;
    std::map<int, ExprPtr> locals_;
    int work_ = 0;
};

// Adds conditions that all hold exactly when `condition` is `wanted`, in the order of evaluation.
void add_conjuncts(const ExprPtr& condition, bool wanted, std::vector<ExprPtr>& conjuncts);

}  // namespace whowins::analysis
