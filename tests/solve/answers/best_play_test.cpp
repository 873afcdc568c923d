// Best play that looks natural, and its length.
#include <gmock/gmock.h>

#include "support/ask.hpp"
#include "support/shell.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;

TEST(BestPlay, TakesAWinInOne) {
    // mark(1) wins too, but later.
    EXPECT_EQ(ask("tic-tac-toe", {"board=X..OX.O..", "turn=0"}).move, "mark(8)");
}

TEST(BestPlay, BlocksInALostPosition) {
    const Answer answer =
        ask("tic-tac-toe", {"board=XO..X....", "turn=1"}, interpreted(), {.line = true});
    EXPECT_EQ(answer.verdict.outcome, -1);
    EXPECT_EQ(answer.move, "mark(8)");
    EXPECT_EQ(answer.line.size(), 4);
}

TEST(Distance, TheWinnerHurriesAndTheLoserStalls) {
    const Wishes wishes = {.moves = true, .distance = true};
    const Answer coins = ask("coins", {"n=10"}, interpreted(), wishes);
    EXPECT_EQ(coins.distance, 7);  // One coin, and then three rounds of three.
    EXPECT_EQ(coins.moves.at(1).distance, 6);
    EXPECT_EQ(ask("nim", {"heaps=3,3"}, interpreted(), wishes).distance, 6);
    EXPECT_EQ(ask("kayles", {"n=3"}, interpreted(), wishes).distance, 3);
    EXPECT_EQ(ask("tic-tac-toe", {}, interpreted(), wishes).distance, std::nullopt);
    EXPECT_THAT(shell("whowins solve coins n=2 + coins n=2 --distance --json").out,
                HasSubstr("\"distance\":4"));
}

}  // namespace
}  // namespace whowins::testing
