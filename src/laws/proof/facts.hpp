// What the provers are told about operations that they lack, or handle badly.
#pragma once

#include <string>

#include "laws/proof/terms.hpp"

namespace whowins::laws {

// Whether a prover sees the term only as a number of which the facts hold.
bool is_opaque(const Expr& term);

struct GivenFact {
    Term condition;
    std::string reason;  // What kind of truth it is, as a clause.
};

inline constexpr const char* kBoutonsLemma =
    "a xor can be lowered to any smaller number by lowering one operand (Bouton's lemma)";

// Conditions on the parts of `roots` that hold for all integers, so that assuming them excludes
// nothing. They fix the value of a quotient, a remainder and a square root, and bound the others.
std::vector<GivenFact> facts_about(TermStore& terms, const TermList& roots);

// For each of the xor_operands(), the xor of the others.
TermList xor_complements(TermStore& terms, const Term& term);

}  // namespace whowins::laws
