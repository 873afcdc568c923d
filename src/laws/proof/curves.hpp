// Comparisons of polynomials, such as `a * a < a * b + b * b`.
#pragma once

#include <optional>

#include "laws/proof/terms.hpp"

namespace whowins::laws {

// An equal term, in which each comparison that multiplies unknowns is split into the cases of its
// `min`, `max`, `abs` and `if`, and multiplied out. Provers then see which products are the same.
Term multiply_out(TermStore& terms, const Term& term);

// a * x * x + b * x * y + c * y * y, where b * b - 4 * a * c is not a square. A zero of it other
// than x == y == 0 would make the square root of that number a fraction, so there is none.
struct IrrationalForm {
    Term x;
    Term y;
    TermList products;
};

// Nothing unless the term is written as such a sum.
std::optional<IrrationalForm> irrational_form(const Term& term);

}  // namespace whowins::laws
