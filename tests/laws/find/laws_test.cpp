#include <gmock/gmock.h>

#include "laws/find/bounded.hpp"
#include "laws/find/seek.hpp"
#include "solve/answers/open_game.hpp"
#include "solve/answers/tabulate.hpp"
#include "support/layers.hpp"

namespace whowins::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pair;

constexpr const char* kCountUp =
    "param n: int\nstate total: int = 0\nrequire 0 <= total < n\n"
    "move add(k in 1..4):\n    total += k\n    win if total >= n\n";

std::string proved_law(const Finding& finding) {
    return finding.status == LawStatus::Proved ? finding.law : "not proved: " + finding.basis;
}

TEST(Laws, APeriodicLawHasItsPeriodAndACertificate) {
    const Finding finding = seek_law("divisor");
    EXPECT_EQ(proved_law(finding), "n % 2 == 1");
    EXPECT_EQ(finding.period, 2);
    EXPECT_EQ(finding.preperiod, 1);
    EXPECT_FALSE(finding.certificate.files.empty());
}

TEST(Laws, TheProofInWordsGivesTheReason) {
    EXPECT_THAT(seek_law("divisor").certificate.words,
                HasSubstr("an odd number has only odd divisors"));
}

TEST(Laws, ALawOfTheStartsOfAListIsExtendedToAllOfPlay) {
    for (const char* game : {"contest/stoned-game", "contest/even-sum-picks",
                             "contest/colored-pieces", "contest/deleting-divisors"})
        EXPECT_EQ(seek_law(rules_of(game)).status, LawStatus::Proved) << game;
}

TEST(Laws, GivenInputsAndDefaultsArePutIn) {
    EXPECT_EQ(proved_law(seek_law(rules_of("laws/nim-two"), {"b=10**15"})),
              "a == 1000000000000000");
    EXPECT_EQ(proved_law(seek_law(rules_of("laws/bash"), {"m=10**12"})), "n % 1000000000001 == 0");
    EXPECT_EQ(proved_law(seek_law(kCountUp, {"total=2"})), "n % 5 == 2");
}

TEST(Laws, HeapsOfAListAdd) {
    EXPECT_EQ(proved_law(seek_law("nim")), "xor(heaps) == 0");
    EXPECT_EQ(proved_law(seek_law("param m: int\nstate piles: list\n"
                                  "require m >= 1 and all(p >= 0 for p in piles)\n"
                                  "move take(i in indices(piles), k in 1..min(m, piles[i])):\n"
                                  "    piles[i] -= k\n",
                                  {}, uncompiled(true))),
              "xor(h % (m + 1) for h in piles)");
}

TEST(Laws, HeapsDoNotAddIfSomeAreOutOfPlay) {
    const Finding finding = seek_law(
        "state heaps: list\nrequire len(heaps) >= 2 and all(h >= 0 for h in heaps)\n"
        "move take(i in 0..1, k in 1..heaps[i]): heaps[i] -= k\n");
    EXPECT_EQ(proved_law(finding), "gaps(heaps)[0] == 0");
}

TEST(Laws, ASuspectFeedsTheNextGuess) {
    JobOptions options = uncompiled();
    options.without.insert(Shortcut::Periods);
    const Finding finding = seek_law(
        "state n: int\nrequire n >= 0\nmove take(k in 1..2) if k <= n: n -= k\n"
        "move clear if n >= 15000: n = 0\n",
        {}, options);
    EXPECT_EQ(finding.status, LawStatus::Proved);
    EXPECT_EQ(finding.period, 1);
    EXPECT_EQ(finding.preperiod, 14998);
}

TEST(Laws, WhatNoTableReachesIsStillAnsweredRightly) {
    const std::string capped = rules_of("traps/capped-nim");
    EXPECT_EQ(ask_with_laws(capped, {"a=2**40+1", "b=0"}).verdict.outcome, -1);
    const std::string overdraft = rules_of("traps/overdraft");
    EXPECT_EQ(ask_with_laws(overdraft, {"n=10**18-1"}).move, "overdraw");
}

TEST(Laws, EndlessPlayAndEmptyDomainsProveNothing) {
    const char* const cycle =
        "state n: int\nrequire n >= 0\nmove step: n += 1 if n % 2 == 0 else -1\n";
    EXPECT_NE(seek_claim(cycle, "n % 2 == 0", uncompiled(), 5).status, LawStatus::Proved);
    const char* const empty =
        "state n: int\nrequire n > 5 and n < 3\nmove halve if n > 0: n //= 2\n";
    EXPECT_NE(seek_claim(empty, "n % 3 == 0", uncompiled(), 5).status, LawStatus::Proved);
}

TEST(Claims, ATrueOneIsProved) {
    EXPECT_EQ(seek_claim("divisor", "n % 2 != 0  # odd").status, LawStatus::Proved);
    EXPECT_EQ(seek_claim("nim", "xor(heaps) == 0").status, LawStatus::Proved);
    EXPECT_EQ(seek_claim("kayles", "n < 1").status, LawStatus::Proved);
}

