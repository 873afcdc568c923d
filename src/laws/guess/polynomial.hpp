// Polynomials with whole coefficients that vanish at given rows, by exact linear algebra.
#pragma once

#include "laws/guess/table.hpp"

namespace whowins::laws {

// An equation of at most this degree in the columns that holds at those rows, if the rows are
// enough to fix one and its coefficients are small.
std::optional<Candidate> fit_equation(const std::vector<Column>& columns, int degree,
                                      const Rows& rows);

// Likewise a polynomial, perhaps divided by a number, that is equal to `wanted` there.
std::optional<Candidate> fit_value(const std::vector<Column>& columns, int degree,
                                   const Column& wanted, const Rows& rows);

// The comparison of the monomials with positive coefficients to those with negative ones.
Candidate compare_sides(Op form, const std::vector<Candidate>& monomials,
                        const std::vector<i64>& coefficients);

}  // namespace whowins::laws
