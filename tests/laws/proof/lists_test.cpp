// Laws of lists of any length, and of scores.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "laws/proof/proving.hpp"
#include "random/pattern.hpp"
#include "random/random_game.hpp"
#include "support/property.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* kAlternating = "sum(sorted(cards)[::-2]) - sum(sorted(cards)[-2::-2])";
constexpr const char* kMisereLaw = "(xor(heaps) == 0) == (max(heaps, default=0) > 1)";

// The law and its strategy are checked by search, at lists longer than any sample too.
void expect_list_law(const Attempt& what, const std::string& input, int least) {
    const Proof proof = attempt(what);
    ASSERT_TRUE(proof.proved) << what.law << ": " << proof.missing;
    for_all(15, [&] {
        const std::string list =
            one_in(3) ? random_numbers(9, least, 1) : random_numbers(pick(0, 4), least, 3);
        return fault_at(what, proof, {fmt::format("{}={}", input, list)});
    });
}

TEST(ListLaws, NimSums) {
    expect_list_law({test_game("laws/nim") + "stuck wins\n", kMisereLaw}, "heaps", 0);
    EXPECT_TRUE(attempt({test_game("laws/staircase-nim"), "xor(heaps[1::2]) == 0"}).proved);
    expect_list_law({test_game("laws/nim"), "xor(heaps)", true}, "heaps", 0);
}

TEST(ListLaws, ExtremesAndCounts) {
    expect_list_law({test_game("contest/swap-game"), "a[0] == min(a)"}, "a", 1);
    const Attempt pairs{test_game("contest/zero-one-pairs"),
                        "min(count(s, '0'), count(s, '1')) % 2 == 0"};
    const Proof proof = attempt(pairs);
    ASSERT_TRUE(proof.proved) << proof.missing;
    EXPECT_EQ(fault_at(pairs, proof, {"s=\"0001111011\""}), "");
}

TEST(ScoreLaws, AGreedyOrderAndALinearLaw) {
    expect_list_law({test_game("contest/take-any-card"), kAlternating}, "cards", 1);
    const Attempt all{
        "state n: int\nrequire n >= 0\nmove take(k in 1..n):\n    score k\n    n -= k\n", "n"};
    const Proof proof = attempt(all);
    ASSERT_TRUE(proof.proved) << proof.missing;
    EXPECT_EQ(fault_at(all, proof, {"n=9"}), "");
}

// No sample has a list so long or a number so large, so it is for a prover to refuse these.
TEST(FalseListLaws, ARuleThatNoSampleMeetsCounts) {
    const std::string far = "def far(x) = x // 1009 == 900 and x % 1009 == 699\n";
    const std::string misere = far + test_game("laws/nim") + "stuck wins\n";
    for (const char* trap :
         {"win if len(heaps) == 20", "lose if any(far(h) for h in heaps)",
          "move both if len(heaps) > 9 and heaps[9] > 0 and heaps[0] > 0:\n    heaps[0] -= 1\n    "
          "heaps[9] -= 1",
          "move grow if len(heaps) == 12: heaps = heaps + [0]",
          "move odd if far(sum(heaps)) and heaps[len(heaps)] > 0: heaps[0] = 0"}) {
        const Proof proof = attempt({misere + trap, kMisereLaw});
        EXPECT_FALSE(proof.proved) << trap;
        EXPECT_THAT(proof.missing, HasSubstr("could not be shown")) << trap;
    }
    EXPECT_FALSE(attempt({test_game("laws/staircase-nim"), "xor(heaps[1:12][::2]) == 0"}).proved);
}

TEST(FalseListLaws, ABetterMoveOrAMissingOneCounts) {
    const std::string cards = "state cards: bag\nrequire all(v >= 1 for v in cards)\n";
    const auto refusal = [&](const char* move) {
        return attempt({cards + move, kAlternating}).missing;
    };
    EXPECT_THAT(
        refusal("move take(v in cards):\n    score v + (len(cards) == 15)\n    cards -= [v]\n"),
        HasSubstr("does better"));
    EXPECT_THAT(
        refusal("move take(v in cards) if len(cards) != 15:\n    score v\n    cards -= [v]\n"),
        HasSubstr("does as well"));
}

// Laws are offered at random, so most are false.
TEST(RandomListProofs, WhatIsProvedAgreesWithSearch) {
    int proved = 0;
    int refused = 0;
    for_all(120, [&]() -> std::string {
        const RandomGame game = random_lawful_list();
        const Attempt what{game.rules,
                           pick_from({"sum(xs) % 2 == 0", "sum(xs) % 2 == 1", "xor(xs) == 0",
                                      "xor(x % 3 for x in xs) == 0", "sum(xs[1:]) % 2 == 0",
                                      "sum(i * xs[i] for i in indices(xs)) % 2 == 0"})};
        const Proof proof = attempt(what);
        ++(proof.proved ? proved : refused);
        std::string fault;
        for (const std::vector<std::string>& start : game.more) {
            if (proof.proved && fault.empty()) fault = fault_at(what, proof, start);
        }
        return fault;
    });
    EXPECT_GE(proved, enough(4));
    EXPECT_GE(refused, enough(40));
}

}  // namespace
}  // namespace whowins::testing
