// Why play ends.
#pragma once

#include <optional>

#include "laws/proof/samples.hpp"

namespace whowins::laws {

// Terms such that every transition lowers one of them that is not negative, and raises none
// before it. That is an order with no endless descent. Nothing if no forms do so.
std::optional<TermList> guess_measure(TermStore& terms, const Samples& samples,
                                      const TermList& forms,
                                      const std::vector<Transition>& transitions);

// That condition, for a move which leaves this state.
Term falls(TermStore& terms, const TermList& measure, const Bindings& after);

}  // namespace whowins::laws
