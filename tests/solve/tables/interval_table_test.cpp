// Tables of intervals with many strips and squares, against the usual loops.
#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "support/ask.hpp"

namespace whowins::testing {
namespace {

constexpr i64 kCoins = 2500;

// Up to `most` coins from one end; the mover gains those taken, or else those that are left.
struct Coins {
    i64 largest;
    i64 most;
    bool gains_the_rest;

    std::string rules() const {
        const std::string gain = gains_the_rest ? "sum(xs)" : "before - sum(xs)";
        return "state xs: list\nmove take(side in 0..1, k in 1.." + std::to_string(most) +
               ") if k <= len(xs):\n  let before = sum(xs)\n  xs = xs[k:] if side == 0 else "
               "xs[:-k]\n  score " +
               gain;
    }

    std::vector<i64> values() const {
        std::seed_seq seed = {largest, most};
        std::mt19937_64 random(seed);
        std::vector<i64> coins(kCoins);
        for (i64& coin : coins) coin = static_cast<i64>(random() % (2 * largest + 1)) - largest;
        return coins;
    }

    Words inputs() const {
        std::string list = "xs=";
        for (const i64 coin : values()) list += std::to_string(coin) + ",";
        list.pop_back();
        return {list};
    }

    // The value of each first move, in the order of the rules.
    std::vector<i64> move_values() const {
        const std::vector<i64> coins = values();
        std::vector<i64> sums(kCoins + 1);
        std::partial_sum(coins.begin(), coins.end(), sums.begin() + 1);
        std::vector<std::vector<i64>> table = {std::vector<i64>(kCoins + 1)};
        std::vector<i64> moves;
        for (i64 size = 1; size <= kCoins; ++size) {
            table.emplace_back(kCoins + 1 - size, kMinInt);
            for (i64 from = 0; from + size <= kCoins; ++from) {
                for (i64 move = 0; move < 2 * most; ++move) {
                    const i64 k = move % most + 1;
                    if (k > size) continue;
                    const i64 next = move < most ? from + k : from;
                    const i64 rest = sums[next + size - k] - sums[next];
                    const i64 gain = gains_the_rest ? rest : sums[from + size] - sums[from] - rest;
                    const i64 value = gain - table[size - k][next];
                    table[size][from] = std::max(table[size][from], value);
                    if (size == kCoins) moves.push_back(value);
                }
            }
        }
        return moves;
    }
};

TEST(IntervalTable, EveryWidthOfCellsAndVectorsAgreesWithTheUsualLoops) {
    for (const Coins coins : {Coins{9, 1, false}, Coins{1000, 4, false}, Coins{1000, 1, true},
                              Coins{1'000'000'000'000, 2, false}}) {
        const std::vector<i64> expected = coins.move_values();
        const i64 best = *std::max_element(expected.begin(), expected.end());
        for (const int words : {1, 2, 4, 8}) {
            JobOptions options = interpreted();
            options.max_vector_words = words;
            Limits limits;
            limits.threads = words % 3 + 1;
            EXPECT_EQ(ask(coins.rules(), coins.inputs(), options, {}, limits).verdict.score, best);

            const Answer answer = ask(coins.rules(), coins.inputs(), options, {true, true}, limits);
            EXPECT_EQ(answer.method.name(), "interval-table");
            std::vector<i64> found;
            found.reserve(answer.moves.size());
            for (const ValuedMove& move : answer.moves) found.push_back(move.verdict.number());
            EXPECT_EQ(found, expected) << words << " words";
            i64 points = 0;
            for (const PlayedMove& move : answer.line)
                points += move.player == 0 ? move.points : -move.points;
            EXPECT_EQ(points, best);
            EXPECT_EQ(answer.line.back().position, "xs=[]");
        }
    }
}

TEST(IntervalTable, MemoryIsLinear) {
    Limits limits;
    limits.bytes = 30 << 20;
    limits.threads = 2;
    // With an even number of coins that alternate, the first player takes all the ones.
    const Answer answer = ask(Coins{1, 1, false}.rules(), {"xs=[k % 2 for k in 1..20000]"},
                              interpreted(), {.line = true}, limits);
    EXPECT_EQ(answer.verdict.score, 10'000);
    EXPECT_EQ(answer.line.size(), 20'000U);
}

TEST(IntervalTable, ScoresAtTheLimitOfACellAreExact) {
    const char* rules =
        "state xs: list\nmove take(i in [0, len(xs) - 1]) if xs != []:\n  score xs[i]\n  xs = "
        "xs[:i] + xs[i+1:]\n  again";
    for (const i64 total : {i64{1} << 15, i64{1} << 31}) {
        for (const i64 coin : {total / 64 - 1, total / 64, -total / 64, -total / 64 - 1}) {
            const Answer answer = ask(rules, {"xs=[" + std::to_string(coin) + "] * 64"});
            EXPECT_EQ(answer.method.name(), "interval-table");
            EXPECT_EQ(answer.verdict.score, 64 * coin);
        }
    }
    EXPECT_THAT(error_of([&] { ask(rules, {"xs=[2**57] * 64"}); }),
                ::testing::HasSubstr("overflow"));
}

TEST(IntervalTable, AnyNumberFromOneEnd) {
    const char* rules =
        "param xs: list\nstate lo: int = 0\nstate hi: int = len(xs) - 1\n"
        "move left(j in lo..hi):\n  score sum(xs[lo:j+1])\n  lo = j + 1\n"
        "move right(j in lo..hi):\n  score sum(xs[j:hi+1])\n  hi = j - 1";
    const Words inputs = {"xs=[k * k % 23 - 12 for k in 1..90]"};
    JobOptions search = interpreted();
    search.without.insert(Shortcut::Intervals);
    const Answer answer = ask(rules, inputs);
    const Answer expected = ask(rules, inputs, search);
    EXPECT_EQ(answer.method.name(), "interval-table");
    EXPECT_NE(expected.method.name(), "interval-table");
    EXPECT_EQ(answer.verdict, expected.verdict);
}

}  // namespace
}  // namespace whowins::testing
