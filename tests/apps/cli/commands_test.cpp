// The contract of docs/cli.md, on the real program.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <regex>

#include "support/scratch.hpp"
#include "support/shell.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

TEST(Commands, SolveAsJson) {
    EXPECT_EQ(
        shell("whowins solve coins n=2 --json --grundy --moves").out,
        R"j({"outcome":"win","grundy":2,"move":"take(2)","method":"dense-table","native":false,)j"
        R"j("moves":[{"move":"take(1)","outcome":"loss","grundy":1},{"move":"take(2)","outcome":"win","grundy":0}]})j"
        "\n");
    EXPECT_THAT(shell("whowins solve valued-coins coins=[] --json").out,
                StartsWith(R"({"outcome":"draw","score":0,"move":null,)"));
    EXPECT_THAT(shell("whowins show coins | whowins solve - n=1 --misere --json").out,
                StartsWith(R"({"outcome":"loss")"));
}

TEST(Commands, TextInAMoveStaysText) {
    EXPECT_THAT(shell(R"(echo 'move say(w in ["a\"\n棋"]): win' | whowins solve - --json)").out,
                HasSubstr(R"j("move":"say(\"a\\\"\\n棋\")")j"));
}

TEST(Commands, TableFormats) {
    EXPECT_EQ(shell("whowins table can-i-win total=3..4 top=2,3 --format jsonl").out,
              "{\"total\":3,\"top\":2,\"outcome\":\"loss\"}\n{\"total\":3,\"top\":3,\"outcome\":"
              "\"win\"}\n"
              "{\"total\":4,\"top\":2,\"outcome\":\"draw\"}\n{\"total\":4,\"top\":3,\"outcome\":"
              "\"loss\"}\n");
    EXPECT_EQ(shell("whowins table kayles n=3..4 --grundy --format csv").out,
              "n,outcome,grundy\n3,win,3\n4,win,1\n");
    EXPECT_EQ(shell("whowins table chopsticks rollover=0..1 --format csv").out,
              "rollover,outcome\nfalse,loss\ntrue,draw\n");
    EXPECT_EQ(shell("whowins table kayles n=3..4 --grundy --format bfile").out, "3 3\n4 1\n");
}

TEST(Commands, ATableLeavesOutRowsThatBreakARequirement) {
    const Finished some = shell("whowins table divisor n=-1..2 --format csv");
    EXPECT_EQ(some.out, "n,outcome\n1,loss\n2,win\n");
    EXPECT_THAT(some.err, HasSubstr("left out 2 rows"));
    EXPECT_EQ(shell("whowins table divisor n=-3..0").status, 2);
}

TEST(Commands, ATableIsTheSameOnAnyNumberOfThreads) {
    for (const std::string threads : {"1", "2", "5"}) {
        EXPECT_EQ(
            shell("whowins table juniper-green n=2,3,4,7,8,10,12,15,17 --format csv --threads " +
                  threads)
                .out,
            "n,outcome\n2,loss\n3,win\n4,loss\n7,loss\n8,win\n10,loss\n12,win\n15,loss\n17,win\n");
    }
}

TEST(Commands, TheIndicesOfABFileStepByOne) {
    EXPECT_EQ(shell("whowins table divisor n=1,2,3 --format bfile").out, "1 -1\n2 1\n3 -1\n");
    EXPECT_EQ(shell("whowins table divisor n=-1..2 --format bfile").out, "1 -1\n2 1\n");
    for (const std::string range : {"1,2,4", "2,1", "'range(1,9,2)'"}) {
        const Finished run = shell("whowins table divisor --format bfile n=" + range);
        EXPECT_EQ(run.status, 2);
        EXPECT_EQ(run.out, "");
        EXPECT_THAT(run.err, HasSubstr("step by one"));
    }
    const Finished gap = shell(
        "printf 'param p: int\\nrequire p != 3\\nmove m: win\\n' | whowins table - p=1..5 --format "
        "bfile");
    EXPECT_EQ(gap.status, 2);
    EXPECT_EQ(gap.out, "1 1\n2 1\n");
    EXPECT_THAT(gap.err, HasSubstr("p=4 follows p=2"));
}

TEST(Commands, ATableEndsAtItsFirstError) {
    const Finished run = shell(
        "printf 'param p: int\\nmove m: win if 9 // (p - 3) < 0\\n' | whowins table - p=1..500 "
        "--format bfile --threads 4");
    EXPECT_EQ(run.status, 2);
    EXPECT_EQ(run.out, "1 1\n2 1\n");
    EXPECT_THAT(run.err, HasSubstr("in the row p=3"));
}

TEST(Commands, TestNoticesAWrongAnswer) {
    const Finished run =
        shell("(whowins show coins; echo 'expect n=7: grundy 2') | whowins test - kayles");
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.out, HasSubstr("expected grundy 2, but found grundy 1 for n=7"));
    EXPECT_THAT(run.out, HasSubstr("kayles: 5 of 5 known answers right"));
}

