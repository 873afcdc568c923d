// Compilers and provers that misbehave, and a whowins that is stopped while they run.
#include <fmt/format.h>

#include <csignal>

#include "laws/proof/provers.hpp"
#include "os/faults.hpp"
#include "os/process.hpp"
#include "support/layers.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* kProve = "whowins law coins --claim 'n % 3 == 0'";

TEST_F(Faults, NoChildOutlivesAnySignal) {
    const std::string hangs = hanging();
    for (const char* command : {kNative, kProve}) {
        for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGKILL}) {
            const Finished stopped = run(fmt::format(R"(rm -f ids; set -m
env --default-signal WHOWINS_CXX={0} WHOWINS_Z3={0} WHOWINS_CVC5={0} {1} &
until [ -s ids ]; do sleep 0.01; done
kill -{2} -$!; wait $!)",
                                                     hangs, command, signal));
            EXPECT_EQ(stopped.status, 128 + signal) << command;
            EXPECT_EQ(survivors(), "") << command << ", signal " << signal;
        }
    }
}

TEST_F(Faults, WhatKilledCompilationsLeaveDoesNotPileUp) {
    const Finished killed = run(fmt::format(R"(for _ in 1 2 3; do
    rm -f ids; WHOWINS_CXX={} {} &
    until [ -s ids ]; do sleep 0.01; done
    kill -9 $!; wait $!
done
ls cache/* | wc -l)",
                                            hanging(), kNative));
    EXPECT_EQ(killed.out, "1\n");
    EXPECT_THAT(run(kNative).out, HasSubstr("in native code"));
    EXPECT_THAT(run("ls cache/*").out, ::testing::MatchesRegex("[0-9a-f]+\\.so\n"));
}

TEST_F(Faults, ACompilerThatFailsLeavesTheInterpreterAndACleanCache) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"kill -SEGV $$", "could not compile"},
        {"head -c 1000000 /dev/urandom; exit 1", "could not compile"},
        {"mkdir rules.so", "no whole shared object"},
        {"mkfifo rules.so", "no whole shared object"},
        {"c++ \"$@\" && truncate -s 5000 rules.so", "no whole shared object"}};
    for (const auto& [body, says] : cases) {
        const Finished done =
            run(fmt::format("WHOWINS_CXX={} {}", scratch.script("cxx", body), kNative));
        EXPECT_EQ(done.status, 0) << body;
        EXPECT_THAT(done.out, HasSubstr("The player to move wins")) << body;
        EXPECT_THAT(done.err, HasSubstr(says)) << body;
        EXPECT_EQ(run("ls -A cache/*").out, "") << body;
    }
}

TEST_F(Faults, AProgramThatHangsOrFloodsEndsAtItsOwnLimit) {
    Budget budget;
    for (const std::string& program : {hanging(), scratch.script("floods", "exec yes")})
        EXPECT_THAT(run_process({program}, {}, 0.2, budget).complaint, HasSubstr("did not finish"));
    EXPECT_EQ(survivors(), "");
    EXPECT_TRUE(run_process({scratch.script("leaves", "yes &")}, {}, 60, budget).succeeded);
}

TEST_F(Faults, TheMemoryOfChildrenCounts) {
    // tail keeps the last line, which never ends. The cap is a net in case it is not stopped.
    const std::string greedy =
        scratch.script("greedy", "ulimit -v 1000000; tail -n 1 /dev/zero; exit 1");
    const Finished compiled = run(fmt::format("WHOWINS_CXX={} {} --memory 150M", greedy, kNative));
    EXPECT_EQ(compiled.status, 0);
    EXPECT_THAT(compiled.err, HasSubstr("it needed more than the"));
    Budget budget({.bytes = 20 << 20});
    setenv("WHOWINS_Z3", greedy.c_str(), 1);
    setenv("WHOWINS_CVC5", "", 1);
    laws::Provers provers(budget);
    unsetenv("WHOWINS_Z3");
    unsetenv("WHOWINS_CVC5");
    EXPECT_EQ(provers.ask("(check-sat)", 60).text, "z3 reached the memory limit");
}

TEST_F(Faults, CappedWithNoThreads) {
    // A thread's stack is as large as `ulimit -s`, so none fits.
    const std::string cap = "ulimit -v 1500000; ulimit -s 2000000 || exit 77\n";
    if (run(cap).status == 77) GTEST_SKIP() << "the hard limit on the stack is too low";
    for (const char* question : {"can-i-win top=22 total=180", "cram rows=4 cols=5",
                                 "coins n=10**18", "divisor n=10**18"}) {
        const std::string solve = fmt::format("whowins solve {} --threads 4 | head -1", question);
        const Finished capped = run(cap + solve);
        EXPECT_EQ(capped.err, "") << question;
        EXPECT_EQ(capped.out, run(solve).out) << question;
    }
    EXPECT_EQ(run(cap + "whowins table can-i-win top=5..9 total=1..40 --threads 4").status, 0);
}

}  // namespace
}  // namespace whowins::testing
