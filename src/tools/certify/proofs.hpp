// The entries of a certificate. The referee plays the rules as the solver has rewritten them, whose
// positions and moves have the same texts as those of the rules as written.
#pragma once

#include "solve/answers/analyst.hpp"
#include "tools/certify/allowance.hpp"
#include "verify/checks.hpp"

namespace whowins::tools::certify {

// With `reuse`, a move to a position that the strategy already covers is preferred. That makes it
// much smaller, but may close a cycle.
std::string strategy_entries(verify::Referee& referee, Analyst& analyst,
                             const verify::ClaimedValue& claim, bool reuse, Allowance& allowance);

std::string value_entries(verify::Referee& referee, std::span<const GameInPlay> games,
                          Allowance& allowance);

}  // namespace whowins::tools::certify
