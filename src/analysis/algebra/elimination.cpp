// Fourier-Motzkin elimination. Each new row is a positive combination of older ones, rounded as
// integers allow, so a row that says 0 > 0 is a refutation. Dropping rows only loses proofs.
#include "analysis/algebra/elimination.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace whowins::analysis {
namespace {

constexpr size_t kMaxRows = 300;

// For each list of factors, the least constant.
using System = std::map<std::vector<i64>, i64>;

void keep_stronger(System& system, std::vector<i64> factors, i64 constant) {
    i64& least = system.try_emplace(std::move(factors), constant).first->second;
    least = std::min(least, constant);
}

// False if the row cannot hold.
bool add_row(System& system, std::vector<i64> factors, i64 constant) {
    i64 divisor = 0;
    for (const i64 factor : factors) divisor = std::gcd(divisor, factor);
    if (divisor == 0) return constant >= 0;
    for (i64& factor : factors) factor /= divisor;
    constant = static_cast<i64>(floor_div(constant, divisor));
    if (system.size() < kMaxRows) keep_stronger(system, std::move(factors), constant);
    return true;
}

// The column whose elimination makes the fewest rows.
size_t cheapest_column(const System& system) {
    std::pair<i64, size_t> best = {kMaxInt, 0};
    for (size_t column = 0; column < system.begin()->first.size(); ++column) {
        i64 above = 0;
        i64 below = 0;
        for (const auto& [factors, constant] : system) {
            above += factors[column] > 0 ? 1 : 0;
            below += factors[column] < 0 ? 1 : 0;
        }
        if (above + below > 0) best = std::min(best, {above * below, column});
    }
    return best.second;
}

bool eliminate(System& system, size_t column, i64& effort) {
    const System old = std::exchange(system, {});
    for (const auto& [upper, upper_constant] : old) {
        if (upper[column] == 0) keep_stronger(system, upper, upper_constant);
        if (upper[column] <= 0) continue;
        for (const auto& [lower, lower_constant] : old) {
            if (lower[column] >= 0) continue;
            --effort;
            bool fits = true;
            const auto combined = [&, a = -i128{lower[column]}, b = i128{upper[column]}](i64 x,
                                                                                         i64 y) {
                const i128 sum = a * x + b * y;
                fits = fits && fits_int(sum) && fits_int(-sum);
                return static_cast<i64>(sum);
            };
            std::vector<i64> factors(upper.size());
            std::transform(upper.begin(), upper.end(), lower.begin(), factors.begin(), combined);
            const i64 constant = combined(upper_constant, lower_constant);
            if (fits && !add_row(system, std::move(factors), constant)) return false;
        }
    }
    effort -= std::ssize(old);
    return true;
}

}  // namespace

bool is_contradictory(const std::vector<Linear>& rows, i64& effort) {
    std::vector<const Expr*> atoms;
    const auto column_of = [&](const Expr& atom) -> size_t {
        return std::find_if(atoms.begin(), atoms.end(),
                            [&](const Expr* known) { return same(*known, atom); }) -
               atoms.begin();
    };
    for (const Linear& row : rows) {
        for (const Linear::Addend& term : row.terms) {
            if (column_of(*term.atom) == atoms.size()) atoms.push_back(term.atom.get());
        }
    }
    System system;
    for (const Linear& row : rows) {
        std::vector<i64> factors(atoms.size());
        for (const Linear::Addend& term : row.terms) factors[column_of(*term.atom)] = term.factor;
        if (!add_row(system, std::move(factors), row.constant)) return true;
    }
    while (!system.empty() && effort > 0) {
        if (!eliminate(system, cheapest_column(system), effort)) return true;
    }
    return false;
}

}  // namespace whowins::analysis
