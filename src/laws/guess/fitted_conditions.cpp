#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "laws/guess/conditions.hpp"
#include "laws/guess/polynomial.hpp"

namespace whowins::laws {
namespace {

constexpr size_t kMaxCurveBases = 3;
constexpr i64 kMaxRadicand = 21;
constexpr i64 kMaxBase = 100;
constexpr i64 kMaxShift = 3;
// These cost less than their length, since few numbers fix them.
constexpr int kCurveCost = 10;
constexpr int kSequenceCost = 11;

// floor(x * (p + sqrt(q)) / r), for x >= 0.
struct Slope {
    i64 p;
    i64 q;
    i64 r;

    double value() const {
        return (static_cast<double>(p) + std::sqrt(q)) / static_cast<double>(r);
    }
    Column times(const Column& x) const {
        const Column root = isqrt(q * square(x));
        return (p > 0 ? p * x + root : root - -p * x) / r;
    }
};

std::vector<Slope> quadratic_slopes() {
    std::vector<Slope> slopes;
    for (i64 q = 2; q <= kMaxRadicand; ++q) {
        if (q == 4 || q == 9 || q == 16) continue;
        for (i64 p = -4; p <= 4; ++p) {
            for (const i64 r : {1, 2}) {
                if (Slope{p, q, r}.value() > 0) slopes.push_back({p, q, r});
            }
        }
    }
    return slopes;
}

Column priced(Column column, int cost) {
    column.term = column.term.priced(std::min(cost, column.term.cost));
    return column;
}

Column is_square(const Column& x) {
    const Column root = isqrt(x);
    return combine(Op::Equal, square(root.is_valid() ? root : isqrt(abs(x))), x);
}

class Fitter {
public:
    Fitter(const Table& table, const Features& features)
        : table_(table), bases_(features.bases()), losses_(rows_of(table.wanted())) {
        if (table.is_of_numbers()) losses_ ^= table.all();
        if (bases_.size() > kMaxCurveBases)
            bases_.erase(bases_.begin() + kMaxCurveBases, bases_.end());
    }

    std::vector<Column> run() {
        add_equations(bases_);
        for (const Column& x : bases_) {
            add_sequences(x);
            for (const Column& y : bases_) {
                if (&x < &y) add_pair(x, y);
            }
        }
        return std::move(found_);
    }

private:
    void add_equations(const std::vector<Column>& columns) {
        for (const Rows& rows : {losses_, losses_ ^ table_.all()}) {
            if (const std::optional<Candidate> equation = fit_equation(columns, 3, rows))
                found_.push_back(table_.evaluate(*equation));
        }
    }

    void add_pair(const Column& x, const Column& y) {
        const Column low = min(x, y);
        const Column high = max(x, y);
        add_equations({low, high});
        add_cones(x, y, x * y);
        add_cones(y, x, x * y);
        add_cones(high, low, x * y);
        add_beatty(x, y);
        add_beatty(y, x);
        for (i64 step = 1; step <= 4; ++step) add_beatty(abs(x - y) / step, low);
    }

    // Lines through the origin, of slopes that are fractions or roots of quadratics.
    void add_cones(const Column& x, const Column& y, const Column& product) {
        const std::vector<Column> monomials = {square(y), product, square(x)};
        for (i64 a = 1; a <= 2; ++a) {
            for (i64 b = -4; b <= 2; ++b) {
                for (i64 c = -3; c <= 1; ++c) {
                    const Column form = a * monomials[2] + b * monomials[1] + c * monomials[0];
                    const Candidate term = compare_sides(
                        Op::Less, {monomials[0].term, monomials[1].term, monomials[2].term},
                        {c, b, a});
                    if (c != 0)
                        found_.push_back(
                            priced({term, combine(Op::Less, form, 0).values}, kCurveCost));
                }
            }
        }
        for (i64 a = 1; a <= 5; ++a) {
            for (i64 b = 1; b <= 7; ++b) {
                if (std::gcd(a, b) != 1) continue;
                for (const Op form : {Op::Less, Op::LessEqual, Op::Equal})
                    found_.push_back(combine(form, a * x, b * y));
            }
        }
    }

    // Whether the test passes at three in four of the rows. It may be rough, as it only filters.
    template <class Test>
    bool mostly(const Rows& rows, const Test& test) const {
        const size_t allowed = rows.count() / 4;
        size_t failed = 0;
        for (size_t row = 0; row < kMaxRows && failed <= allowed; ++row)
            failed += rows[row] && !test(row) ? 1 : 0;
        table_.meter().spend(static_cast<i64>(failed));
        return failed <= allowed;
    }

