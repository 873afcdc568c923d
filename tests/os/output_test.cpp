// Full disks, closed pipes and closed streams.
#include <fmt/format.h>

#include <csignal>

#include "os/faults.hpp"
#include "support/layers.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;

TEST_F(Faults, AFullDiskKeepsEachOlderFileWhole) {
    const std::vector<std::pair<std::string, std::string>> writers = {
        {"solve kayles n=300 --certificate ", "out/a.cert"},
        {"solve tic-tac-toe --tree ", "out/a.dot"},
        {"table kayles n=0..200 --grundy --plot ", "out/a.png"},
        {"table kayles n=0..200 --grundy --plot ", "out/a.svg"}};
    for (const auto& [command, path] : writers) {
        const Finished full =
            run(fmt::format("rm -rf out; mkdir out; >/dev/null whowins {0}{1}; cp {1} older\n"
                            "ulimit -f 1; >/dev/null whowins {0}{1}",
                            command, path));
        EXPECT_EQ(full.status, 2) << command;
        EXPECT_THAT(full.err, HasSubstr("File too large")) << command;
        EXPECT_EQ(run("cmp older " + path + " && ls -A out | wc -l").out, "1\n") << command;
    }
    const Finished proof = run("ulimit -f 1; whowins law coins --claim 'n % 3 == 0' --proof proof");
    EXPECT_THAT(proof.err, HasSubstr("File too large"));
    EXPECT_EQ(run("ls -A proof | grep -e part -e proof.txt").out, "");
    EXPECT_THAT(run("whowins solve coins n=3 --certificate /dev/full").err,
                HasSubstr("not a plain file"));
}

TEST_F(Faults, AnOutputReplacesNoInputAndNoFileOfAnotherKind) {
    for (const auto& [command, path] : std::vector<std::pair<std::string, std::string>>{
             {"solve kayles n=5 --certificate ", "a.cert"},
             {"solve kayles n=5 --tree ", "a.dot"},
             {"table kayles n=0..5 --plot ", "a.png"},
             {"table kayles n=0..5 --plot ", "a.svg"},
             {"law coins --proof . # ", "proof.txt"}}) {
        const std::string mine = scratch.write(path, "my notes");
        EXPECT_EQ(run(fmt::format("whowins {}{}", command, path)).status, 2) << command;
        EXPECT_EQ(read_text(mine), "my notes");
    }
    const std::string rules = "state n: int\nmove take if n > 0: n -= 1\n";
    const std::string input = scratch.write("rules.dot", rules);
    EXPECT_EQ(run("ln -s rules.dot link.dot; whowins solve rules.dot n=3 --tree link.dot").status,
              2);
    EXPECT_EQ(read_text(input), rules);
}

TEST_F(Faults, AProofLeavesNoFileOfAnOlderOne) {
    run("mkdir p; echo mine >p/notes.txt; whowins law divisor --claim 'n % 2 == 1' --proof p");
    ASSERT_THAT(run("ls p").out, HasSubstr(".smt2"));
    run("whowins law kayles --grundy --proof p");
    EXPECT_EQ(run("ls p").out, "notes.txt\nproof.txt\nvalues.txt\n");
    run("whowins law divisor --claim 'n % 2 == 0' --proof p");
    EXPECT_EQ(run("ls p").out, "notes.txt\n");
}

TEST_F(Faults, AFullCacheLeavesTheInterpreter) {
    const Finished done = run(fmt::format("ulimit -f 4; {}", kNative));
    EXPECT_EQ(done.status, 0);
    EXPECT_THAT(done.err, HasSubstr("File too large"));
    EXPECT_EQ(run("ls -A cache/*").out, "");
}

TEST_F(Faults, OutputThatCannotBeWrittenIsAnError) {
    ASSERT_EQ(run("whowins solve coins n=3 --certificate c").status, 0);
    for (const char* command :
         {"solve coins n=3", "table coins n=1..100000", "law kayles --grundy", "emit kayles",
          "check coins", "test coins", "list", "show coins", "verify c", "play coins n=3",
          "stress coins n=1..1 -- echo win", "--help", "--version"}) {
        for (const char* output : {">/dev/full", ">&-"}) {
            const Finished done = run(fmt::format("whowins {} {}", command, output));
            EXPECT_EQ(done.status, 2) << command << output;
            EXPECT_THAT(done.err, HasSubstr("cannot write")) << command << output;
        }
    }
}

TEST_F(Faults, ClosedStreamsDoNotLeakIntoFiles) {
    const Finished done =
        run(fmt::format("{} --stats --certificate c <&- 2>&- && whowins verify c", kNative));
    EXPECT_EQ(done.status, 0);
    EXPECT_THAT(done.out, HasSubstr("in native code"));
    EXPECT_THAT(run("whowins solve - <&-").err, HasSubstr("cannot read"));
}

TEST_F(Faults, AClosedPipeEndsTheWork) {
    const std::string table = "whowins table coins n=1..10**6 | head -1; exit ${PIPESTATUS[0]}";
    EXPECT_EQ(run("env --default-signal=PIPE " + table).status, 128 + SIGPIPE);
    const Finished ignoring = run("env --ignore-signal=PIPE " + table);
    EXPECT_EQ(ignoring.status, 2);
    EXPECT_THAT(ignoring.err, HasSubstr("Broken pipe"));
}

TEST_F(Faults, AReaderThatHasStoppedDoesNotHoldUpASignal) {
    const Finished stopped = run(R"(mkfifo pipe; exec 3<>pipe
whowins table coins n=1..10**6 --threads 2 >pipe &
read -r _ <&3; kill -TERM $!; wait $!)");
    EXPECT_EQ(stopped.status, 128 + SIGTERM);
}

TEST_F(Faults, APipeThatDoesNotBlockLosesNothing) {
    const Finished counted = run(
        R"(python3 -c 'import os, sys; os.set_blocking(1, False); os.execvp("whowins", sys.argv[1:])' \
    whowins table coins n=1..100000 --format csv | wc -l)");
    EXPECT_EQ(counted.out, "100001\n");
}

TEST_F(Faults, APipeWithNoWriterEndsAtTheTimeLimit) {
    EXPECT_EQ(run("mkfifo pipe; whowins verify pipe --time 0.1").status, 3);
    EXPECT_EQ(run("whowins show coins >pipe & whowins solve ./pipe n=3").status, 0);
}

}  // namespace
}  // namespace whowins::testing
