// An ending with a final value is a last move, which scores that value for the first player.
#pragma once

#include "rules/lang/program.hpp"

namespace whowins::rules {

struct Payoff {
    ExprPtr amount;
    ExprPtr condition;
};

// Adds that move, which sets the state variable `paid`, and bars the others where play has ended.
void add_payoffs(Program& program, const std::vector<Payoff>& payoffs, const ExprPtr& paid);

}  // namespace whowins::rules