    // y is the floor of x times a slope.
    void add_beatty(const Column& x, const Column& y) {
        for (const Slope& slope : slopes_) {
            for (const i64 shift : {0, 1, -1}) {
                const double factor = slope.value();
                const auto fits = [&](size_t row) {
                    return y.values[row] - shift ==
                           std::floor(factor * static_cast<double>(x.values[row]));
                };
                if (x.is_valid() && y.is_valid() && mostly(losses_, fits))
                    found_.push_back(
                        priced(combine(Op::Equal, y, slope.times(x) + shift), kSequenceCost));
            }
        }
    }

    void add_sequences(const Column& x) {
        found_.push_back(table_.evaluate(Candidate::unary(Op::IsPrime, x.term, kBool).priced(4)));
        for (const Column& shifted : {x, x + 1, x - 1}) {
            found_.push_back(priced(is_square(shifted), shifted.term.cost + 5));
            found_.push_back(priced(is_square(8 * shifted + 1), shifted.term.cost + 7));
            add_fibonacci(shifted);
            if (bases_.size() == 1) add_beatty_members(shifted);
        }
        add_powers(x, losses_);
        add_powers(x, losses_ ^ table_.all());
    }

    // x is a Fibonacci number exactly if 5x^2 + 4 or 5x^2 - 4 is a square.
    void add_fibonacci(const Column& x) {
        const Column above = is_square(5 * square(x) + 4);
        const Column below = is_square(5 * square(x) - 4);
        found_.push_back(priced({either(above.term, below.term), (above + below).values},
                                kSequenceCost + x.term.cost));
    }

    // x is the floor of a multiple of 1/s exactly if the floor of x * s is about to rise.
    void add_beatty_members(const Column& x) {
        for (const Slope& slope : slopes_) {
            const double factor = slope.value();
            const auto rises = [&](size_t row) {
                const auto at = static_cast<double>(x.values[row]);
                return std::floor(factor * at) < std::floor(factor * (at + 1));
            };
            const auto agrees = [&](size_t row) { return rises(row) == losses_[row]; };
            const auto differs = [&](size_t row) { return !agrees(row); };
            if (factor < 1 && x.is_valid() &&
                (mostly(table_.all(), agrees) || mostly(table_.all(), differs)))
                found_.push_back(priced(combine(Op::Less, slope.times(x), slope.times(x + 1)),
                                        kSequenceCost + 2));
        }
    }

    // x + shift begins, in some base, with a digit in a range; or is a digit followed by zeros.
    void add_powers(const Column& x, const Rows& rows) {
        for (i64 base = 2; base <= kMaxBase && bases_.size() == 1; ++base) {
            for (i64 shift = -kMaxShift; shift <= kMaxShift; ++shift) {
                add_leading_digits(x + shift, base, rows);
                if (base > 2 && shift != 0) add_leading_digits((base - 1) * x + shift, base, rows);
            }
        }
    }

    void add_leading_digits(const Column& x, i64 base, const Rows& rows) {
        // The first two digits, since one says nothing in base 2.
        i64 least = kMaxInt;
        i64 greatest = 0;
        bool is_round = true;
        size_t seen = 0;
        for (size_t row = 0; row < x.values.size(); ++row) {
            if (!rows[row] || x.values[row] < base) continue;
            i64 head = x.values[row];
            for (; head >= base * base; head /= base) is_round = is_round && head % base == 0;
            least = std::min(least, head);
            greatest = std::max(greatest, head);
            ++seen;
        }
        table_.meter().spend(std::ssize(x.values) / 4);
        const auto is_outside = [&](size_t row) {
            i64 head = x.values[row];
            while (head >= base * base) head /= base;
            return head < least || head > greatest;
        };
        if (seen < 3) return;
        const bool is_point = is_round && least == greatest;
        if (!is_point && !mostly(rows ^ table_.all(), is_outside)) return;
        if (least % base == 0 && (is_point || (greatest + 1) % base == 0)) {
            least /= base;
            greatest /= base;
        }
        const Candidate exponent(spare_local(table_.evidence().family().rules(), 0), 1);
        const Candidate power = Candidate::binary(Op::Power, base, exponent);
        const Candidate test =
            is_point ? equal(x.term, least * power)
                     : both(at_most(least, x.term / power), at_most(x.term / power, greatest));
        const i64 bits = std::bit_width(static_cast<u64>(base)) - 1;
        const Candidate last = Candidate::unary(Op::BitLength, x.term) / bits;
        found_.push_back(table_.evaluate(
            {fold_over(Op::Any, exponent.expr, range_of(make_int(0), last.expr), test.expr),
             kSequenceCost + x.term.cost}));
    }

    const Table& table_;
    std::vector<Column> bases_;
    Rows losses_;
    std::vector<Slope> slopes_ = quadratic_slopes();
    std::vector<Column> found_;
};

}  // namespace

std::vector<Column> fitted_conditions(const Table& table, const Features& features) {
    return Fitter(table, features).run();
}

}  // namespace whowins::laws
