// Sums and partizan splits that are too large for the random tests.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <bit>

#include "solve/answers/games.hpp"
#include "solve/engine/interpreted_game.hpp"
#include "solve/engine/sum_game.hpp"
#include "solve/engine/whole_sum.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"

namespace whowins::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

constexpr const char* kCutcake = R"(
state rows: int
state cols: int
move down(k in 1..cols-1) if turn == 0: split (rows, k), (rows, cols - k)
move across(k in 1..rows-1) if turn == 1: split (k, cols), (rows - k, cols)
)";
// A stalk of n edges, blue and red in turn. Its value has the denominator 2^(n-1).
constexpr const char* kStalk = "state n: int\nmove cut(k in 0..n-1) if k % 2 == turn: split k";

struct Solved {
    Answer answer;
    Words facts;
};

Solved ask_sum(std::vector<Summand> games, Wishes wishes = {}) {
    JobOptions options = interpreted();
    options.eager = false;
    Budget budget;
    Games sum(std::move(games), options, all_strategies(), budget);
    Answer answer = answer_for(sum.given(), wishes);
    return {std::move(answer), sentences_of(sum.facts())};
}

// Cutcake is 0 where the two sides have equally many binary digits, and else the longer side wins.
TEST(PartizanSplits, Cutcake) {
    for (const auto& [rows, cols] : {std::pair(16U, 31U), {16U, 32U}, {32U, 31U}, {3U, 40U}}) {
        for (const int turn : {0, 1}) {
            const Answer answer =
                ask(kCutcake, {fmt::format("rows={}", rows), fmt::format("cols={}", cols),
                               fmt::format("turn={}", turn)});
            const bool wins = turn == 0 ? std::bit_width(cols) > std::bit_width(rows)
                                        : std::bit_width(rows) > std::bit_width(cols);
            EXPECT_EQ(answer.verdict.outcome, wins ? 1 : -1) << rows << " x " << cols;
            EXPECT_EQ(answer.method.technique, Technique::CanonicalForms);
        }
    }
}

TEST(PartizanSplits, SearchTakesOverPastTheLimitsOfForms) {
    const Answer within = ask(kStalk, {"n=65", "turn=1"}, interpreted(), {.line = true});
    EXPECT_EQ(within.method.technique, Technique::CanonicalForms);
    EXPECT_EQ(within.verdict.outcome, -1);
    const Answer past = ask(kStalk, {"n=66", "turn=1"}, interpreted(), {.line = true});
    EXPECT_NE(past.method.technique, Technique::CanonicalForms);
    EXPECT_EQ(past.verdict.outcome, -1);
    EXPECT_EQ(past.line.size() % 2, 0U);
}

TEST(PartizanSplits, WidePositionsAreListedInBatches) {
    // Only the first player can move, so the value is n.
    const Program wide = program_of("state n: int\nmove m(k in 1..n) if turn == 0: split n - k");
    const Solved solved = ask_sum({{wide, {"n=700"}}, {program_of("coins"), {"n=1"}}});
    EXPECT_THAT(solved.facts, Contains("game 1 has the value 700"));
}

TEST(Sums, AGameWithNoFormIsSearchedBesideTheOthers) {
    const Solved solved = ask_sum({{program_of(kStalk), {"n=70"}},
                                   {program_of(kCutcake), {"rows=16", "cols=8"}},
                                   {program_of("kayles"), {"n=200"}}},
                                  {.moves = true});
    EXPECT_EQ(solved.answer.verdict.outcome, -1);  // About 2/3 - 1, plus a nimber.
    EXPECT_THAT(solved.facts, Contains(HasSubstr("game 1 is left to search")));
    EXPECT_THAT(solved.facts, Contains("game 2 has the value -1"));
}

TEST(Sums, TheWinnerLeavesACycle) {
    // From 2, both moves keep the win, but the loser can undo the first.
    const Program loopy = program_of(
        "state n: int\nmove up if n == 1: n = 2\nmove down(k in 1..2) if n == 2: n -= k");
    for (const bool line : {false, true}) {
        const Answer answer =
            ask_sum({{loopy, {"n=2"}}, {program_of("coins"), {"n=300"}}}, {.line = line}).answer;
        EXPECT_EQ(answer.move, "down(2)");
        EXPECT_FALSE(answer.line_repeats);
        EXPECT_EQ(answer.line.size() % 2, line ? 1U : 0U);
    }
}

TEST(Sums, LongGamesNeedNoDeepStack) {
    const Program free_moves =
        program_of("param owner: int\nstate n: int\nmove m if n > 0 and turn == owner: n -= 1");
    const Solved solved =
        ask_sum({{free_moves, {"owner=0", "n=200001"}}, {free_moves, {"owner=1", "n=200000"}}});
    EXPECT_EQ(solved.answer.verdict.outcome, 1);
    EXPECT_EQ(solved.answer.method.technique, Technique::CanonicalForms);
}

// An engine may hand the keys that one thread's Game wrote to that of another.
TEST(Sums, KeysMeanTheSameToEveryInstance) {
    const Program program = program_of(kCutcake);
    const Constants none;
    Budget budget;
    Meter meter(budget);
    const auto make = [&] {
        std::vector<SumGame::Member> terms(2);
        for (SumGame::Member& term : terms) {
            term.inner = std::make_unique<InterpretedGame>(program, none, meter, false);
            term.game = std::make_unique<WholeSum>(*term.inner, program, meter);
            term.partizan = true;
        }
        return std::make_unique<SumGame>(std::move(terms), meter);
    };
    const auto successors = [](ByteGame& game, Key position) {
        Words keys;
        game.expand(position, [&](const KeyStep& step) {
            keys.emplace_back(key_of(step.parts[0]));
            return true;
        });
        return keys;
    };
    const std::unique_ptr<SumGame> used = make();
    const std::string cake = static_cast<WholeSum&>(*used->member(0).game)
                                 .key_for(Words{encode(program, {{Value(4), Value(5)}}, meter)});
    std::string key = used->key_for(Words{cake, cake}, 1);
    int moves = 0;
    for (Words next; !(next = successors(*used, key)).empty(); ++moves) {
        EXPECT_EQ(successors(*make(), key), next);
        key = next[next.size() / 2];
    }
    EXPECT_GT(moves, 10);
}

}  // namespace
}  // namespace whowins::testing
