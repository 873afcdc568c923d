#include <gmock/gmock.h>

#include "support/scratch.hpp"
#include "support/shell.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string without_provers(const std::string& command) {
    return "WHOWINS_Z3=/none WHOWINS_CVC5=/none " + command;
}

TEST(LawCommand, WritesACertificateThatAProverAccepts) {
    const Scratch scratch;
    const std::string folder = scratch.path() + "/new/proof";
    const Finished run = shell("whowins law divisor --json --proof " + folder);
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.out,
                StartsWith(R"({"status":"proved","law":"n % 2 == 1","period":2,"preperiod":1,)"));
    EXPECT_THAT(read_text(folder + "/proof.txt"), HasSubstr("subtract(1)"));
    EXPECT_EQ(shell("z3 " + files_under(folder, ".smt2").at(0)).out, "unsat\n");
}

std::string law_of(const std::string& rules, const std::string& options = "") {
    const Scratch scratch;
    const Finished run = shell("whowins law " + scratch.write("g.game", rules) + " " + options);
    return run.out + run.err;
}

TEST(LawCommand, AConjectureAgreesWithTheExpectLines) {
    const std::string rules =
        "state n: int\nrequire n >= 0\nlose if sum(digits(n)) == 100\n"
        "move take(k in 1..2) if k <= n: n -= k\n";
    EXPECT_THAT(law_of(rules, "--time 20"), HasSubstr("n % 3 == 0"));
    EXPECT_THAT(law_of(rules + "expect n=199999999999: loss\n", "--time 5"),
                ::testing::Not(HasSubstr("exactly when n % 3 == 0.")));
}

TEST(LawCommand, AHandfulOfStartsMakesNoConjecture) {
    EXPECT_THAT(law_of("state w: str\nrequire w == \"ab\"\nmove m if len(w) > 0: w = w[1:]\n"),
                ::testing::Not(HasSubstr("Conjecture")));
}

TEST(LawCommand, APartizanLawSaysWhoseTurnItIs) {
    EXPECT_THAT(law_of("state n: int\nrequire n >= 0\nmove m if n > turn: n -= 1 + turn\n"),
                HasSubstr("turn"));
}

TEST(LawCommand, StartsAreFoundAmongTheWordsOfARequireLine) {
    EXPECT_THAT(law_of("param s: str\nrequire s in [\"a\", \"b\"]\nstate n: int\nrequire n >= 0\n"
                       "move take(k in 1..2) if k <= n: n -= k\n"),
                HasSubstr("n % 3 == 0"));
}

TEST(LawCommand, SaysIfTheCertificateCannotBeWritten) {
    const Scratch scratch;
    const Finished run = shell("whowins law coins --proof " + scratch.write("file", ""));
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr("cannot make the folder"));
}

TEST(LawCommand, ARefutedClaimHasStatusOne) {
    const Finished run = shell("whowins law nim --json --claim 'len(heaps) < 2'");
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.out, HasSubstr(R"("counterexample":{"heaps":[0,0]})"));
}

TEST(LawCommand, ReportsWhatItHasWhenTheTimeRunsOut) {
    const Finished run = shell("whowins law tests/games/laws/wythoff.game --json --time 0.05");
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.out, StartsWith(R"({"status":")"));
}

TEST(LawCommand, WithNoProverALawStaysAConjectureAndDoesNotAnswer) {
    const Finished law = shell(without_provers("whowins law divisor"));
    EXPECT_EQ(law.status, 0);
    EXPECT_THAT(law.out, StartsWith("Conjecture"));
    EXPECT_THAT(law.out, HasSubstr("install z3 and cvc5"));
    const Finished answer = shell(without_provers("whowins solve divisor n=10**18 --method law"));
    EXPECT_EQ(answer.status, 3);
    EXPECT_EQ(answer.out, "");
    EXPECT_THAT(answer.err, HasSubstr("n % 2 == 1. It agrees with search at"));
}

TEST(LawCommand, LawsCanBeSwitchedOff) {
    const std::string question = "whowins solve tests/games/laws/nim-two.game a=10**18 b=10**18";
    EXPECT_THAT(shell(question + " --json").out, HasSubstr(R"("method":"law")"));
    EXPECT_EQ(shell(question + " --without laws,native --time 0.5").status, 3);
}

}  // namespace
}  // namespace whowins::testing
