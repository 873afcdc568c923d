#include <gmock/gmock.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "laws/proof/proving.hpp"
#include "support/layers.hpp"
#include "support/scratch.hpp"

namespace whowins::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

std::string refusal(const Attempt& what) {
    const Proof proof = attempt(what);
    EXPECT_FALSE(proof.proved) << what.rules;
    EXPECT_TRUE(proof.certificate.files.empty());
    return proof.missing;
}

// Take one or two, with more lines. `far()` holds only at n = 908799, a multiple of 3, which is
// near no number in the rules. So no sample finds it, and a prover has to.
std::string with_trap(const std::string& lines) {
    return R"(
state n: int
require n >= 0
def at(x) = x // 1009 == 900 and x % 1009 == 699
def far() = at(n)
move take(k in 1..2) if k <= n: n -= k
)" + lines;
}

TEST(FalseLaws, TheTrapsAreRefusedWithASuspect) {
    const auto suspects = [](const char* game, const char* law) {
        const Proof proof = attempt({test_game(game), law});
        EXPECT_FALSE(proof.proved) << game;
        return proof.suspects;
    };
    EXPECT_THAT(suspects("traps/big-step", "n % 3 == 0"), Contains(Assignment{{"n", "1500"}}));
    EXPECT_THAT(suspects("traps/late-third-move", "n % 3 == 0"),
                Contains(Assignment{{"n", "1000000000002"}}));
    EXPECT_FALSE(suspects("traps/overdraft", "n % 3 == 0").empty());
    EXPECT_FALSE(suspects("traps/capped-nim", "a == b").empty());
    EXPECT_THAT(suspects("laws/divisor", "n == 1 or (n > 2 and is_prime(n))"),
                Contains(Assignment{{"n", "9"}}));
}

TEST(FalseLaws, AProverFindsAMoveThatNoSampleHas) {
    EXPECT_TRUE(attempt({with_trap(""), "n % 3 == 0"}).proved);
    const Proof proof = attempt({with_trap("move jump if far(): n -= 3"), "n % 3 == 0"});
    EXPECT_FALSE(proof.proved);
    EXPECT_THAT(proof.suspects, Contains(Assignment{{"n", "908799"}}));
}

TEST(FalseLaws, EachWayOfEndingCounts) {
    for (const char* trap :
         {"win if far()", "lose if at(n - 1)", "draw if at(n - 1)", "move jump if far(): win",
          "move jump if far(): draw", "move jump if far():\n    n -= 1\n    again",
          "move jump if far(): n = -1"})
        EXPECT_NE(refusal({with_trap(trap), "n % 3 == 0"}), "");
}

TEST(FalseLaws, AMissingMoveCounts) {
    const std::string rules = R"(
state n: int
require n >= 0
def far() = n // 1009 == 900 and n % 1009 == 700
move take(k in 1..2) if k <= n and not far(): n -= k
)";
    EXPECT_THAT(refusal({rules, "n % 3 == 0"}), HasSubstr("some move wins"));
    EXPECT_THAT(refusal({rules, "n % 3", true}), HasSubstr("every smaller value"));
    // There the player is stuck, and wins.
    EXPECT_THAT(refusal({rules + "stuck wins", "n % 3 == 1"}), HasSubstr("every loss has a move"));
}

TEST(FalseLaws, GrundyValuesOfParts) {
    EXPECT_THAT(refusal({with_trap("move cut if far(): split 1, 4"), "n % 3", true}),
                HasSubstr("keeps the value"));
    EXPECT_THAT(refusal({"state n: int\nmove never if false: n = 0", "-1", true}),
                HasSubstr("never negative"));
}

TEST(FalseLaws, DivisionRoundsDownForNegativeDivisorsToo) {
    const std::string rules =
        "state n: int\nrequire n >= 0\nmove take(k in 1..2) if k <= n: n -= k";
    EXPECT_TRUE(attempt({rules, "-n % -3 * -1", true}).proved);
    // This is the law if remainders are never negative, as in SMT-LIB.
    EXPECT_NE(refusal({rules, "n % -3", true}), "");
}

TEST(EndlessGames, AreRefusedThoughTheLawIsConsistent) {
    for (const char* rules :
         {"state n: int\nmove down: n -= 1", "state n: int\nrequire n >= 0\nmove up: n += 1",
          "state n: int\nrequire 0 <= n <= 1\nmove flip: n = 1 - n"})
        EXPECT_THAT(refusal({rules, "n % 2 == 0"}), HasSubstr("play ends"));
    EXPECT_THAT(refusal({with_trap("move back if far(): n += 1"), "n % 3 == 0"}),
                HasSubstr("play ends"));
}

