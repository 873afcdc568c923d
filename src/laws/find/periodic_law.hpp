// The laws of heap games whose values repeat, with a table and a theorem for a proof.
#pragma once

#include "laws/find/periodic_words.hpp"

namespace whowins {

// Nothing, at once, unless the one free input is a heap and the rules amount to a subtraction game
// or an octal game. Otherwise Proved or, after about `seconds`, a Conjecture or None, with how far
// it looked. It throws as find_law() does.
std::optional<Finding> find_periodic_law(Job& job, const Inputs& inputs, double seconds);

// The same by a table that ends at the index `last`, whatever time that takes, and with no
// certificate.
std::optional<TableFinding> find_period_within(Job& job, const Inputs& inputs, i64 last);

}  // namespace whowins