TEST(Claims, AFalseOneGetsItsSmallestCounterexample) {
    EXPECT_THAT(seek_claim("divisor", "n == 1 or (n > 2 and is_prime(n))").counterexample,
                ElementsAre(Pair("n", "9")));
    EXPECT_THAT(seek_claim("coins", "n % 2", uncompiled(true)).counterexample,
                ElementsAre(Pair("n", "2")));
    EXPECT_THAT(seek_claim("nim", "sum(heaps) % 2 == 0").counterexample,
                ElementsAre(Pair("heaps", "[2]")));
    const Finding far = seek_claim("coins", "n % 3 == 0 and n < 10**15");
    EXPECT_EQ(far.status, LawStatus::Refuted);
    EXPECT_THAT(far.counterexample, ElementsAre(Pair("n", "1000000000000002")));
}

TEST(Claims, AFaultyOneIsAnError) {
    EXPECT_THAT(error_of([] { seek_claim("coins", "n % 3"); }), HasSubstr("has to be a condition"));
    EXPECT_THAT(error_of([] { seek_claim("coins", "m == 0"); }), HasSubstr("--claim:1:1"));
    EXPECT_THAT(error_of([] { seek_claim("coins", "6 % n == 0"); }), HasSubstr("at the start n=0"));
}

TEST(LawfulAnswers, ALawNamesTheWinningMove) {
    const Answer answer = ask_with_laws(rules_of("laws/alice-brown"), {"a=10**18", "b=1"});
    EXPECT_EQ(answer.method.technique, Technique::Law);
    EXPECT_EQ(answer.move, "from_a(333333333333333333)");
    EXPECT_THAT(answer.law, HasSubstr("abs(a - b) <= 1"));
}

TEST(LawfulAnswers, SmallStartsAreLeftToSearch) {
    EXPECT_NE(ask_with_laws("divisor", {"n=100"}).method.technique, Technique::Law);
}

TEST(LawfulAnswers, ALawIsOfTheQuestionThatWasAsked) {
    JobOptions forced = uncompiled();
    forced.method = Method::Law;
    EXPECT_EQ(ask_with_laws(kCountUp, {"n=10**18", "total=2"}, forced).move, "add(3)");
    const std::string partizan =
        "state n: int\nrequire n >= 0\nmove take if n > turn: n -= 1 + turn\n";
    EXPECT_EQ(ask_with_laws(partizan, {"n=10**18"}, forced).verdict.outcome, 1);
    EXPECT_EQ(ask_with_laws(partizan, {"n=10**18", "turn=1"}, forced).verdict.outcome, -1);
    forced.misere = true;
    EXPECT_EQ(ask_with_laws("divisor", {"n=3"}, forced).verdict.outcome, 1);
}

TEST(LawfulAnswers, ALongListOfLargeHeaps) {
    const Answer answer = ask_with_laws("nim", {"heaps=[10**9] * 200_000 + [5, 2**40]"});
    EXPECT_EQ(answer.move, "take(200001, 1099511627771)");
}

TEST(LawfulAnswers, ALawOfAListNamesTheMove) {
    EXPECT_EQ(
        ask_with_laws(rules_of("laws/staircase-nim"), {"heaps=[10**9] * 100_000 + [5, 2**40]"})
            .move,
        "slide(100001, 1099511627776)");
    const Answer cards =
        ask_with_laws(rules_of("contest/take-any-card"), {"cards=list(1..100_000) + [10**9]"});
    EXPECT_EQ(cards.verdict.score, 999'950'000);
    EXPECT_EQ(cards.move, "take(1000000000)");
}

TEST(LawfulAnswers, ATableGoesOnByLaw) {
    Budget budget;
    PlannedJob job(program_of("divisor"), uncompiled(), budget);
    std::vector<int> outcomes;
    const TableSummary summary =
        tabulate(job, read_inputs(job.program(), {"n=[0, 2, 10**18, 10**18 + 1]"}, true, budget),
                 [&](u64, const std::optional<Verdict>& verdict) {
                     outcomes.push_back(verdict ? verdict->outcome : 0);
                 });
    EXPECT_THAT(outcomes, ElementsAre(0, 1, 1, -1));
    EXPECT_EQ(summary.rows, 4);
    EXPECT_EQ(summary.refused, 1);
}

TEST(BoundedLaws, AGuessIsKeptOnlyAsFarAsItHolds) {
    Budget budget;
    PlannedJob job(
        program_of("state n: int\nrequire n >= 1\nmove take(k in 1..2) if k <= n: n -= k\n"
                   "move leap if n == 300: n = 0\n"),
        uncompiled(), budget);
    laws::Discovery guess{laws::Law{read_formula(job.rules(), "law", "n // 3 * 3 == n")}};
    guess.finding.status = LawStatus::Conjecture;
    guess.finding.law = "the guess";
    const auto checked = [&](i64 bound) {
        return laws::check_by_table(job, {}, guess, bound).finding;
    };
    EXPECT_EQ(checked(299).law, "the guess");
    EXPECT_EQ(checked(300).status, LawStatus::None);
    EXPECT_EQ(checked(2000).status, LawStatus::Conjecture);
    EXPECT_EQ(checked(2000).preperiod, 299);
}

}  // namespace
}  // namespace whowins::testing