TEST(Commands, CheckGoesOnAfterAFault) {
    const Finished run = shell(
        "(whowins show coins; echo 'expect m=7: win') | whowins check - misere-kayles domineering");
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr("<stdin>:14:8: error: the game has no input 'm'"));
    EXPECT_THAT(run.out, HasSubstr("misere-kayles: an impartial game that splits, in misère play"));
    EXPECT_THAT(run.out, HasSubstr("domineering: a partizan game"));
}

TEST(Commands, WrongUsage) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", "no command"},
        {"slove coins", "did you mean 'solve'?"},
        {"solve", "GAME is required"},
        {"solve kyles n=1", "did you mean 'kayles'?"},
        {"solve coins n=1 --grundi", "did you mean '--grundy'?"},
        {"solve coins n=1 --method fast", "no method"},
        {"solve coins n=1 --without x", "no shortcut"},
        {"solve coins n=1 --memory lots", "size of memory"},
        {"solve coins n=1 --time -1", "seconds"},
        {"solve coins n=1 --threads 0", "--threads"},
        {"solve valued-coins coins=1 --misere", "scoring"},
        {"solve src", "cannot read"},
        {"table coins n=3", "needs a range"},
        {"table coins n=5..1", "is empty"},
        {"table can-i-win top=1..2 total=1..2 --format bfile", "one range"},
        {"show nothing", "no game"},
        {"list >/dev/full", "cannot write"}};
    for (const auto& [words, says] : cases) {
        const Finished run = shell("whowins " + words);
        EXPECT_EQ(run.status, 2) << words;
        EXPECT_THAT(run.err, HasSubstr(says)) << words;
        EXPECT_EQ(run.out, "") << words;
    }
}

TEST(Commands, LimitsEndInStatusThreeWithNoAnswer) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"solve cram rows=15 cols=15 --time 0.3", "time limit of 0.3 s"},
        {"solve officers n=10**8 --time 0.3", "time limit"},
        {"solve coins n=10**18 --memory 30M --without periods,laws", "memory limit of 30 MB"},
        {"solve cram rows=9 cols=9 --memory 30M --method table", "memory limit"},
        {"table coins n=0..10**12", "more rows than the limit"},
        {"check /dev/zero", "larger than the limit"}};
    for (const auto& [words, says] : cases) {
        const Finished run = shell("whowins " + words);
        EXPECT_EQ(run.status, 3) << words;
        EXPECT_THAT(run.err, HasSubstr(says)) << words;
        EXPECT_EQ(run.out, "") << words;
    }
}

// The first line of each file says how to run it, and what the error has to name.
TEST(Commands, FaultyRules) {
    const std::regex header(
        R"(# run: (.*?) ?\| exit: (\w+) \| line: (\d+)\S* \| says: (\S+)(?: \| or: (\w+))?)");
    const std::vector<std::string> paths = files_under("tests/bad", ".game");
    ASSERT_FALSE(paths.empty());
    for (const std::string& path : paths) {
        const std::string text = read_text(path);
        const std::string first_line = text.substr(0, text.find('\n'));
        std::smatch wanted;
        ASSERT_TRUE(std::regex_match(first_line, wanted, header)) << path;
        const Finished run = shell(fmt::format(
            "set -f; sed 's/^#.*//' '{}' | whowins solve - {} --json --time {} --memory 200M", path,
            wanted.str(1), wanted[2] == "limit" ? 1 : 60));
        if (wanted[5].matched &&
            run.out.starts_with(fmt::format(R"({{"outcome":"{}")", wanted.str(5))))
            continue;
        EXPECT_EQ(run.status, wanted[2] == "error" ? 2 : 3) << path;
        EXPECT_THAT(run.err, HasSubstr(wanted.str(4))) << path;
        const std::string lines =
            std::regex_replace(first_line, std::regex(R"(.*line: (\S+).*)"), "$1");
        if (lines == "0") continue;
        EXPECT_THAT(run.err, ::testing::ContainsRegex(
                                 "<stdin>:(" + std::regex_replace(lines, std::regex(","), "|") +
                                 "):[0-9]+: error"))
            << path;
    }
}

}  // namespace
}  // namespace whowins::testing
