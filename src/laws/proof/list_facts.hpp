// What the provers are told about lists of any length, which they see as functions of the index.
#pragma once

#include "laws/proof/facts.hpp"

namespace whowins::laws {

bool reads_lists(const TermList& roots);

// Replaces each fold in the roots by a term that has none, over new variables. Whatever the lists
// are, those variables have values that make the terms equal to the folds, and the facts true.
// Throws Unproved.
std::vector<GivenFact> sum_lists_up(TermStore& terms, TermList& roots);

}  // namespace whowins::laws
