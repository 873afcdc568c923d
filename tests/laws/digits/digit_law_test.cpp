#include "laws/digits/digit_law.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "laws/find/seek.hpp"
#include "random/judge.hpp"
#include "random/pattern.hpp"
#include "support/property.hpp"
#include "support/scratch.hpp"
#include "support/shell.hpp"

namespace whowins::testing {

using namespace laws;
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(Automata, LinearConditionsAndQuantifiersAgreeWithArithmetic) {
    Budget budget;
    Meter meter(budget);
    for_all(60, [&]() -> std::string {
        const Numeration& numeration = kNumerations.at(pick(0, kNumerations.size() - 1));
        const Automata automata(numeration, meter);
        const i64 a = pick(-3, 3);
        const i64 b = pick(1, 3);
        const i64 constant = pick(-9, 9);
        const bool is_equation = one_in(2);
        const Dfa set = automata.linear({{0, a}, {1, b}}, constant, is_equation);
        const Dfa projected = automata.for_some(1, set);
        for (int tried = 0; tried < 12; ++tried) {
            const i64 x = tried < 8 ? pick(0, 12) : i64{pick(0, 1 << 30)} << 20;
            const i64 rest = a * x + constant;
            const i64 y = std::max<i64>(0, -rest / b + pick(-1, 1));
            const auto has = [&](const Dfa& dfa, const Tuple& tuple) {
                return !automata.both(dfa, automata.only(tuple)).is_empty();
            };
            if (has(set, {{0, x}, {1, y}}) !=
                    (is_equation ? rest + b * y == 0 : rest + b * y <= 0) ||
                has(projected, {{0, x}}) != (rest <= 0 && (!is_equation || rest % b == 0)))
                return fmt::format("{} * {} + {} * {} + {} in {}", a, x, b, y, constant,
                                   numeration.name);
        }
        return {};
    });
}

std::optional<DigitLaw> digit_law_of(const Program& rules, const std::string& claim = "",
                                     bool grundy = false, double seconds = 60) {
    Budget budget;
    return find_digit_law(
        {&rules, {}, claim.empty() ? Formula() : read_formula(rules, "claim", claim), grundy},
        seconds, budget);
}

TEST(DigitLaws, WythoffsGameIsProvedAndNamesItsMoves) {
    const Finding finding = seek_law(rules_of("laws/wythoff"));
    EXPECT_EQ(finding.status, LawStatus::Proved);
    EXPECT_EQ(finding.automaton.value().numeration, "Fibonacci numeration");
    const std::string rules = rules_of("laws/wythoff");
    EXPECT_EQ(
        ask_with_laws(rules, {"a=618033988749894846", "b=999999999999999997"}).verdict.outcome, -1);
    const Answer won = ask_with_laws(rules, {"a=618033988749894846", "b=2*10**18"});
    EXPECT_THAT(won.move.value(), HasSubstr("(1000000000000000003)"));
}

TEST(DigitLaws, AGuessInAWrongNumerationDoesNotEndTheSearch) {
    const std::optional<DigitLaw> law =
        digit_law_of(program_of(rules_of("laws/t-wythoff")), "", false, 300);
    EXPECT_TRUE(law.value().proof.proved);
    EXPECT_EQ(law->law.automaton.value().numeration, "Ostrowski numeration [2, 2, ...]");
}

TEST(DigitLaws, ALostStartGetsAMoveThoughAGuardBarsAHugeRange) {
    const char* const rules =
        "state a: int\nstate b: int\nrequire a >= 0 and b >= 0\nmove left(k in 1..a) if a > b: a "
        "-= k\nmove right(k in 1..b): b -= k\n";
    EXPECT_EQ(ask_with_laws(rules, {"a=10**18", "b=10**18"}).move, "right(1)");
}

TEST(DigitLaws, AClaimNeedsNoFormulaForTheMoveAndAFalseOneIsNotConfirmed) {
    const Program rules = program_of(rules_of("laws/nim-three"));
    EXPECT_TRUE(digit_law_of(rules, "a ^ b == c").value().confirms_claim);
    EXPECT_FALSE(digit_law_of(rules, "a ^ b == c and a != 50000").value().confirms_claim);
}

TEST(DigitLaws, AMoveBeyondTheFirstTablesCounts) {
    const Program rules = program_of(
        "state n: int\nrequire n >= 0\nmove take(k in 1..2) if k <= n: n -= k\nmove leap if n == "
        "90000: n = 0\n");
    const std::optional<DigitLaw> law = digit_law_of(rules, "n % 3 == 0", false, 5);
    EXPECT_FALSE(law && law->proof.proved);
}

TEST(DigitLaws, MonaAcceptsTheProofAndNoOtherAutomaton) {
    const Scratch scratch;
    for (const char* game : {"laws/wythoff", "laws/moore-four"}) {
        std::string file =
            digit_law_of(program_of(rules_of(game))).value().proof.certificate.files.back().text;
        EXPECT_THAT(shell("mona -q " + scratch.write("true.mona", file)).out,
                    HasSubstr("Formula is valid"))
            << game;
        // The automaton no longer takes the position where all is 0.
        const size_t body = file.find(" = ", file.find("pred level0"));
        file.insert(body + 3, "v0_1 ~= empty & ");
        EXPECT_THAT(shell("mona -q " + scratch.write("false.mona", file)).out,
                    AllOf(HasSubstr("counter-example"), Not(HasSubstr("is valid"))))
            << game;
    }
}

TEST(RandomDigitLaws, WhatIsProvedAgreesWithSearch) {
    int proved = 0;
    for_all(12, [&]() -> std::string {
        const bool grundy = one_in(3);
        const std::string text =
            "state n: int\nrequire n >= 0\n" +
            spelt(pick_from({"move part if n > 0: n //= 2\n", "move part if n > ?: n = n // 3\n",
                             "move part if n % 2 == 1 and n > 1: n = (n + 1) // 2\n"}) +
                  pick_from(
                      {"move one if n > 0: n -= 1\n", "move some(k in 1..2) if k <= n: n -= k\n"}) +
                  (grundy ? "" : pick_from({"", "stuck wins\n", "win if n == ?\n"})));
        const Program rules = program_of(text);
        const std::optional<DigitLaw> law = digit_law_of(rules, "", grundy, 3);
        if (!law || !law->proof.proved) return {};
        ++proved;
        Budget budget;
        Meter meter(budget);
        for (const i64 n : {pick(0, 30), pick(30, 300), pick(3000, 4000)}) {
            const i64 truth = Judge(rules, {}, {{Value(n)}}, grundy).verdict().value().number();
            if (ExactFormula(law->law.formula, meter).value({}, {{Value(n)}}) != (grundy ? truth
                                                                                  : truth < 0 ? 1
                                                                                              : 0))
                return fmt::format("the automaton is wrong at {} in\n{}", n, text);
        }
        return {};
    });
    EXPECT_GE(proved, enough(6));
}

}  // namespace
}  // namespace whowins::testing
