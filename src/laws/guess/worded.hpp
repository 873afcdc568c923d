// Guesses for where no formula of the grammar fits. Each agrees with the Evidence as it stands.
#pragma once

#include "laws/guess/evidence.hpp"
#include "laws/law/law.hpp"

namespace whowins::laws {

// The losses of one int are the terms of a linear recurrence.
std::optional<WordedLaw> guess_recurrence(Evidence& evidence, Meter& meter);
// An automaton reads the digits of one or two ints.
std::optional<WordedLaw> guess_automaton(Evidence& evidence, Meter& meter);
// Conditions tell the best move of a scoring game, and play by them is short.
std::optional<WordedLaw> guess_policy(Evidence& evidence, Meter& meter);

}  // namespace whowins::laws
