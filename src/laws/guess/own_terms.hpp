// What the endings of a game count, its law is likely to count too.
#pragma once

#include "laws/law/family.hpp"

namespace whowins::laws {

// The ints in the endings that sum a collection up in one pass. They read no other inputs than
// these variables.
std::vector<ExprPtr> terms_of_rules(const Family& family, const std::vector<Variable>& variables);

}  // namespace whowins::laws
