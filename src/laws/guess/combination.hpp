// Sums of a few features with small whole factors.
#pragma once

#include "laws/guess/pieces.hpp"

namespace whowins::laws {

// Equal to what the table wants in every row, perhaps in two cases. Nothing if none is found.
std::optional<Guess> fit_combination(const Table& table, const Features& features,
                                     const Conditions& conditions);

// These give conditions, at a cost below `bound`: that such a sum is 0; and that it is even, as
// the length of a game may be, whatever is played.
std::optional<Guess> fit_balance(const Table& table, const Features& features, int bound);
std::optional<Guess> fit_parity(const Table& table, const Conditions& conditions, int bound);

}  // namespace whowins::laws
