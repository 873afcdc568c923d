// The birthday and the atomic weight of a canonical form.
#pragma once

#include "solve/values/canonical_forms.hpp"

namespace whowins::solve {

// The length of its longest run of moves, by either player in any order.
i64 birthday_of(const CanonicalForms& forms, Form form);

// About how many ups it is worth (Siegel, Combinatorial Game Theory, II.7). Nothing unless it is
// all-small: both players can move in each of its positions, or neither can.
std::optional<Form> atomic_weight_of(CanonicalForms& forms, Form form);

}  // namespace whowins::solve