TEST(FaultyRules, AnErrorThatPlayCanReachSpoilsTheProof) {
    for (const char* trap : {"move odd if far() and 1 // (n - n) > 5 and false: n = 0",
                             "move odd if [1, 2][2 if far() else 0] > 5: n = 0",
                             "move odd(k in 5..isqrt(-1 if far() else 0)) if false: n = 0",
                             "lose if far() and 2 ** (0 - n) < 0 and false"})
        EXPECT_THAT(refusal({with_trap(trap), "n % 3 == 0"}), HasSubstr("raise an error")) << trap;
    EXPECT_THAT(refusal({with_trap(""), "n % 3 == 0 * (1 // n)"}), HasSubstr("raise an error"));
}

TEST(FaultyRules, ContradictoryRequirementsProveNothing) {
    for (const char* lines :
         {"require n < 0", "require n % 4 == 1\nrequire n % 2 == 0", "require false"})
        EXPECT_THAT(refusal({with_trap(lines), "n % 3 == 1"}), HasSubstr("no inputs meet"));
    EXPECT_THAT(refusal({with_trap("require is_prime(n) and 24 <= n <= 28"), "n % 3 == 1"}),
                HasSubstr("no inputs"));
}

TEST(UnreadableRules, GetTheReason) {
    EXPECT_THAT(refusal({test_game("contest/georgia-and-bob"), "len(men) == 0"}),
                HasSubstr("'men' is a set"));
    EXPECT_THAT(refusal({test_game("laws/kayles"), "n == 0"}), HasSubstr("Grundy values"));
    EXPECT_THAT(refusal({with_trap("lose if sum(digits(n)) < 0"), "n % 3 == 0"}),
                HasSubstr("test.game:7"));
    EXPECT_THAT(refusal({with_trap("stuck wins"), "n % 3", true}), HasSubstr("no Grundy values"));

    EXPECT_THROW(attempt({with_trap(""), "m == 3"}), InputError);
}

// Shell scripts take the place of both provers.
class FakeProvers : public ::testing::Test {
protected:
    void TearDown() override {
        for (const char* name : kNames) unsetenv(name);
    }
    void use_program(const std::string& path) {
        for (const char* name : kNames) setenv(name, path.c_str(), 1);
    }
    void use(const std::string& body) { use_program(scratch.script("prover", body)); }
    // A prover that never answers, and notes its id.
    void use_hanging() { use("echo $$ >> '" + scratch.path() + "/ids'\nexec sleep 600"); }
    bool has_started() const { return !read_text(scratch.path() + "/ids").empty(); }
    bool is_running() const { return kill(std::stoi(read_text(scratch.path() + "/ids")), 0) == 0; }

    static constexpr std::array<const char*, 2> kNames = {"WHOWINS_Z3", "WHOWINS_CVC5"};
    Scratch scratch;
    Attempt true_law = {with_trap(""), "n % 3 == 0"};
};

TEST_F(FakeProvers, OneThatDeniesEverythingIsNotBelieved) {
    use("echo unsat");
    EXPECT_THAT(refusal({with_trap("move jump if far(): n -= 3"), "n % 3 == 0"}),
                HasSubstr("not trusted"));
}

TEST_F(FakeProvers, OnlyACleanUnsatCounts) {
    for (const char* body : {"echo '(error \"x\")'; echo unsat", "echo unsat; exit 1",
                             "echo unsat; kill -9 $$", "echo unknown", "echo unsatisfied", "true",
                             "echo sat", "echo sat; echo '((define-fun $n () Int (- x'"}) {
        use(body);
        EXPECT_THAT(refusal(true_law), HasSubstr("could not be shown")) << body;
    }
}

TEST_F(FakeProvers, WithoutAnyItSaysWhatToInstall) {
    use_program(scratch.path() + "/nothing");
    EXPECT_THAT(refusal(true_law), HasSubstr("apt install z3 cvc5"));
}

TEST_F(FakeProvers, EitherRealOneIsEnough) {
    for (const char* broken : kNames) {
        TearDown();
        setenv(broken, scratch.script("prover", "exec sleep 600").c_str(), 1);
        EXPECT_TRUE(attempt(true_law).proved) << broken;
    }
}

TEST_F(FakeProvers, OneThatHangsIsKilledAtTheDeadline) {
    use_hanging();
    true_law.seconds = 2;
    EXPECT_THAT(refusal(true_law), HasSubstr("ran out"));
    ASSERT_TRUE(has_started());
    EXPECT_FALSE(is_running());
}

TEST_F(FakeProvers, OneThatHangsIsKilledOnCancelling) {
    use_hanging();
    std::atomic<bool> cancel = false;
    const std::jthread user([&](const std::stop_token& stop) {
        while (!has_started() && !stop.stop_requested())
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        cancel = true;
    });
    Limits limits;
    limits.cancel = &cancel;
    EXPECT_THROW(attempt(true_law, limits), Cancelled);
    EXPECT_FALSE(is_running());
}

}  // namespace
}  // namespace whowins::testing
