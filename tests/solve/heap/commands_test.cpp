// Heap games on the real program: their names, many heaps, and checkpoints.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/file.hpp"
#include "support/scratch.hpp"
#include "support/shell.hpp"

namespace whowins::testing {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;

TEST(HeapCommands, CodesAreGames) {
    for (const char* game : {"octal:0.77", "octal:.77", "octal:0.770"})
        EXPECT_EQ(shell(fmt::format("whowins table {} n=69..71 --grundy --format bfile", game)).out,
                  "69 8\n70 6\n71 7\n");
    for (const char* game : {"subtract:1,3,4", "'subtract:{4, 3, 1, 1}'", "'subtract:1;3..4'"})
        EXPECT_THAT(shell(fmt::format("whowins solve {} n=10**18+3 --grundy --json", game)).out,
                    HasSubstr(R"j("grundy":2,"move":"take(4)")j"));
    EXPECT_THAT(shell("whowins show octal:4.07 | whowins solve - n=8 --grundy --json").out,
                HasSubstr(R"("grundy":3)"));
    EXPECT_THAT(
        shell("whowins solve octal:.77 n=10**18+2 + subtract:1,2 n=10**18 --grundy --json").out,
        HasSubstr(R"("grundy":6,"move":")"));
    EXPECT_EQ(shell("whowins check octal:0.137 subtract:2,5").status, 0);
}

TEST(HeapCommands, AWrongCodeNamesItsFault) {
    const std::vector<std::pair<std::string, const char*>> wrong = {
        {"octal:0.8", "from 0 to 7"},
        {"octal:137", "no point"},
        {"octal:", "empty"},
        {"octal:2.07", "before the point"},
        {"octal:0.00", "no move"},
        {"subtract:", "empty"},
        {"subtract:1,-3", "at least 1, not -3"},
        {"subtract:0,1", "at least 1"},
        {"subtract:1,x", "whole number"},
        {"subtract:5..2", "empty range"},
        {"subtract:1..100001", "limit"},
        {"octal:0." + std::string(1001, '7'), "limit"},
        {"subtract:99999999999999999999", "64 bits"}};
    for (const auto& [game, cause] : wrong) {
        const Finished run = shell(fmt::format("whowins solve {} n=5", game));
        EXPECT_EQ(run.status, 2) << game;
        EXPECT_THAT(run.err, HasSubstr(cause)) << game;
    }
    EXPECT_EQ(shell("whowins solve subtract:1..100000 n=5").status, 0);
    EXPECT_EQ(shell("whowins solve octal:0." + std::string(1000, '7') + " n=5").status, 0);
}

TEST(HeapCommands, WhatMemoryCannotHoldIsRefused) {
    const Finished table =
        shell("whowins table officers n=0..10**9 --grundy --format bfile --memory 100M");
    EXPECT_EQ(table.status, 3);
    EXPECT_EQ(table.out, "");
    const Finished one = shell("whowins solve octal:0.007 n=10**18 --without laws --time 0.5");
    EXPECT_EQ(one.status, 3);
}

TEST(HeapCommands, ManyHeapsTakeOneTable) {
    const Scratch scratch;
    // Each size comes twice, so all but the last heap cancel.
    const std::string heaps = scratch.path() + "/heaps.txt";
    const Finished run =
        shell(fmt::format("(seq 100000; seq 100000; echo 1000000000002) > {0}\n"
                          "printf 'state xs: list\\nmove take(k in {{1, 3, 4}}, i in indices(xs)) "
                          "if k <= xs[i]: xs[i] -= k\\n' |"
                          "  whowins solve - xs=@{0} --grundy --json",
                          heaps));
    EXPECT_THAT(run.out, HasSubstr(R"j("grundy":1,"move":"take(1, 0)","method":"heap-list")j"))
        << run.err;
}

// Both are misère Nim with a heap above 1, which is lost where the xor is 0.
TEST(HeapCommands, MisereSumsAreSearchedOverSortedHeaps) {
    const Finished list =
        shell("whowins solve misere-nim heaps='[1] * 200 + [2, 2]' --without quotients --json");
    EXPECT_THAT(list.out,
                HasSubstr(R"j({"outcome":"loss","move":"take(0, 1)","method":"heap-search")j"));
    std::string sum = "subtract:1,2,3 n=3";
    for (int more = 0; more < 19; ++more) sum += " + subtract:1,2,3 n=3";
    const Finished run = shell("whowins solve " + sum + " --misere --without quotients --stats");
    EXPECT_THAT(run.out, HasSubstr("The player to move loses"));
    EXPECT_THAT(run.err, HasSubstr("kept sorted"));
}

class Checkpoints : public ::testing::Test {
protected:
    Finished run(const std::string& commands) const { return shell_in(scratch_.path(), commands); }
    std::string saved() const { return read_text(scratch_.path() + "/saved"); }

    Scratch scratch_;
};

TEST_F(Checkpoints, ALaterRunGoesOnInAnyWording) {
    ASSERT_EQ(run("whowins solve officers n=5000 --grundy --checkpoint saved").status, 0);
    const Finished later = run(
        "whowins table octal:0.6 n=0..20627 --grundy --format bfile --checkpoint saved --stats");
    EXPECT_THAT(later.err, HasSubstr("5,001 values came from the checkpoint"));
    EXPECT_THAT(later.out, EndsWith("20627 277\n"));
    EXPECT_EQ(later.out, run("whowins table officers n=0..20627 --grundy --format bfile").out);
    EXPECT_THAT(run("whowins solve officers n=10000 --grundy --checkpoint saved").out,
                HasSubstr("value: 88\n"));
    EXPECT_EQ(run("ls").out, "saved\n");
}

TEST_F(Checkpoints, ASecondRunIsRefusedWhileTheFirstHoldsIt) {
    const char* command = "whowins solve officers n=300 --checkpoint saved";
    {
        const auto first = lock_file(scratch_.path() + "/saved");
        const Finished second = run(command);
        EXPECT_EQ(second.status, 2);
        EXPECT_THAT(second.err, HasSubstr("another run"));
    }
    EXPECT_EQ(run(command).status, 0);
}

TEST_F(Checkpoints, FormatOneOpens) {
    const Finished run = shell(
        fmt::format("cp tests/solve/heap/officers-1.checkpoint '{0}/saved'\n"
                    "whowins solve officers n=20627 --grundy --stats --checkpoint '{0}/saved'",
                    scratch_.path()));
    EXPECT_THAT(run.err, HasSubstr("301 values came from the checkpoint"));
    EXPECT_THAT(run.out, HasSubstr("value: 277\n"));
}

TEST_F(Checkpoints, AWrongFileIsRefusedAndKept) {
    run("whowins solve officers n=300 --checkpoint saved");
    const std::string good = saved();
    EXPECT_THAT(run("whowins solve kayles n=300 --checkpoint saved").err, HasSubstr("other rules"));
    EXPECT_THAT(run("whowins solve tic-tac-toe --checkpoint saved").err, HasSubstr("one heap"));
    EXPECT_THAT(run("whowins solve officers n=9 + coins n=1 --checkpoint saved").err,
                HasSubstr("of a sum"));
    EXPECT_EQ(saved(), good);
    std::string flipped = good;
    flipped[good.size() - 20] ^= 1;
    const std::vector<std::pair<std::string, const char*>> wrong = {
        {flipped, "damaged"},
        {good.substr(0, good.size() - 1), "damaged"},
        {good.substr(0, 22), "damaged"},
        {"whowins checkpoint 2\n", "format"},
        {"my notes\n", "not a checkpoint"}};
    for (const auto& [bytes, cause] : wrong) {
        scratch_.write("saved", bytes);
        const Finished refused = run("whowins solve officers n=900 --checkpoint saved");
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.err, HasSubstr(cause));
        EXPECT_EQ(saved(), bytes);
    }
    EXPECT_THAT(run("whowins solve officers n=9 --checkpoint no/saved").err,
                HasSubstr("cannot write"));
}

TEST_F(Checkpoints, TheLastGoodOneOutlivesAFullDisk) {
    run("whowins solve officers n=300 --checkpoint saved");
    const std::string good = saved();
    const Finished full =
        run("(ulimit -f 8; whowins solve officers n=20627 --grundy --checkpoint saved)");
    EXPECT_THAT(full.out, HasSubstr("value: 277\n"));
    EXPECT_THAT(full.err, HasSubstr("the checkpoint stays as it was"));
    EXPECT_EQ(saved(), good);
    EXPECT_EQ(run("ls").out, "saved\n");
}

TEST_F(Checkpoints, ItOutlivesAKillAndALimit) {
    const std::string reopen = "whowins solve officers n=20627 --grundy --stats --checkpoint saved";
    for (const char* stop :
         {"--time 0.2",
          "& for i in $(seq 600); do [ -e saved ] && break; sleep 0.1; done; kill -9 $!; wait"}) {
        const Finished later = run(fmt::format(
            "rm -f saved\nwhowins solve officers n=10**9 --checkpoint saved {}\n{}", stop, reopen));
        EXPECT_THAT(later.err, HasSubstr("came from the checkpoint")) << stop;
        EXPECT_THAT(later.out, HasSubstr("value: 277\n")) << stop;
    }
}

}  // namespace
}  // namespace whowins::testing
