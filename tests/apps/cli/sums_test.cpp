// Sums on the real program.
#include <gmock/gmock.h>

#include "support/shell.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

// Solves with these rules as the game `-`.
Finished solve_with(const std::string& rules, const std::string& words) {
    return shell("printf '" + rules + "' | whowins solve " + words);
}

TEST(SumCommand, JsonNamesTheGameOfEachMove) {
    EXPECT_EQ(shell("whowins solve coins n=1 + coins n=2 --json --grundy --moves --line").out,
              R"j({"outcome":"win","grundy":3,"move":"take(1)","game":2,"method":"sum",)j"
              R"j("native":false,"line_repeats":false,"moves":[)j"
              R"j({"move":"take(1)","game":1,"outcome":"loss","grundy":2},)j"
              R"j({"move":"take(1)","game":2,"outcome":"win","grundy":0},)j"
              R"j({"move":"take(2)","game":2,"outcome":"loss","grundy":1}],"line":[)j"
              R"j({"player":0,"move":"take(1)","game":2,"position":"(n=1) + (n=1)"},)j"
              R"j({"player":1,"move":"take(1)","game":1,"position":"(n=0) + (n=1)"},)j"
              R"j({"player":0,"move":"take(1)","game":2,"position":"(n=0) + (n=0)"}]})j"
              "\n");
    EXPECT_THAT(shell("whowins solve coins n=0 + kayles n=0 --json").out,
                StartsWith(R"({"outcome":"loss","move":null,"game":null,)"));
}

TEST(SumCommand, APlusInAValueIsNoSeparator) {
    EXPECT_THAT(shell("whowins solve coins n=1+2 --json + coins n=+3").out,
                StartsWith(R"({"outcome":"loss")"));
    EXPECT_THAT(solve_with(R"(state row: str\nmove m if len(row) > 0: row = row[1:])",
                           "- row=++-+ + - row=+ --json")
                    .out,
                StartsWith(R"({"outcome":"win")"));
}

TEST(SumCommand, TheTurnBelongsToTheWholeSum) {
    const std::string upright = "whowins solve domineering rows=2 cols=1 ";
    EXPECT_THAT(shell(upright + "+ coins n=1").out,
                StartsWith("The first player is to move, and wins."));
    for (const char* rest :
         {"turn=1 + coins n=1", "+ coins n=1 turn=1", "turn=1 + coins turn=1 n=1"}) {
        EXPECT_THAT(shell(upright + rest).out,
                    StartsWith("The second player is to move, and loses."));
    }
}

TEST(SumCommand, MisereAndScores) {
    for (const char* sum :
         {"misere-nim heaps=1 + misere-kayles n=1", "misere-nim heaps=1 + kayles n=1 --misere"}) {
        EXPECT_THAT(shell(std::string("whowins solve --json ") + sum).out,
                    StartsWith(R"({"outcome":"win")"));
    }
    EXPECT_THAT(shell("whowins solve valued-coins coins=3 + valued-coins coins=10 --json").out,
                StartsWith(R"j({"outcome":"win","score":7,"move":"take(1)","game":2,)j"));
}

TEST(SumCommand, Refusals) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"solve + coins n=1", "no game before '+'"},
        {"solve coins n=1 +", "no game after '+'"},
        {"solve coins n=1 + + coins n=1", "no game between"},
        {"solve coins n=1 + n=2", "no game before the input 'n=2'"},
        {"solve coins n=1 + coins", "in game 2 of the sum"},
        {"solve coins n=1 + kayles n=-1", "in game 2 of the sum"},
        {"table coins n=1..2 + coins n=1", "'whowins table' does not take a sum"},
        {"check coins + nim", "does not take a sum"},
        {"test coins + nim", "does not take a sum"},
        {"show coins + nim", "does not take a sum"},
        {"solve coins n=1 turn=1 + coins n=1", "never read 'turn'"},
        {"solve col rows=1 cols=1 turn=0 + coins n=1 turn=1", "a sum has one turn"},
        {"solve col rows=1 cols=1 + coins n=1 turn=2", "'turn' is 0 or 1"},
        {"solve coins n=1 + col rows=1 cols=1 --grundy", "no Grundy values"},
        {"solve coins n=1 + misere-nim heaps=1", "game 2 (misere-nim) uses 'stuck wins'"},
        {"solve valued-coins coins=1 + coins n=1", "game 1 (valued-coins) keeps a score"},
        {"solve valued-coins coins=1 + valued-coins coins=1 --misere", "scoring"}};
    for (const auto& [words, says] : cases) {
        const Finished run = shell("whowins " + words);
        EXPECT_EQ(run.status, 2) << words;
        EXPECT_THAT(run.err, HasSubstr(says)) << words;
        EXPECT_EQ(run.out, "") << words;
    }
}

TEST(SumCommand, RulesWithNoMeaningInASum) {
    const std::vector<std::array<std::string, 3>> cases = {
        {R"(win if n == 0\nmove m: n -= 1)", "", "<stdin>:2:10: error: 'win if'"},
        {R"(draw if n == 0\nmove m: n -= 1)", "", "'draw if'"},
        {R"(lose if n == 0\nmove m: n -= 1)", "--misere", "misère sum"},
        {"move m: lose", "", "<stdin>:2:9: error: 'lose' in a move"},
        {R"(stuck draws\nmove m if n > 0: n -= 1)", "", "'stuck draws'"},
        {"move m: n = 1 - n", "--grundy", "no Grundy values"},
        {"move m: n = 1 - n", "--grundy --without parts", "no Grundy values"},
        {R"(move m:\n    score 1\n    n = 1 - n)", "", "which a scoring game may not do"},
        {"move m: split n, 0", "", "a part can come back"},
        {"move m: split n, 0", "--misere", "a part can come back"},
        {"move m if turn == 1: split n, 0", "", "a part can come back"},
        {"move m if turn == 1: split n, 0", "--method memo", "a part can come back"}};
    for (const auto& [rules, options, says] : cases) {
        const Finished run = solve_with(R"(state n: int\n)" + rules, "- n=1 + - n=1 " + options);
        EXPECT_EQ(run.status, 2) << rules;
        EXPECT_THAT(run.err, HasSubstr(says)) << rules;
    }
}

TEST(SumCommand, ALawCannotBeForced) {
    EXPECT_EQ(shell("whowins solve coins n=5 + coins n=4 --method law").status, 2);
}

TEST(SumCommand, LimitsEndInStatusThree) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"domineering rows=9 cols=9 + domineering rows=9 cols=8 --time 0.3", "time limit"},
        {"officers n=10**8 + coins n=1 --time 0.3", "time limit"},
        {"kayles n=300 + coins n=1 --misere --memory 20M --method table", "memory limit"}};
    for (const auto& [words, says] : cases) {
        const Finished run = shell("whowins solve --stats " + words);
        EXPECT_EQ(run.status, 3) << words;
        EXPECT_THAT(run.err, HasSubstr(says)) << words;
        EXPECT_THAT(run.err, HasSubstr("positions:")) << words;
        EXPECT_EQ(run.out, "") << words;
    }
}

}  // namespace
}  // namespace whowins::testing
