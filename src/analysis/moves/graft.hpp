#pragma once

#include "rules/lang/rules.hpp"

namespace whowins::analysis {

// The formula as an expression of `into`, which gets its defs and its locals. `variable` says what
// a Constant or a State of the formula becomes, or gives null to leave it.
ExprPtr grafted(Program& into, const Formula& formula, const Rule& variable);

// Applies the rule to each expression of the block, and to the variables that it assigns.
void transform_block(Block& block, const Rule& rule);

}  // namespace whowins::analysis
