#include <gmock/gmock.h>

#include "support/scratch.hpp"
#include "support/shell.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;

// What bash offers at the end of the line.
std::string offers_after(const std::string& line) {
    return shell("source completion/whowins.bash; COMP_LINE='" + line +
                 "'; COMP_POINT=${#COMP_LINE}; _whowins whowins; echo -n \"${COMPREPLY[*]}\"")
        .out;
}

TEST(Help, BashCompletesCommandsGamesInputsAndOptions) {
    EXPECT_EQ(offers_after("whowins so"), "solve");
    EXPECT_EQ(offers_after("whowins solve can-"), "can-i-win");
    EXPECT_EQ(offers_after("whowins solve games/cor"), "games/core");
    EXPECT_EQ(offers_after("whowins solve can-i-win "), "top= total= pool= need=");
    EXPECT_EQ(offers_after("whowins solve --time 3 can-i-win top=3 to"), "total=");
    EXPECT_EQ(offers_after("whowins solve coins n=3 + kayles "), "n=");
    EXPECT_EQ(offers_after("whowins solve coins --gr"), "--grundy");
    EXPECT_EQ(offers_after("whowins table coins --format j"), "jsonl");
    EXPECT_EQ(offers_after("whowins emit coins --lang "), "cpp python");
    EXPECT_EQ(offers_after("whowins solve valued-coins coins=@READ"), "@README.md");
    EXPECT_EQ(offers_after("whowins solve no-such-game "), "");
    EXPECT_EQ(offers_after("whowins nothing "), "");
}

TEST(Help, TheManPageHasEveryOptionOfEveryCommand) {
    const Scratch scratch;
    const Finished checked = shell("cd " + scratch.path() + R"sh(
        whowins help --man | groff -man -ww -Tascii -P-cbou >page
        for command in $(whowins help --complete '' | grep -v ^-); do
            grep -Eq "^ +$command( |$)" page || echo "no $command"
            for option in $(whowins help "$command" | grep -Eo '^  --[a-z-]+'); do
                grep -Eq -- "^ +$option( |$)" page && echo -n . || echo "no $option"
            done
        done)sh");
    EXPECT_EQ(checked.err, "");
    EXPECT_GT(checked.out.size(), 60);
    EXPECT_THAT(checked.out, Not(HasSubstr("no")));
}

TEST(Help, KnowsItsVersionAndItsCommands) {
    EXPECT_THAT(shell("whowins --version").out, ::testing::MatchesRegex("whowins [0-9.]+\n"));
    const Finished wrong = shell("whowins help slove");
    EXPECT_EQ(wrong.status, 2);
    EXPECT_THAT(wrong.err, HasSubstr("'solve'"));
}

}  // namespace
}  // namespace whowins::testing
