// A judge's file gets the same answers from `solve --read` and from the programs of `emit`.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/scratch.hpp"
#include "support/shell.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;

class JudgeFormats : public ::testing::Test {
protected:
    Finished run(const std::string& command) const { return shell_in(scratch_.path(), command); }

    void expect(const std::string& words, const std::string& input, const std::string& output) {
        scratch_.write("in", input);
        for (const char* command :
             {"whowins solve {} --read in",
              "whowins emit {} --lang python >a.py && python3 a.py <in",
              "whowins emit {} >a.cpp && c++ -std=c++17 a.cpp -o a && ./a <in"}) {
            const Finished finished =
                run(fmt::format(fmt::runtime(command), words + " --without laws"));
            EXPECT_EQ(finished.out, output) << command << '\n' << finished.err;
        }
    }

    Scratch scratch_;
};

TEST_F(JudgeFormats, CasesAreCountedOrRunToTheEnd) {
    expect("coins --cases --words First,Second", "3\r\n3\r\n4 6\r\n", "Second\nFirst\nSecond\n");
    expect("coins --cases-to-end --output 'Case {case}: {outcome}'", "1\n9\n\n",
           "Case 1: win\nCase 2: loss\n");
}

TEST_F(JudgeFormats, LengthsFollowFromTheRequireLines) {
    scratch_.write("a.game", R"(param n: int
param edges: list[(int, int)]
state at: int
state seen: set = {}
require is_tree(n, edges) and 1 <= at <= n
let adjacent = neighbours(n, edges)
move step(v in adjacent[at]) if v not in seen:
    seen |= {at}
    at = v
)");
    expect(R"(a.game --input '{n} {at}\n{edges}')", "4 1\n1 2\n2 3\n3 4\n", "win\n");
    expect(R"(a.game at=1..n --input '{n}\n{edges}')", "3\n1 2\n2 3\n", "loss\nwin\nloss\n");
}

TEST_F(JudgeFormats, AnOutputMayUseTheScore) {
    expect("valued-coins --output '{(sum(coins) + score) // 2} {(sum(coins) - score) // 2}'",
           "3\n1 2 4\n", "3 4\n");
}

TEST_F(JudgeFormats, AFaultyFileGetsAPlaceAndACause) {
    for (const auto& [input, cause] :
         std::vector<std::pair<const char*, const char*>>{{"2\n1\nx\n", "in:3:1"},
                                                          {"2\n1\n", "the file ends before"},
                                                          {"1\n1 2\n", "left over"}}) {
        scratch_.write("in", input);
        const Finished finished = run("whowins solve coins --cases --read in");
        EXPECT_EQ(finished.status, 2);
        EXPECT_THAT(finished.err, HasSubstr(cause));
    }
}

TEST_F(JudgeFormats, LimitsThatNoProgramMeetsAreRefused) {
    const std::string rules = "\nmove take(k in 1..isqrt(n)): n -= k * k\n";
    scratch_.write("a.game", "state n: int\nrequire 0 <= n <= 10**18" + rules);
    scratch_.write("b.game", "state n: int\nrequire 0 <= n <= 10**5" + rules);
    const Finished refused = run("whowins emit a.game --without laws");
    EXPECT_EQ(refused.status, 3);
    EXPECT_THAT(refused.err, HasSubstr("no program meets the limits"));
    EXPECT_EQ(run("whowins emit b.game --without laws").status, 0);
}

}  // namespace
}  // namespace whowins::testing
