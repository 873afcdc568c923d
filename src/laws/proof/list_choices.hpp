#pragma once

#include "laws/proof/model.hpp"

namespace whowins::laws {

// Formulas for the choices of a move on a free list: the places of the elements that the law and
// the moves single out, and amounts to take from those.
TermList choices_in_lists(TermStore& terms, const Model& model, const Term& law);

}  // namespace whowins::laws
