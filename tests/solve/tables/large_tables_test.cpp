// Sizes that the random games do not reach: many blocks, several threads, every vector width.
#include <gtest/gtest.h>

#include "solve/answers/tabulate.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"

namespace whowins::testing {
namespace {

struct Table {
    std::vector<int> outcomes;
    std::set<MethodUsed> methods;
};

Table table_of(const std::string& rules, const Words& inputs, const JobOptions& options) {
    Budget budget;
    PlannedJob job(program_of(rules), without_laws(options), budget);
    Table table;
    table.methods = tabulate(job, read_inputs(job.program(), inputs, true, budget),
                             [&](u64, const std::optional<Verdict>& verdict) {
                                 table.outcomes.push_back(verdict.value().outcome);
                             })
                        .methods;
    return table;
}

TEST(LargeTables, PushedWinsAgreeWithThePlainSweep) {
    for (const char* rules : {"state n: int\nmove m(k in 1..isqrt(n)): n -= k * k",
                              "state n: int\nstuck wins\nmove m(k in {2, 7, 8191, 8192, 8705, "
                              "20011}) if k <= n: n -= k",
                              "state n: int\nmove m(k in 1..3000) if k <= n: n -= k\nmove far(k in "
                              "{9001, 30000}) if k + 100 <= n: n -= k",
                              "state n: int\nmove m(k in 1..isqrt(n)):\n  n -= k * k\n  win if "
                              "40000 <= n < 40003\n  require n % 1000 != 5"}) {
        JobOptions plain = compiled();
        plain.without = {Shortcut::Push};
        const Table expected = table_of(rules, {"n=0..70000"}, plain);
        for (const int words : {1, 2, 4, 8}) {
            JobOptions options = interpreted();
            options.max_vector_words = words;
            const Table found = table_of(rules, {"n=0..70000"}, options);
            EXPECT_EQ(found.methods, std::set{MethodUsed{Technique::PushSieve}}) << rules;
            EXPECT_TRUE(found.outcomes == expected.outcomes)
                << rules << "\nwith " << words << " words";
        }
    }
}

TEST(LargeTables, AMoveThatLeavesTheTableAtItsFarEndIsNotOverlooked) {
    for (const char* rules :
         {"state n: int\nmove take(k in 1..3) if k <= n: n -= k\nmove refill if n == 0: n += 200",
          "state n: int\nmove take(k in -200..3) if 0 < k <= n: n -= k\n"
          "move refill(k in -200..3) if n == 0 and k < -150: n -= k",
          "state n: int\nmove add(k in 1..3) if n + k <= 200: n += k\n"
          "move reset if n == 200: n -= 200"}) {
        EXPECT_EQ(ask(rules, {"n=100"}, interpreted()).verdict.outcome, 0) << rules;
    }
}

TEST(LargeTables, TwoNumbersAgreeWithTheMemo) {
    const std::string heaps = "state a: int\nstate b: int\n";
    for (const char* moves : {
             "move x(k in 1..a): a -= k\nmove y(k in 1..b): b -= k\n"
             "move z(k in 1..min(a, b)): a, b = a - k, b - k",
             // Play goes below 0, where it is over or goes on.
             "move x(k in 2..3): a -= k\nmove y(k in 1..4) if b >= 0: b -= k\n"
             "win if a < 0\nlose if b < 0 and a != 39",
             "move x(k in 1..2 + turn) if k <= a:\n  a -= k\n  score b % 5 - k\n"
             "move y(k in 1..3) if k <= b:\n  b -= k\n  again if k == 2",
             "move x(k in 1..a - 1) if b < 9: split (k, b), (a - k, b)\n"
             "move y(k in 1..3) if k <= b: b -= k",
         }) {
        JobOptions memo = interpreted();
        memo.method = Method::Memo;
        const Words ranges = {"a=3..40", "b=5..70"};
        const Table expected = table_of(heaps + moves, ranges, memo);
        for (const bool native : {false, true}) {
            JobOptions options = native ? compiled() : interpreted();
            EXPECT_TRUE(table_of(heaps + moves, ranges, options).outcomes == expected.outcomes)
                << moves;
            options.without.insert(Shortcut::Programs);
            const Table found = table_of(heaps + moves, ranges, options);
            EXPECT_TRUE(found.methods.contains({Technique::PairTable, native})) << moves;
            EXPECT_TRUE(found.outcomes == expected.outcomes) << moves;
        }
    }
}

TEST(LargeTables, ASecondNumberPastTheRectangleIsNotReadAsALaterRow) {
    // In a rectangle that is 3 wide, (0, 3) would have the place of (1, 0), which is a win.
    const Answer answer =
        ask("state a: int\nstate b: int\nmove x if a == 3: a, b = 2, 0\n"
            "move y if a == 2 and b == 0: a, b = 0, 3\n"
            "move z if a == 1: a = 0",
            {"a=3", "b=2"}, interpreted());
    EXPECT_EQ(answer.verdict.outcome, -1);
}

TEST(LargeTables, SweptSubsetsAgreeWithSearch) {
    JobOptions search = compiled();
    search.method = Method::Memo;
    Limits limits;
    limits.threads = 3;
    for (const char* total : {"total=72", "total=96", "total=121", "total=144"}) {
        const Answer expected = ask("can-i-win", {"top=23", total}, search, {.moves = true});
        for (const int words : {1, 2, 4, 8}) {
            JobOptions options = interpreted();
            options.max_vector_words = words;
            const Answer found =
                ask("can-i-win", {"top=23", total}, options, {.moves = true}, limits);
            EXPECT_EQ(found.method.name(), "subset-sweep");
            ASSERT_EQ(found.moves.size(), 23U);
            for (size_t i = 0; i < 23; ++i)
                EXPECT_EQ(found.moves[i].verdict, expected.moves[i].verdict)
                    << total << " " << found.moves[i].name;
        }
    }
}

TEST(LargeTables, AKernelThatDoesNotFitLeavesTheQuestionToSearch) {
    Limits limits;
    limits.bytes = 50 << 20;
    const Answer answer = ask("can-i-win", {"top=36", "total=37"}, interpreted(), {}, limits);
    EXPECT_EQ(answer.method.name(), "board-search");
    EXPECT_EQ(answer.verdict.outcome, -1);  // The reply to k is 37 - k.
}

TEST(LargeTables, AnErrorWherePlayNeverGoesIsNotReported) {
    const char* rules = "state n: int\nmove m if n > 1:\n  let q = 10 // (n - 7)\n  n -= 2";
    for (const JobOptions& options : {interpreted(), compiled()}) {
        const Answer answer = ask(rules, {"n=1002"}, options);
        EXPECT_EQ(answer.method.name(), "rolling-table");
        EXPECT_EQ(answer.verdict.outcome, 1);
        EXPECT_THROW(ask(rules, {"n=1001"}, options), PlayError);
    }
}

}  // namespace
}  // namespace whowins::testing
