#include <gmock/gmock.h>

#include "laws/proof/proving.hpp"
#include "support/layers.hpp"
#include "support/scratch.hpp"
#include "support/shell.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;
using Starts = std::vector<std::vector<std::string>>;

Starts grid(const std::vector<std::string>& names, int side) {
    Starts starts = {{}};
    for (const std::string& name : names) {
        Starts longer;
        for (const auto& start : starts) {
            for (int value = 0; value < side; ++value) {
                longer.push_back(start);
                longer.back().push_back(name + "=" + std::to_string(value));
            }
        }
        starts = longer;
    }
    return starts;
}

// Proves the law, then checks it and its strategy by search for small values of the free inputs.
Proof expect_proved(const Attempt& what, const std::vector<std::string>& free) {
    Proof proof = attempt(what);
    EXPECT_TRUE(proof.proved) << what.law << ": " << proof.missing;
    for (const auto& start : grid(free, free.size() == 1 ? 14 : free.size() == 2 ? 6 : 4)) {
        if (proof.proved) {
            EXPECT_EQ(fault_at(what, proof, start), "");
        }
    }
    return proof;
}

TEST(TrueLaws, Remainders) {
    EXPECT_TRUE(
        expect_proved({test_game("laws/take-one-or-two"), "n % 3 == 0"}, {"n"}).holds_in_play);
    expect_proved({test_game("laws/bash"), "n % (m + 1) == 0"}, {"m", "n"});
    expect_proved({test_game("laws/bash"), "n % 8 == 0", false, {"m=7"}}, {"n"});
    expect_proved({test_game("laws/one-two-k"),
                   "n % 3 == 0 if k % 3 != 0 else n % (k + 1) % 3 == 0 and n % (k + 1) != k"},
                  {"k", "n"});
}

TEST(TrueLaws, TwoNumbers) {
    expect_proved({test_game("laws/alice-brown"), "abs(a - b) <= 1"}, {"a", "b"});
    expect_proved({test_game("laws/king-to-corner"), "a % 2 == 0 and b % 2 == 0"}, {"a", "b"});
    expect_proved({test_game("laws/chomp-two-rows"), "a == b + 1"}, {"a", "b"});
}

TEST(TrueLaws, Euclid) {
    expect_proved({test_game("laws/euclid"), "a != b and max(a, b)**2 < a * b + min(a, b)**2"},
                  {"a", "b"});
}

TEST(TrueLaws, GrundyValues) {
    expect_proved({test_game("laws/bash-grundy"), "n % (m + 1)", true}, {"m", "n"});
    expect_proved({test_game("laws/lasker-nim"),
                   "n - 1 if n > 0 and n % 4 == 0 else n + 1 if n % 4 == 3 else n", true},
                  {"n"});
    expect_proved({R"(
param low: int
param high: int
state n: int
require 1 <= low <= high and n >= 0
move take(k in low..high) if k <= n: n -= k)",
                   "n % (low + high) // low", true},
                  {"low", "high", "n"});
}

TEST(TrueLaws, PowersOfTwoThatDivide) {
    expect_proved({test_game("laws/divisor-grundy"), "bit_length(n & -n) - 1", true}, {"n"});
}

TEST(TrueLaws, NimSums) {
    expect_proved({test_game("laws/nim-three"), "a ^ b == c"}, {"a", "b", "c"});
    expect_proved({test_game("laws/nim-two"), "a ^ b", true}, {"a", "b"});
}

TEST(TrueLaws, ChoicesFromCollections) {
    const std::string heap = "state n: int\nrequire n >= 1\n";
    expect_proved({heap + "move take(d in divisors(n)) if d < n: n -= d", "n % 2 == 1"}, {"n"});
    expect_proved({heap + "move take(k in [1] + primes(n)) if k <= n: n -= k", "n % 4 == 0"},
                  {"n"});
    expect_proved({heap + "move take(k in range(1, n + 1, 2)): n -= k", "n % 2 == 0"}, {"n"});
    expect_proved({test_game("laws/powers-of-two"), "n % 3 == 0"}, {"n"});
}

TEST(TrueLaws, MiserePlayAndEndings) {
    expect_proved({test_game("laws/bash") + "stuck wins", "n % (m + 1) == 1"}, {"m", "n"});
    const std::string heap = "state n: int\nrequire n >= 1\n";
    expect_proved({heap + "stuck wins\nmove take(k in 1..3) if k <= n: n -= k", "n % 4 == 1"},
                  {"n"});
    expect_proved({heap + "move take(k in 1..3):\n    n -= k\n    lose if n <= 0", "n % 4 == 1"},
                  {"n"});
    expect_proved(
        {heap + "stuck draws\nlose if n <= 0\nmove take(k in 1..2): n -= k", "n % 3 == 0"}, {"n"});
}

TEST(TrueLaws, TurnsAndMovingAgain) {
    expect_proved({R"(
state a: int
state b: int
require a >= 0 and b >= 0
move left if turn == 0 and a > 0: a -= 1
move right if turn == 1 and b > 0: b -= 1)",
                   "a <= b if turn == 0 else b <= a"},
                  {"a", "b"});
    expect_proved({R"(
state n: int
require n >= 0
move take if n > 0:
    n -= 1
    again if n % 2 == 1)",
                   "n % 4 == 0 or n % 4 == 3"},
                  {"n"});
}

TEST(TrueLaws, ALawOfTheStartsIsExtendedToAllOfPlay) {
    EXPECT_FALSE(expect_proved({R"(
param goal: int
state total: int = 0
require goal >= 1
move add(k in 1..10):
    total += k
    win if total >= goal)",
                                "goal % 11 == 0"},
                               {"goal"})
                     .holds_in_play);
    EXPECT_FALSE(expect_proved({test_game("traps/overdraft"), "n % 3 == 0 and n < 5000"}, {"n"})
                     .holds_in_play);
}

TEST(TrueLaws, ListsOfFixedLengthAndDefs) {
    expect_proved({R"(
param a: int
param b: int
state heaps: list = [a, b]
require a >= 0 and b >= 0
def room(i):
    let most = 0
    for j in 0..1:
        if j == i:
            most += heaps[j]
    return most
move take(i in indices(heaps), k in 1..room(i)): heaps[i] -= k)",
                   "heaps[0] == heaps[1]"},
                  {"a", "b"});
}

TEST(TrueLaws, NamesThatSmtLibOrCommentsMightTripOn) {
    expect_proved({R"(
param div: int
state größe: int
state q1: int
require div >= 1 and größe >= 0
move mod(ite in 1..div) if ite <= größe: größe -= ite)",
                   "größe % (div + 1) == 0 # ) (assert false)"},
                  {"div", "größe", "q1"});
}

TEST(Certificate, TellsTheProofAndEachFileIsUnsatisfiable) {
    const Proof proof = expect_proved({test_game("laws/divisor"), "n % 2 == 1"}, {"n"});
    const std::string& words = proof.certificate.words;
    for (const char* part : {"n % 2 == 1", "n >= 1", "subtract(1)", "measure", "unbounded"})
        EXPECT_THAT(words, HasSubstr(part));
    EXPECT_GE(proof.certificate.files.size(), 4U);
    const Scratch scratch;
    for (const auto& [name, text] : proof.certificate.files) {
        EXPECT_THAT(words, HasSubstr(name));
        EXPECT_EQ(
            shell("timeout 60 cvc5 --strict-parsing '" + scratch.write(name, text) + "' 2>&1").out,
            "unsat\n")
            << text;
    }
}

}  // namespace
}  // namespace whowins::testing
