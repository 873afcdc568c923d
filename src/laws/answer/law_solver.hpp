// The strategy that answers by a proved law where search cannot reach.
#pragma once

#include "solve/plan/strategy.hpp"

namespace whowins::laws {

// Its solver races a hunt for a law against the strategies that come after this one.
std::optional<Offer> offer_law(const Problem& problem);

}  // namespace whowins::laws
