// Each kind of answer gets a certificate that verifies.
#include <gmock/gmock.h>

#include "rules/lang/rules.hpp"
#include "support/layers.hpp"
#include "support/paths.hpp"
#include "support/scratch.hpp"
#include "tools/certify/allowance.hpp"
#include "tools/certify/certificates.hpp"
#include "verify/document.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

JobOptions with_options(bool grundy, bool misere) {
    JobOptions options = interpreted();
    options.grundy = grundy;
    options.misere = misere;
    return options;
}

void expect_certified_answers(const std::string& folder) {
    constexpr u64 kSmall = 1500;
    constexpr size_t kLinesOfAGame = 3;
    int certified = 0;
    for (const std::string& path : files_under(folder, ".game")) {
        const std::string rules = read_text(path);
        const Program program = read_rules(path, rules);
        const std::span lines(*program.expectations);
        for (const Expectation& known : lines.first(std::min(lines.size(), kLinesOfAGame))) {
            try {
                const JobOptions options = with_options(known.goal == Goal::Grundy, false);
                const Proof proof = prove_answer(rules, known.inputs, options, kSmall);
                const i64 value =
                    known.goal == Goal::Outcome ? proof.verdict.outcome : proof.verdict.number();
                EXPECT_EQ(value, known.value) << path;
                EXPECT_EQ(verdict_on(proof.text),
                          verify::claim_text({proof.verdict.score ? Goal::Score : known.goal,
                                              proof.verdict.number()}))
                    << path;
                ++certified;
            } catch (const certify::TooLarge&) {
                break;  // Later lines are larger, as a rule.
            }
        }
    }
    EXPECT_GT(certified, 80);
}

TEST(Certificates, OfTheCatalog) { expect_certified_answers("games"); }
TEST(Certificates, OfContestProblems) { expect_certified_answers("tests/games/contest"); }

TEST(Certificates, OfMiserePlay) {
    const JobOptions misere = with_options(false, true);
    EXPECT_EQ(verdict_on(prove_answer("nim", {"heaps=1,1"}, misere).text), "win");
    EXPECT_EQ(verdict_on(prove_answer("kayles", {"n=9"}, misere).text), "loss");
    EXPECT_EQ(verdict_on(prove_sum({{"kayles", {"n=1"}}, {"nim", {"heaps=1"}}}, misere).text),
              "win");
}

TEST(Certificates, OfSums) {
    const Proof heaps = prove_sum({{"kayles", {"n=100"}}, {"nim", {"heaps=1"}}});
    EXPECT_EQ(verdict_on(heaps.text), "loss");
    EXPECT_THAT(heaps.text, HasSubstr("\nvalues\n(1) n=100: 1\n"));
    EXPECT_EQ(verdict_on(
                  prove_sum({{"kayles", {"n=11"}}, {"nim", {"heaps=3"}}}, with_options(true, false))
                      .text),
              "grundy 5");
    const Proof scores =
        prove_sum({{"valued-coins", {"coins=1,2,4"}}, {"valued-coins", {"coins=5"}}});
    EXPECT_EQ(verdict_on(scores.text), "score " + std::to_string(scores.verdict.score.value()));
}

TEST(Certificates, AWinAtOnceAmongCountlessMovesIsOneLine) {
    const std::string rules = "state n: int\nmove take(k in 1..n): n -= k\n";
    const std::string text = by_hand(rules,
                                     "input n=1000000000000000000\nclaim win\nstrategy\n"
                                     "n=1000000000000000000: take(1000000000000000000)\n");
    EXPECT_EQ(verdict_on(text), "win");
}

TEST(Certificates, MovesThatShareANameAreToldApart) {
    const std::string text =
        prove_answer("state n: int = 5\nmove go if n == 5: n = 1\nmove go if n > 0: n = 0\n", {})
            .text;
    EXPECT_THAT(text, HasSubstr("\nn=5: go #2\n"));
    EXPECT_THAT(verdict_on(edited(text, "go #2", "go")), HasSubstr("it loses"));
}

TEST(Certificates, EveryTypeOfInputComesBackExactly) {
    const std::string rules =
        "# 取石子\nparam p: list[tuple[str, bool, set]]\nparam b: bag\nparam low: int\n"
        "state 词: str\nrequire p[0][0] == 'a: \"b' and len(b) == 3 and low < 0\n"
        "move eat(c in 词) if c == 词[0]: 词 = 词[1:]\n";
    const std::string text =
        prove_answer(rules, {"p=[('a: \"b', true, {3, -1}), ('', false, {})]", "b=2,1,2",
                             "low=-9223372036854775807-1", "词=é\x01) in 2 #3\r"})
            .text;
    EXPECT_EQ(verdict_on(text), "loss");  // There are 12 characters.
    EXPECT_THAT(text, HasSubstr(R"(input p=[("a\u{3a} \u{22}b",true,{-1,3}),("",false,{})])"));
    EXPECT_THAT(text, Not(HasSubstr("\r")));
}

TEST(Certificates, PlayMayBeVeryLong) {
    const std::string rules = "state n: int\nmove take if n > 0: n -= 1\n";
    EXPECT_EQ(verdict_on(prove_answer(rules, {"n=99999"}).text), "win");
    EXPECT_THROW(prove_answer(rules, {"n=100000"}), certify::TooLarge);
}

TEST(Certificates, CountlessRepliesAreRefusedUnwalked) {
    // The solver tries only divisors, but the checker would try every number.

    const std::string lost = "state n: int\nmove quit(d in 1..n) if n % d == 0: lose\n";
    EXPECT_THAT(error_of([&] { prove_answer(lost, {"n=2**50"}); }),
                HasSubstr("steps of the plain"));
}

TEST(Certificates, VersionOneStillVerifies) {
    const std::string folder = project_root() + "/tests/tools/certify/";
    EXPECT_EQ(verdict_on(read_text(folder + "can-i-win-1.cert")), "loss");
    EXPECT_EQ(verdict_on(read_text(folder + "grundy-sum-1.cert")), "grundy 5");
    EXPECT_EQ(verdict_on(read_text(folder + "misere-sum-1.cert")), "win");
    EXPECT_EQ(verdict_on(read_text(folder + "ring-1.cert")), "loss");
    EXPECT_EQ(verdict_on(read_text(folder + "score-1.cert")), "score -1");
}

}  // namespace
}  // namespace whowins::testing
