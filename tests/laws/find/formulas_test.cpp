#include <gtest/gtest.h>

#include "laws/find/repetition.hpp"
#include "laws/guess/candidate.hpp"
#include "laws/law/exact_formula.hpp"
#include "rules/lang/formula_text.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"
#include "support/property.hpp"

namespace whowins::testing {
namespace {

const ExprPtr kN = make(Op::State, kInt, {});

constexpr const char* kHeap =
    "state n: int\nrequire n >= 0\ndef sq(x) = x * x\nmove m if n > 0: n -= 1\n";

class Formulas : public ::testing::Test {
protected:
    std::optional<i64> exact(const std::string& text, i64 n) {
        return laws::ExactFormula(read_formula(family.rules(), "law", text), meter)
            .value({}, {{Value(n)}});
    }

    i64 interpreted(const std::string& text, i64 n) {
        const Formula formula = read_formula(family.rules(), "law", text);
        const Constants constants;
        const Position position{{Value(n)}};
        Evaluator evaluator(formula.program, constants, meter);
        evaluator.look_at(position);
        return evaluator.number(*formula.expr);
    }

    std::string text_of(const ExprPtr& expr) const { return formula_text(family.rules(), *expr); }

    Budget budget;
    Meter meter{budget};
    laws::Family family{program_of(kHeap), {}};
};

laws::Candidate random_condition(int depth);

laws::Candidate random_number(int depth) {
    if (depth == 0) return one_in(2) ? laws::Candidate(pick(-3, 9)) : laws::Candidate(kN, 1);
    const laws::Candidate a = random_number(pick(0, depth - 1));
    switch (pick(0, 7)) {
        case 0: return a + random_number(depth - 1);
        case 1: return a - random_number(depth - 1);
        case 2: return laws::Candidate(pick(-2, 3)) * a;
        case 3: return a / (one_in(4) ? -pick(1, 3) : pick(1, 5));
        case 4: return a % pick(1, 6);
        case 5:
            return laws::Candidate::binary(one_in(2) ? Op::BitXor : Op::BitAnd, a,
                                           random_number(depth - 1));
        case 6:
            return laws::Candidate::binary(one_in(2) ? Op::MinOfTwo : Op::MaxOfTwo, a,
                                           random_number(depth - 1));
        default:
            return laws::Candidate::choose(random_condition(depth - 1), a,
                                           random_number(depth - 1));
    }
}

laws::Candidate random_condition(int depth) {
    switch (depth == 0 ? 0 : pick(0, 5)) {
        case 1: return both(random_condition(depth - 1), random_condition(depth - 1));
        case 2: return either(random_condition(depth - 1), random_condition(depth - 1));
        case 3: return random_condition(depth - 1).negated();
        case 4: return among(random_number(depth - 1), {1, 4, 20});
        default:
            return laws::Candidate::binary(
                std::array{Op::Equal, Op::NotEqual, Op::Less, Op::LessEqual}.at(pick(0, 3)),
                random_number(depth), random_number(0));
    }
}

TEST_F(Formulas, TextFoldingAndBothEvaluatorsAgree) {
    for_all(400, [&]() -> std::string {
        const laws::Candidate term = random_condition(3);
        const i64 n = pick(-20, 60);
        const i64 value = interpreted(text_of(term.expr), n);
        const bool agrees =
            exact(text_of(term.expr), n) == value &&
            interpreted(text_of(term.negated().expr), n) == 1 - value &&
            interpreted(text_of(laws::with_replacements(term.expr, {{key_of(*kN), make_int(n)}})),
                        0) == value;
        return agrees ? "" : text_of(term.expr) + " at " + std::to_string(n);
    });
}

TEST_F(Formulas, NothingOverflows) {
    const i64 n = 1'000'000'000'000'000'000;
    EXPECT_EQ(exact("isqrt(sq(n) + 1)", n), n);
    EXPECT_EQ(exact("(n**3 + 7) % n", n), 7);
    EXPECT_EQ(exact("sum(n for k in 1..100) // 100", n), n);
    EXPECT_EQ(exact("bit_length(n << 100) - bit_length(n)", n), 100);
    EXPECT_EQ(exact("n * n in {1, 2}", n), 0);
    EXPECT_EQ(exact("-(n * n + 1) // (n * n)", n), -2);
    EXPECT_EQ(exact("n * n", n), std::nullopt);
    EXPECT_THROW(exact("n * n // (n - n)", n), PlayError);
    EXPECT_THROW(exact("2**n > 0", n), PlayError);
}

TEST_F(Formulas, APeriodThatIsReadOffIsTrueAndLeast) {
    int periodic = 0;
    for_all(300, [&]() -> std::string {
        const Formula formula = family.formula(random_condition(3).expr);
        laws::Discovery found{laws::Law{formula}};
        laws::add_period(family, meter, found);
        const Finding& finding = found.finding;
        if (!finding.period) return "";
        ++periodic;
        const i64 period = *finding.period;
        const i64 start = *finding.preperiod;
        laws::ExactFormula law(formula, meter);
        const auto at = [&](i64 n) { return law.value({}, {{Value(n)}}); };
        const auto repeats = [&](i64 from, i64 step) {
            for (i64 n = from; n < from + 2 * period + 200; ++n) {
                if (at(n) != at(n + step)) return false;
            }
            return true;
        };
        bool is_right = repeats(start, period) && repeats(1'000'000, period) &&
                        (start == 0 || at(start - 1) != at(start - 1 + period));
        for (i64 less = 1; less < period; ++less) is_right = is_right && !repeats(start, less);
        return is_right ? "" : formula_text(formula);
    });
    EXPECT_GE(periodic, enough(70));
}

}  // namespace
}  // namespace whowins::testing
