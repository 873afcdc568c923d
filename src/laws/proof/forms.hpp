#pragma once

#include "laws/proof/model.hpp"

namespace whowins::laws {

// What measures and bounds are made of: sums of the variables with small factors, simplest first,
// then the gaps between what the rules compare. Each reads the state.
TermList linear_forms(TermStore& terms, const Model& model);

}  // namespace whowins::laws
