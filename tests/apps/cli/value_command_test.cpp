#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/shell.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;

void expect_refusal(const std::string& command, const char* says) {
    const Finished finished = shell(command);
    EXPECT_EQ(finished.status, 2) << command;
    EXPECT_THAT(finished.err, HasSubstr(says)) << command;
}

TEST(ValueCommand, TermsAreGamesAndValuesWithSigns) {
    EXPECT_THAT(shell("whowins value domineering rows=2 cols=3 - '{2|-1/2}' --json").out,
                HasSubstr(R"({"value":"0","class":"P",)"));
    EXPECT_THAT(shell("whowins value - domineering rows=2 cols=5 + -1/4 + '-^' + kayles n=3").out,
                HasSubstr("Value: -3/4v*3\nClass: R"));
    EXPECT_THAT(shell("whowins solve domineering rows=2 cols=5 - 1/2 turn=1 --json").out,
                HasSubstr(R"("outcome":"loss")"));
    EXPECT_THAT(shell("whowins show kayles | whowins value - n=4 - 1").out,
                HasSubstr("Value: -1*\n"));
    expect_refusal("whowins value kayles n=3 -", "there is no game after '-'");
}

TEST(ValueCommand, MovesAreMarked) {
    const std::string out = shell("whowins value toppling-dominoes row=XXO --moves --json").out;
    EXPECT_THAT(out, HasSubstr(R"x({"move":"left(0)","player":0,"value":"*","dominated":true,)x"));
    EXPECT_THAT(
        out,
        HasSubstr(
            R"x({"move":"right(1)","player":0,"value":"1","dominated":false,"reversible":false})x"));
    EXPECT_THAT(shell("whowins value '^' + '^' --moves").out, HasSubstr("(reversible)"));
}

TEST(ValueCommand, GamesWithNoFormAreRefused) {
    expect_refusal("whowins value pong-hau-ki", "loopy");
    expect_refusal("whowins value valued-coins coins=1,2", "a scoring game has no canonical form");
    expect_refusal("whowins value kayles n=3 --misere", "'quotient'");
    expect_refusal("whowins value tic-tac-toe", "no canonical form");
}

TEST(ValueCommand, TheThermographIsDrawn) {
    const Finished drawn = shell(
        "d=$(mktemp -d); whowins value '{2|0||-1}' --plot $d/t.svg >/dev/null; cat $d/t.svg; rm -r "
        "$d");
    EXPECT_THAT(drawn.out, HasSubstr("mean 0, temperature 1"));
    EXPECT_THAT(drawn.out, HasSubstr("<line "));
}

TEST(ValueCommand, Tables) {
    EXPECT_EQ(shell("whowins table domineering rows=2 cols=2..3 --value --format csv").out,
              "cols,class,temperature,mean,value\n2,N,1,0,\"+-1\"\n3,N,5/4,3/4,\"{2|-1/2}\"\n");
    EXPECT_EQ(shell("whowins table kayles n=3..3 --value --format jsonl").out,
              R"({"n":3,"class":"N","temperature":"0","mean":"0","value":"*3"})"
              "\n");
    EXPECT_EQ(shell("whowins table coins n=0..9 --count").out, "win: 6\ndraw: 0\nloss: 4\n");
    EXPECT_EQ(shell("whowins table domineering rows=1 cols=1..4 --value --count").out,
              "L: 0\nR: 3\nN: 0\nP: 1\n");
    expect_refusal("whowins table kayles n=1..3 --value --format bfile", "--format csv");
}

TEST(QuotientCommand, ClosedPartialAndCutShort) {
    EXPECT_THAT(shell("whowins quotient octal:0.33 --json").out,
                HasSubstr(R"({"order":6,"p_portion":2,"closed":true,"period":3,"preperiod":1,)"));
    EXPECT_THAT(shell("whowins quotient octal:0.77 n=24").out,
                HasSubstr("Partial: it holds for sums of heaps up to 24"));
    const Finished cut = shell("whowins quotient octal:0.31011 n=20");
    EXPECT_EQ(cut.status, 3);
    EXPECT_THAT(cut.err, HasSubstr("grow without end"));
}

TEST(After, MovesLeadToTheStart) {
    EXPECT_EQ(
        shell(
            "whowins solve connect-four width=4 height=4 --after 'drop(1) drop(2), drop 1' --moves")
            .out,
        shell("whowins solve connect-four width=4 height=4 'columns=[[],[0,0],[1],[]]' turn=1 "
              "--moves")
            .out);
    EXPECT_THAT(shell("whowins value octal:0.77 n=9 --after 'divide(1, 3) shrink(1) in n=5'").out,
                HasSubstr("Value: *2\n"));
    expect_refusal("whowins solve coins n=3 --after 'take(2) take(2)'", "at move 2 of the list");
    expect_refusal("whowins solve coins n=1 --after 'take(1) take(1)'", "the game is over before");
    expect_refusal("whowins solve coins n=3 --after 'grab(1)'", "not the name of a move");
}

}  // namespace
}  // namespace whowins::testing
