#pragma once

#include <vector>

#include "laws/proof/model.hpp"

namespace whowins::laws {

// A law is claimed at the starts, but induction needs one for all of play. These are guesses at
// such a law, beginning with the claim itself.
std::vector<Fallible> extensions_of(TermStore& terms, const Model& model);

}  // namespace whowins::laws
