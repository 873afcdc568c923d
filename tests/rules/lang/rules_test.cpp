#include <gmock/gmock.h>

#include "support/ask.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;

std::string complaint(const std::string& rules) {
    return error_of([&] { program_of(rules); });
}

TEST(Rules, AnErrorShowsPlaceCauseAndWayOut) {
    EXPECT_EQ(complaint("state n: int\nmove halve:\n\tn = n / 2\n"),
              "test.game:3:8: error: '/' is not part of the language\n"
              "\tn = n / 2\n"
              "\t      ^ write '//' to divide and round down\n");
}

TEST(Rules, Faults) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", "1:1: error: the rules have no move"},
        {"state n: int\nstuck wins\nstuck draws\nmove m: win",
         "3:1: error: the rules have two 'stuck' lines"},
        {"state n: int\nmove m(n in 1..2): win", "'n' is already declared, on line 1"},
        {"def p() = 1\ndef f(p) = p\nmove m: win", "'p' is already declared"},
        {"state turn: int\nmove m: win", "'turn' is a keyword"},
        {"state n: int\nmove m(k in 1..2): k = 1", "a choice of the move"},
        {"state n: int\nmove m: turn = 1", "'turn' cannot be assigned"},
        {"state b: bool\nmove m: b += 1", "cannot assign an int to a bool"},
        {"state n: int\ndef unused(x) = x + m\nmove go: win",
         "2:21: error: there is no variable 'm'"},
        {"state n: int\ndef f(x) = x[0]\nmove m: n = f(n)", "as it is called on line 3"},
        {"state n: int\nparam p: int = n\nmove m: win", "cannot read the state"},
        {"state a: int\nmove m: split 1, 2\nstate b: int", "one for each state variable"},
        {"state n: int\nmove m:\n    again\n    split 1, 2", "cannot use 'again'"},
        {"state n: int\nmove m:\n    n = 1\n\tn = 2", "4:2: error: this line's indentation"},
        {"state n: int\nmove m:\n    requir n > 0", "did you mean 'require'?"},
        {"state n: int\nmove m:\n    n++", "write '+= 1'"},
        {"state n: integer\nmove m: win", "the types are"},
        {"state n: int\nmove m: win\nexpect n=1: lose", "did you mean 'loss'?"},
    };
    for (const auto& [rules, says] : cases) EXPECT_THAT(complaint(rules), HasSubstr(says)) << rules;
}

TEST(Rules, Statements) {
    const char* rules = R"(
state sum: int = 0
state grid: list[list] = [[0] * 2] * 2
state word: str = "ab"
def twice(sum) = 2 * sum
def now() = sum
move split if sum == 0:
    let row = grid[0]
    let rows = []
    grid[0][1], sum = 5, twice(2)
    rows += [row]
    rows[0][0] -= now()
    for x in grid[0]:
        grid[0] += [x]
    word[0], word[1] = word[1], word[0]
    grid += rows + [row]
)";
    const Answer answer = ask(rules, {}, interpreted(), {.line = true});
    ASSERT_EQ(answer.line.size(), 1U);
    EXPECT_EQ(answer.line[0].name, "split");
    EXPECT_EQ(answer.line[0].position, R"(sum=4 grid=[[0,5,0,5],[0,0],[-4,0],[0,0]] word="ba")");
}

TEST(Rules, AppendingLeavesOtherCopiesAlone) {
    const char* rules = R"(
state a: list = [1, 2, 3]
state b: list = []
move m if b == []:
    a += [4]
    b = a[:2]
    b += [9]
    a = a[1:3]
    a += a
    b += a[:1]
)";
    EXPECT_EQ(ask(rules, {}, interpreted(), {.line = true}).line.at(0).position,
              "a=[2,3,2,3] b=[1,2,9,2]");
}

TEST(Rules, AnErrorInPlayNamesThePositionAndTheMove) {
    const char* rules =
        "state xs: list\nmove cut(k in 1..2) if len(xs) > 0:\n    score xs[k - 1]\n    xs = xs[k:]";
    for (const JobOptions& options : {interpreted(), compiled()}) {
        const std::string error = error_of([&] { ask(rules, {"xs=7,8,9"}, options); });
        EXPECT_THAT(error,
                    HasSubstr("test.game:3:11: error: index 1 is out of range for 1 element"));
        EXPECT_THAT(error, HasSubstr("in the move cut(2), at the position xs=[9]"));
    }
}

}  // namespace
}  // namespace whowins::testing
