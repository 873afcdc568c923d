// An emitted program is right, or stops with a message.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/scratch.hpp"
#include "support/shell.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class StrictPrograms : public ::testing::Test {
protected:
    Finished run(const std::string& command) const { return shell_in(scratch.path(), command); }

    // What the Python class answers.
    std::string called(const std::string& words, const std::string& call) const {
        return run(fmt::format("{{ whowins emit --lang python {}; echo 'print(Solution().{})'; }} "
                               "| python3",
                               words, call))
            .out;
    }

    Scratch scratch;
};

TEST_F(StrictPrograms, RefuseInputThatTheyCannotReadOrHold) {
    ASSERT_EQ(run("whowins emit valued-coins | g++ -std=c++17 -x c++ -o program -\n"
                  "whowins emit valued-coins --lang python >program.py")
                  .status,
              0);
    for (const char* program : {"./program", "python3 program.py"}) {
        EXPECT_EQ(run(fmt::format("echo 3 1 2 4 | {}", program)).out, "-1\n");
        for (const char* input : {"", "abc", "3 1 2", "2 3 1 2", "-1"}) {
            const Finished done = run(fmt::format("echo '{}' | {}", input, program));
            EXPECT_EQ(done.out, "") << program << " " << input;
            EXPECT_NE(done.status, 0) << program << " " << input;
            EXPECT_NE(done.err, "") << program << " " << input;
        }
    }
    EXPECT_NE(run("echo 1 99999999999999999999 | ./program").status, 0);
    EXPECT_THAT(run("echo 2 9000000000000000000 9000000000000000000 | ./program").out,
                ::testing::AnyOf("", "18000000000000000000\n"));
}

TEST_F(StrictPrograms, ASignatureGoesByNamesFirst) {
    EXPECT_EQ(called("can-i-win --signature 'bool f(int total, int maxChoosable)'", "f(11, 10)"),
              "False\n");
}

TEST_F(StrictPrograms, ATieCanBeTrue) {
    const std::string words = "valued-coins --signature 'bool f(vector<int>& xs)' ";
    EXPECT_EQ(called(words, "f([0])"), "False\n");
    EXPECT_EQ(called(words + "--words true,false,true", "f([0])"), "True\n");
}

TEST_F(StrictPrograms, AResultIsNotNarrowed) {
    const Finished done =
        run("{ whowins emit valued-coins --signature 'int f(vector<int>& xs)'\n"
            "echo 'int main() { vector<int> xs(2, 2000000000); cout << Solution().f(xs); }'; } |"
            " g++ -std=c++17 -x c++ - && ./a.out");
    EXPECT_EQ(done.status, 3);
    EXPECT_EQ(done.out, "");
}

TEST_F(StrictPrograms, AFarStepMakesNoLargeTable) {
    scratch.write(
        "g.game",
        "state hp: int\nmove hit(d in [1, 2, 10**12]) if hp > 0:\n    hp -= d\n    score 1\n");
    EXPECT_EQ(run("whowins emit g.game | g++ -std=c++17 -x c++ - && echo 10 | ./a.out").out, "1\n");
}

TEST_F(StrictPrograms, WideNumbersAreUsedOnlyWhereTheBoundsNeedThem) {
    scratch.write(
        "g.game",
        "state n: int\nrequire 0 <= n <= 10**9\nlose if n * n % 7 == 2\nmove m if n > 0: n -= 1\n");
    EXPECT_THAT(run("whowins emit g.game --method memo").out,
                ::testing::AllOf(HasSubstr("% 7"), Not(HasSubstr("__int128"))));
    const auto by_law = [&](const char* bound) {
        scratch.write("law.game",
                      fmt::format("param m: int\nstate n: int\nrequire 1 <= m{} and n >= 0\n"
                                  "move take(k in 1..m) if k <= n: n -= k\n",
                                  bound));
        return run("whowins emit law.game --method law --time 100").out;
    };
    EXPECT_THAT(by_law(""), HasSubstr("__int128"));
    EXPECT_THAT(by_law(" <= 10**9"),
                ::testing::AllOf(HasSubstr("n % (m + 1)"), Not(HasSubstr("__int128"))));
}

TEST_F(StrictPrograms, NoDefChangesTheMeaningOfALaw) {
    scratch.write("g.game",
                  "def xor(xs) = sum(x for x in xs) % 2\nstate heaps: list\n"
                  "require all(h >= 0 for h in heaps)\n"
                  "move take(i in indices(heaps), k in 1..heaps[i]): heaps[i] -= k\n");
    EXPECT_EQ(run("whowins emit g.game --lang python >p.py; echo 2 1 3 | python3 p.py").out,
              "win\n");
    EXPECT_THAT(run("whowins law g.game").out, HasSubstr("builtins.xor(heaps)"));
}

}  // namespace
}  // namespace whowins::testing
