// Laws that are not proved: how they are tested, and what they may answer.
#include <gmock/gmock.h>

#include "laws/find/seek.hpp"
#include "laws/guess/local_test.hpp"
#include "support/scratch.hpp"
#include "support/shell.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

TEST(Conjectures, ALawThatIsFalseOnlyBeyondSearchContradictsItself) {
    Budget budget;
    Meter meter(budget);
    const laws::Family family(program_of(rules_of("contest/deleting-divisors")), {});
    laws::Evidence evidence(family, false, meter);
    evidence.grow();
    const auto test = [&](const std::string& law) {
        return laws::test_locally(evidence, read_formula(family.rules(), "law", law), meter);
    };
    const std::string law = "n % 2 == 1 or popcount(n) == 1 and bit_length(n) % 2 == 0";
    EXPECT_FALSE(test(law).failure);
    EXPECT_GT(test(law).passed, 100);
    EXPECT_TRUE(test(law + " or n > 10**6 and n % 10 == 0").failure);
}

TEST(Conjectures, OneThatFailsWhereTheProverSuspectsIsNotOffered) {
    EXPECT_NE(seek_law(rules_of("traps/late-third-move")).law, "n % 3 == 0");
}

TEST(Conjectures, DrawsHaveALawOfTheirOwn) {
    const Finding finding = seek_law(rules_of("contest/clear-versus-fill"));
    EXPECT_EQ(finding.status, LawStatus::Conjecture);
    EXPECT_EQ(finding.law, "false");
    EXPECT_THAT(finding.draws, HasSubstr("count(s, \"1\")"));
    EXPECT_THAT(finding.basis, HasSubstr("not fitted to"));
}

TEST(Conjectures, ARecurrenceIsSaidInWords) {
    EXPECT_THAT(seek_law(rules_of("laws/thrice-the-last")).statement,
                HasSubstr("the one before, plus the one 4 places back"));
}

// Its program, in Python, run on the input.
std::string output_of(const std::string& arguments, const std::string& input) {
    const Scratch scratch;
    const Finished emitted = shell("whowins emit --lang python --time 120 " + arguments);
    EXPECT_THAT(emitted.out, HasSubstr("UNPROVED")) << emitted.err;
    return shell("echo " + input + " | python3 " + scratch.write("p.py", emitted.out)).out;
}

TEST(Conjectures, AStrategyOrAnAutomatonBecomesAProgram) {
    const std::string coins = "tests/games/contest/one-or-half-coins.game";
    EXPECT_THAT(
        shell("whowins solve " + coins + " n=5000 --json").out,
        HasSubstr("\"score\":" +
                  std::to_string(std::stoi(output_of(coins + " --conjecture", "5000"))) + ","));
    const std::string cows = "tests/games/contest/legendre-cows.game";
    EXPECT_THAT(shell("whowins solve " + cows + " k=3 piles=1536,9 --grundy --json").out,
                HasSubstr("\"grundy\":" +
                          std::to_string(
                              std::stoi(output_of(cows + " --conjecture --grundy", "3 2 1536 9"))) +
                          ","));
}

TEST(Conjectures, TheyAnswerOnlyIfAskedTo) {
    const std::string question =
        "whowins solve tests/games/contest/cake-game.game 'cakes=[1] * 2000' --without native "
        "--json ";
    const Finished refused = shell(question + "--time 2");
    EXPECT_EQ(refused.status, 3);
    EXPECT_EQ(refused.out, "");
    const Finished answered = shell(question + "--conjecture");
    EXPECT_THAT(answered.out, StartsWith(R"({"outcome":"win","score":2,)"));
    EXPECT_THAT(answered.out, HasSubstr(R"("proved":false)"));
    EXPECT_THAT(shell("whowins solve coins n=4 --conjecture --json").out, Not(HasSubstr("proved")));
}

TEST(Conjectures, AClaimIsWrittenOnlyOnceItIsTested) {
    const std::string game = "tests/games/contest/georgia-and-bob.game --claim ";
    EXPECT_EQ(
        output_of(game + "'xor(g - 1 for g in gaps([0] + sorted(men))[::-2]) == 0'", "3 1 2 3"),
        "loss\n");
    const Finished refuted = shell("whowins emit " + game + "'sum(men) % 2 == 0'");
    EXPECT_EQ(refuted.status, 2);
    EXPECT_THAT(refuted.err, HasSubstr("the claim is false"));
}

}  // namespace
}  // namespace whowins::testing
