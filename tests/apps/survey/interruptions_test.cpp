// Surveys that are stopped, and surveys under mpirun.
#include <fmt/format.h>

#include "apps/survey/surveying.hpp"
#include "os/machine.hpp"
#include "support/layers.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;
using SurveyRun = Surveying;

// It settles five games at once, and never ends, since 0.04 and 0.06 have no known period.
constexpr const char* kEndlessSurvey =
    "set -m; whowins survey octal:0.0x --bound 4e9 --threads 3 --db a.db & set +m\n"
    "survey=$!; trap 'kill -9 $survey 2>/dev/null' EXIT; until_saved a.db\n";

TEST_F(SurveyRun, GoesOnAfterCtrlCAndAfterKill) {
    const std::string undisturbed = surveyed("octal:0.0x --bound 5000 --db b.db --export csv");
    for (const auto& [kill, status] : {std::pair("-INT -- -$survey", 130), {"-9 $survey", 137}}) {
        // The pipe ends only once every worker has.
        const Finished stopped = run(fmt::format(
            "rm -f a.db; set -o pipefail; ({}kill {}; wait $survey) | cat", kEndlessSurvey, kill));
        EXPECT_EQ(stopped.status, status) << stopped.err;
        EXPECT_THAT(surveyed("--db a.db"), HasSubstr("is not finished"));
        EXPECT_THAT(surveyed("octal:0.0x --bound 5000 --db a.db"),
                    ::testing::Not(StartsWith("Looked at 7")));
        EXPECT_EQ(surveyed("--db a.db --export csv"), undisturbed);
    }
}

TEST_F(SurveyRun, TheTimeLimitEndsTheWholeRun) {
    const Finished done = run("whowins survey octal:0.06 --bound 4e9 --time 0.2 --db a.db");
    EXPECT_EQ(done.status, 3);
    EXPECT_THAT(done.err, HasSubstr("time limit"));
}

TEST_F(SurveyRun, ASecondOnTheSameFileIsRefused) {
    const Finished second = run(std::string(kEndlessSurvey) +
                                "kill -STOP -- -$survey; whowins survey octal:1 --db a.db\n"
                                "status=$?; kill -9 -- -$survey; exit $status");
    EXPECT_EQ(second.status, 2);
    EXPECT_THAT(second.err, HasSubstr("another survey is writing"));
}

// The system kills each process that has worked for a second, as it would one that took all memory.
TEST_F(SurveyRun, CappedWorkersThatAreKilledLoseOneGame) {
    const Finished done = run("ulimit -t 1; whowins survey octal:0.06..0.07 --bound 4e9 --db a.db");
    EXPECT_EQ(done.status, 0) << done.err;
    const nlohmann::json rows = rows_in("a.db");
    EXPECT_EQ(rows["octal:0.06"]["problem"], "its worker died: Killed");
    EXPECT_EQ(rows["octal:0.07"]["status"], "proved");
}

TEST_F(SurveyRun, RanksWithNoClusterModuleDoNotClash) {
    const auto as_rank = [&](int rank) {
        return run(
            fmt::format("cp $(type -P whowins) .; OMPI_COMM_WORLD_SIZE=2 OMPI_COMM_WORLD_RANK={} "
                        "./whowins survey octal:1 --db a.db; status=$?; ls; exit $status",
                        rank));
    };
    for (const int rank : {0, 1}) {
        const Finished done = as_rank(rank);
        EXPECT_EQ(done.status, 2);
        EXPECT_THAT(done.err, HasSubstr("no MPI support"));
        EXPECT_EQ(done.out, "whowins\n");
    }
}

class SurveyMpi : public Surveying {
protected:
    void SetUp() override {
        if (companion_path("whowins-mpi.so").empty()) GTEST_SKIP() << "built without MPI";
    }

    // Shared memory is the only network.
    static std::string under_mpirun(int ranks, const std::string& words) {
        return fmt::format(
            "TMPDIR=$PWD mpirun --allow-run-as-root --oversubscribe --host localhost -n {} "
            "--mca pml ob1 --mca btl self,vader --mca btl_vader_backing_directory $PWD "
            "--mca oob_tcp_if_include lo whowins survey {}",
            ranks, words);
    }
};

TEST_F(SurveyMpi, KilledMidwayAndResumedItHasTheRowsOfAnUndisturbedRun) {
    // It takes many times as long as its first rows do.
    const std::string words = "octal:2 --bound 40000 --db ";
    const Finished killed = run(fmt::format(
        "({} & launcher=$!; until_saved a.db; kill -9 $launcher $(pgrep -P $launcher)) 2>&1",
        under_mpirun(3, words + "a.db")));
    ASSERT_THAT(surveyed("--db a.db"), HasSubstr("is not finished")) << killed.out;
    const size_t saved = rows_in("a.db").size();
    ASSERT_TRUE(saved > 0 && saved < 127) << saved;

    const Finished resumed = run(under_mpirun(2, words + "a.db --threads 2"));
    EXPECT_EQ(resumed.status, 0) << resumed.err;
    EXPECT_THAT(resumed.out, StartsWith(fmt::format("Looked at {} of 127", 127 - saved)));
    EXPECT_EQ(surveyed("--db a.db --export jsonl"), surveyed(words + "b.db --export jsonl"));
}

// Only rank 0 has the standard input, so the others must get the rules from it.
TEST_F(SurveyMpi, Rank0ReadsTheRulesAndReportsFaultsOnce) {
    scratch.write("a.game", "# " + std::string(100'000, 'x') +
                                "\nparam m: int\nstate n: int\nrequire n >= 0\n"
                                "move take(k in 1..m) if k <= n: n -= k\n");
    const std::string words = " m=1..200 --export csv --db ";
    EXPECT_EQ(run(under_mpirun(3, "-" + words + "a.db < a.game")).out,
              surveyed("a.game" + words + "b.db"));
    const Finished refused = run(under_mpirun(3, "octal:1 --db a.db"));
    EXPECT_EQ(refused.status, 2);
    EXPECT_NE(refused.err.find("holds a survey"), std::string::npos);
    EXPECT_EQ(refused.err.find("holds a survey"), refused.err.rfind("holds a survey"));
}

TEST_F(SurveyMpi, RanksWithDifferentArgumentsAreAnError) {
    const Finished done =
        run(under_mpirun(1, "octal:1 --db a.db : -n 1 whowins survey octal:2 --db a.db"));
    EXPECT_EQ(done.status, 2);
    EXPECT_THAT(done.err, HasSubstr("arguments"));
}

}  // namespace
}  // namespace whowins::testing
