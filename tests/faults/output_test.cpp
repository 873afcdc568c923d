// Full disks, closed pipes and closed streams.
#include <fmt/core.h>

#include <csignal>

#include "faults/faults.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;

TEST_F(Faults, AFullDiskKeepsEachOlderFileWhole) {
    const std::vector<std::pair<std::string, std::string>> writers = {
        {"solve kayles n=300 --certificate ", "out/a.cert"},
        {"solve tic-tac-toe --tree ", "out/a.dot"},
        {"table kayles n=0..200 --grundy --plot ", "out/a.png"},
        {"table kayles n=0..200 --grundy --plot ", "out/a.svg"},
        {"law coins --claim 'n % 3 == 0' --proof out # ", "out/proof.txt"}};
    for (const auto& [command, path] : writers) {
        const Finished full = run(fmt::format(
            "rm -rf out; mkdir out; echo older >{1}; ulimit -f 1\n>/dev/null whowins {0}{1}",
            command, path));
        EXPECT_EQ(full.status, 2) << command;
        EXPECT_THAT(full.err, HasSubstr("File too large")) << command;
        EXPECT_EQ(run("cat " + path + "; ls -A out | grep part").out, "older\n") << command;
    }
    EXPECT_THAT(run("whowins solve coins n=3 --certificate /dev/full").err,
                HasSubstr("not a plain file"));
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
