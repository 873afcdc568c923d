// The columns of monomials are reduced one at a time, from the lowest degree. The first that is a
// combination of those before it gives the relation, so no relation has fewer of them.
#include "laws/guess/polynomial.hpp"

#include <gmpxx.h>

#include <algorithm>

namespace whowins::laws {
namespace {

constexpr size_t kMaxMonomials = 22;
// Beyond one for each monomial. The caller checks a fit on all rows.
constexpr size_t kSpareRows = 2;
constexpr size_t kMostRows = 48;
constexpr i64 kMaxCoefficient = 200;

using Vector = std::vector<mpq_class>;

struct Monomials {
    std::vector<Candidate> terms;
    std::vector<Vector> values;
};

std::vector<size_t> spread_over(const Rows& rows) {
    std::vector<size_t> all;
    for (size_t row = 0; row < kMaxRows; ++row) {
        if (rows[row]) all.push_back(row);
    }
    std::vector<size_t> some(std::min(all.size(), kMostRows));
    for (size_t i = 0; i < some.size(); ++i) some[i] = all[i * all.size() / some.size()];
    return some;
}

Monomials monomials_of(const std::vector<Column>& columns, int degree,
                       const std::vector<size_t>& rows) {
    Monomials made{{1}, {Vector(rows.size(), 1)}};
    std::vector<std::pair<int, size_t>> shapes = {{0, 0}};  // The degree, and the last factor.
    for (size_t i = 0; i < shapes.size() && shapes[i].first < degree; ++i) {
        for (size_t factor = shapes[i].second; factor < columns.size(); ++factor) {
            if (shapes.size() == kMaxMonomials) return made;
            shapes.emplace_back(shapes[i].first + 1, factor);
            made.terms.push_back(made.terms[i] * columns[factor].term);
            made.values.push_back(made.values[i]);
            for (size_t row = 0; row < rows.size(); ++row)
                made.values.back()[row] *= columns[factor].values[rows[row]];
        }
    }
    return made;
}

std::optional<std::vector<i64>> as_small_integers(const Vector& fractions) {
    mpz_class scale = 1;
    for (const mpq_class& fraction : fractions) scale = lcm(scale, fraction.get_den());
    std::vector<i64> whole;
    for (const mpq_class& fraction : fractions) {
        const mpq_class scaled = fraction * scale;
        if (abs(scaled) > kMaxCoefficient) return {};
        whole.push_back(scaled.get_num().get_si());
    }
    return whole;
}

// The coefficients of the first relation that has a column from `first` on. That one's is positive.
std::optional<std::vector<i64>> relation(const std::vector<Vector>& columns, size_t first) {
    struct Reduced {
        Vector values;
        Vector recipe;
        size_t pivot;
    };
    std::vector<Reduced> basis;
    for (size_t i = 0; i < columns.size() && basis.size() + kSpareRows <= columns[i].size(); ++i) {
        Reduced next{columns[i], Vector(columns.size()), 0};
        next.recipe[i] = 1;
        for (const Reduced& known : basis) {
            const mpq_class factor = next.values[known.pivot] / known.values[known.pivot];
            for (size_t row = 0; row < next.values.size(); ++row)
                next.values[row] -= factor * known.values[row];
            for (size_t j = 0; j < i; ++j) next.recipe[j] -= factor * known.recipe[j];
        }
        while (next.pivot < next.values.size() && next.values[next.pivot] == 0) ++next.pivot;
        if (next.pivot < next.values.size()) {
            basis.push_back(std::move(next));
        } else if (i >= first) {
            return as_small_integers(next.recipe);
        }
    }
    return {};
}

// Of the monomials whose coefficients have this sign, from the last.
Candidate side(const std::vector<Candidate>& monomials, const std::vector<i64>& coefficients,
               i64 sign) {
    Candidate total = 0;
    for (size_t i = monomials.size(); i-- > 0;) {
        if (coefficients[i] * sign > 0)
            total = total + Candidate(coefficients[i] * sign) * monomials[i];
    }
    return total;
}

}  // namespace

Candidate compare_sides(Op form, const std::vector<Candidate>& monomials,
                        const std::vector<i64>& coefficients) {
    return Candidate::binary(form, side(monomials, coefficients, 1),
                             side(monomials, coefficients, -1));
}

std::optional<Candidate> fit_equation(const std::vector<Column>& columns, int degree,
                                      const Rows& rows) {
    const Monomials monomials = monomials_of(columns, degree, spread_over(rows));
    const std::optional<std::vector<i64>> coefficients = relation(monomials.values, 0);
    if (!coefficients) return {};
    return compare_sides(Op::Equal, monomials.terms, *coefficients);
}

std::optional<Candidate> fit_value(const std::vector<Column>& columns, int degree,
                                   const Column& wanted, const Rows& rows) {
    const std::vector<size_t> some = spread_over(rows);
    Monomials monomials = monomials_of(columns, degree, some);
    Vector& values = monomials.values.emplace_back();
    for (const size_t row : some) values.emplace_back(wanted.values[row]);
    const std::optional<std::vector<i64>> found =
        relation(monomials.values, monomials.terms.size());
    if (!found) return {};
    return (side(monomials.terms, *found, -1) - side(monomials.terms, *found, 1)) / found->back();
}

}  // namespace whowins::laws
