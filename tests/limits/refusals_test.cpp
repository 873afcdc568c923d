// Far past a limit, the program refuses within a small cap on memory and on processor time,
// wherever the text stands.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/scratch.hpp"
#include "support/shell.hpp"

namespace whowins::testing {
namespace {

struct Excess {
    std::string value;  // An int.
    int status;
    const char* says;
};

void expect_refusal(const std::string& arguments, int status, const char* says) {
    const Finished run = shell("ulimit -v 1000000 -t 10; whowins " + arguments + " --threads 1");
    EXPECT_EQ(run.status, status) << arguments.substr(0, 200) << '\n' << run.err;
    EXPECT_THAT(run.err, ::testing::HasSubstr(says)) << arguments.substr(0, 200);
}

TEST(Refusals, CappedConstantsInEveryPlace) {
    const std::vector<Excess> excesses = {
        {"len([0]*10**12)", 3, "268,435,456"},
        {"len(\"a\"*10**12)", 3, "268,435,456"},
        {"len({1..10**12})", 3, "268,435,456"},
        {"len([(x)for(x)in(1..3*10**8)])", 3, "268,435,456"},
        {"len(primes(10**15))", 3, "268,435,456"},
        {"len(subsets([1..60]))", 3, "268,435,456"},
        {"len([0]*2**28)", 3, "memory limit"},
        {"10**10**10", 2, "64 bits"},
        {"1<<10**12", 2, "64 bits"},
        {std::string(100'000, '9'), 2, "64 bits"},
        {"sum(1..10**18)", 3, "1,000,000,000"},
        {"max((a*b)for(a)in(1..10**6)for(b)in(1..10**6))", 3, "1,000,000,000"},
        {std::string(100'000, '('), 3, "brackets"},
        {std::string(100'000, '-') + "1", 3, "nest"}};
    const Scratch scratch;
    const std::string moves = "state n: int\nmove m if n > 0: n -= 1\n";
    for (const auto& [value, status, says] : excesses) {
        expect_refusal("solve coins 'n=" + value + "'", status, says);
        expect_refusal("solve coins n=@" + scratch.write("value", value), status, says);
        expect_refusal("solve " +
                           scratch.write("let.game", fmt::format("{}let c = {}", moves, value)) +
                           " n=1",
                       status, says);
        expect_refusal(
            "test " + scratch.write("expect.game", fmt::format("{}expect n={}: win", moves, value)),
            status, says);
    }
}

TEST(Refusals, CappedFiles) {
    const Scratch scratch;
    const std::string sparse = scratch.path() + "/sparse";
    ASSERT_EQ(shell("truncate -s 2147483649 " + sparse).status, 0);
    expect_refusal("solve valued-coins coins=@" + sparse, 3, "limit of 2 GB");
    expect_refusal("solve " + sparse, 3, "limit of 16 MB");
    expect_refusal("solve - < <(yes '# on and on')", 3, "limit of 16 MB");
    expect_refusal("solve valued-coins coins=@" +
                       scratch.write("long", "[1" + std::string(17 << 20, ' ') + "+1]"),
                   3, "limit of 16 MB");
}

TEST(Refusals, CappedAnalysisAndNativeCodeDoNotWalkEverySharedRow) {
    const Scratch scratch;
    const std::string rules = scratch.write(
        "rows.game",
        "let a = [[1] * 10**6] * 10**6\nlet b = [[1] * 10**6] * 10**6\nstate n: int = 3\n"
        "move m if n > 0: n -= a[n][n] * (a[n:] == b[n:])\n");
    EXPECT_THAT(shell("ulimit -t 20; whowins solve --eager " + rules).out,
                ::testing::HasSubstr("wins"));
}

TEST(Refusals, CappedTimeHoldsWhileSharedRowsAreCompared) {
    const std::string rows = "[[0]*10**5,[0]*10**5]*10**5";
    for (const char* form :
         {"{0}=={0}", "len(sorted([{0},{0}]))", "len(max({0},{0}))", "{0} in [{0}]"}) {
        const std::string value = fmt::format(fmt::runtime(form), rows);
        expect_refusal("solve coins --time 0.05 'n=" + value + "'", 3, "time limit");
    }
    const Scratch scratch;
    const std::string rules =
        scratch.write("rows.game",
                      "state n: int = 2\nstate xs: list[list] = [[1]]\nmove m if n > 0:\n"
                      "    xs = [[n] * 10**5] * 10**5\n    n -= 1\n");
    expect_refusal("solve --eager --without native --time 0.05 " + rules, 3, "limit");
}

}  // namespace
}  // namespace whowins::testing
