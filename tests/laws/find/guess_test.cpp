// The guesser alone, with no prover. The laws are those that the games' sources give.
#include <gtest/gtest.h>

#include "laws/find/seek.hpp"
#include "laws/guess/guesser.hpp"
#include "rules/lang/formula_text.hpp"
#include "support/layers.hpp"

namespace whowins::testing {
namespace {

std::string guess(const std::string& rules, bool grundy = false,
                  laws::Reach reach = laws::Reach::Starts) {
    Budget budget;
    Meter meter(budget);
    const laws::Family family(program_of(rules), {});
    laws::Evidence evidence(family, grundy, meter);
    const ExprPtr law = laws::Guesser(evidence, reach, meter).guess(laws::Evidence::kLevels);
    return law ? formula_text(family.rules(), *law) : "none";
}

TEST(Guess, LinearConditionsAndRemainders) {
    EXPECT_EQ(guess(rules_of("laws/bash")), "n % (m + 1) == 0");
    EXPECT_EQ(guess(rules_of("laws/bash"), true), "n % (m + 1)");
    EXPECT_EQ(guess(rules_of("laws/alice-brown")), "abs(a - b) <= 1");
    EXPECT_EQ(guess(rules_of("laws/king-to-corner")), "a % 2 == 0 and b % 2 == 0");
    EXPECT_EQ(guess(rules_of("laws/one-two-k")),
              "n % 3 == 0 if k % 3 != 0 else (n + 1) % (k + 1) % 3 == 1");
}

TEST(Guess, CyclesWithExceptionsOrARise) {
    EXPECT_EQ(guess(rules_of("laws/subtract-1-3-4"), true), "[0, 1, 0, 1, 2, 3, 2][n % 7]");
    EXPECT_EQ(guess(rules_of("laws/lasker-nim"), true),
              "0 if n == 0 else n + [-1, 0, 0, 1][n % 4]");
}

TEST(Guess, CurvesAndSequences) {
    EXPECT_EQ(guess(rules_of("laws/euclid")), "a != b and max(a, b)**2 < a * b + min(a, b)**2");
    EXPECT_EQ(guess(rules_of("laws/wythoff")),
              "min(a, b) == (abs(a - b) + isqrt(5 * abs(a - b)**2)) // 2");
    EXPECT_EQ(guess(rules_of("laws/fibonacci-nim")),
              "isqrt(5 * n**2 + 4)**2 == 5 * n**2 + 4 or isqrt(5 * n**2 - 4)**2 == 5 * n**2 - 4");
    EXPECT_EQ(guess(rules_of("laws/multiplication")),
              "not any(1 <= (n - 1) // 18**i <= 8 for i in 0..bit_length(n - 1) // 4)");
    EXPECT_EQ(guess("state a: int\nstate b: int\nrequire a >= 0 and b >= 0\n"
                    "win if 2 * b != a * a + 3 * a\nmove never if false: a = 0\n"),
              "a * a + 3 * a == 2 * b");
}

TEST(Guess, BitsAndFolds) {
    EXPECT_EQ(guess(rules_of("laws/nim-three")), "(a ^ b ^ c) == 0");
    EXPECT_EQ(guess(rules_of("laws/divisor-grundy"), true), "bit_length(n & -n) - 1");
    EXPECT_EQ(guess(rules_of("laws/staircase-nim")), "xor(heaps[1::2]) == 0");
}

TEST(Guess, ScoresStrsAndTrees) {
    EXPECT_EQ(guess(rules_of("contest/take-any-card")),
              "2 * sum(sorted(cards)[::-2]) - sum(cards)");
    EXPECT_EQ(guess(rules_of("contest/vowels-game")), "sum(h in \"aeiou\" for h in s) == 0");
    EXPECT_EQ(guess(rules_of("contest/removing-coins")),
              "diameter(builtins.neighbours(len(edges) + 1, edges)) % 3 == 1");
}

TEST(Guess, NumberTheoryInPlainTerms) {
    EXPECT_EQ(guess(rules_of("contest/deleting-divisors")),
              "n % 2 == 1 or (popcount(n) == 1 and bit_length(n) % 2 == 0)");
    EXPECT_EQ(
        guess("state n: int\nrequire n >= 1\nmove divide(d in divisors(n)) if d > 1: n //= d\n",
              true),
        "len(factors(n))");
}

TEST(Guess, NegativeInputsCountUnlessTheyAreRuledOut) {
    EXPECT_EQ(guess("state n: int\nmove take(k in 1..3) if k <= n: n -= k\n"),
              "n <= 0 or n % 4 == 0");
}

TEST(Guess, ALawOfPlayReadsStateThatHasAnInitialValue) {
    const std::string rules =
        "param n: int\nstate total: int = 0\nrequire n >= 1\n"
        "move add(k in 1..4):\n    total += k\n    win if total >= n\n";
    EXPECT_EQ(guess(rules), "n % 5 == 0");
    EXPECT_EQ(guess(rules, false, laws::Reach::Play), "(n - total) % 5 == 0");
}

TEST(Guess, AGameWithNoKnownLawGetsNone) {
    EXPECT_EQ(guess(rules_of("traps/grundy-split")), "none");
}

}  // namespace
}  // namespace whowins::testing
