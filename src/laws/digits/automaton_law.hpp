// A law that runs an automaton on the digits of some numbers.
#pragma once

#include "laws/digits/automata.hpp"
#include "laws/law/law.hpp"

namespace whowins::laws {

// Its labels are Grundy values, or else 1 at a loss. `numbers` are over the rules, one for each
// track.
WordedLaw automaton_law(Program rules, const Numeration& numeration, const Dfa& dfa,
                        const std::vector<ExprPtr>& numbers, bool grundy);

}  // namespace whowins::laws
