#pragma once

#include "laws/proof/terms.hpp"

namespace whowins::laws {

// Whether it is a remainder by 2, 3 or 4.
bool is_small_remainder(const Term& term);
// An equal term, in which the small remainders of sums are worked out by cases from those of their
// terms. Provers are slow to relate the two.
Term with_plain_remainders(TermStore& terms, const Term& term);

}  // namespace whowins::laws
