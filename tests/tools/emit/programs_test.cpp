// Emitted programs for games that are picked to be awkward.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>

#include "support/layers.hpp"
#include "support/scratch.hpp"
#include "support/shell.hpp"
#include "tools/emit/batch.hpp"
#include "tools/emit/code/names.hpp"
#include "tools/emit/draft.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

// For laws that come in a moment, on any machine.
constexpr double kAmpleSeconds = 30;

EmitWishes in(Language language, std::string signature = {}, Words words = {}) {
    return {language, std::move(signature), std::move(words), false, kAmpleSeconds};
}

class Programs : public ::testing::TestWithParam<Language> {
protected:
    void add(const std::string& rules, const Words& inputs, const char* form,
             std::vector<Batch::Trial> trials, const JobOptions& options = lawless(),
             Words words = {}) {
        const Emitted emitted = emit(rules, inputs, in(GetParam(), {}, std::move(words)), options);
        EXPECT_EQ(emitted.form, form) << rules;
        batch_.add(rules, emitted.code, std::move(trials));
    }

    // `call` reads the same in both languages, once the lines for each have made its lists.
    void add_function(const std::string& rules, const std::string& signature,
                      const std::string& call, const std::string& cpp_lists,
                      const std::string& python_lists, const std::string& expected,
                      Words words = {}) {
        const std::string code =
            emit(rules, {}, in(GetParam(), signature, std::move(words)), lawless()).code;
        EXPECT_THAT(code, Not(HasSubstr("main")));
        const std::string caller =
            GetParam() == Language::Cpp
                ? fmt::format("int main() {{\n{}\nstd::cout << Solution().{} << '\\n';\n}}\n",
                              cpp_lists, call)
                : fmt::format("{}\nx = Solution().{}\nprint(x if isinstance(x, str) else int(x))\n",
                              python_lists, call);
        batch_.add(signature, code + caller, {{"", expected}});
    }

    // The program for a law, which is taken on trust.
    void add_law(const std::string& rules, const std::string& law, bool grundy,
                 std::vector<Batch::Trial> trials) {
        Budget budget;
        JobOptions options;
        options.grundy = grundy;
        PlannedJob job(program_of(rules), options, budget);
        const Inputs none;
        emit::Draft draft(job, none,
                          emit::interface_for(job.rules(), none, {}, grundy, in(GetParam())));
        Finding finding;
        finding.status = LawStatus::Proved;
        Formula formula = read_formula(job.rules(), "law", law);
        formula.program = draft.for_program(std::move(formula.program));
        emit::write_law(draft, std::move(formula), finding, "law");
        batch_.add(law, draft.result.code, std::move(trials));
    }

    void TearDown() override { EXPECT_EQ(batch_.complaint(), ""); }

    Batch batch_{GetParam()};
};

TEST_P(Programs, TheSeedGamesTakeTheUsualForms) {
    add("can-i-win", {}, "bit mask",
        {{"10 11", "loss"}, {"10 0", "win"}, {"5 50", "draw"}, {"40 41", "loss"}, {"0 1", "draw"}});
    add("divisor", {}, "table", {{"1", "loss"}, {"1000", "win"}, {"999", "loss"}});
    add("coins", {}, "table", {{"0", "loss"}, {"100001", "win"}}, lawless());
    add("valued-coins", {}, "table", {{"3\r\n1 2 4\r\n", "-1"}, {"0", "0"}, {"3 5 -9 1", "13"}});
    add("valued-coins", {}, "table", {{"3 1 2 4", "Bob"}, {"0", "Tie"}, {"1 1", "Alice"}},
        lawless(), {"Alice", "Bob", "Tie"});
    add("coins", {}, "table", {{"3", "say \"no\"\\"}, {"4", "да"}}, lawless(),
        {"да", "say \"no\"\\"});
    add("param xs: list\nstate lo: int = 0\nstate hi: int = len(xs) - 1\n"
        "move front if lo <= hi:\n    score xs[lo]\n    lo += 1\n"
        "move back if lo <= hi:\n    score xs[hi]\n    hi -= 1\n",
        {}, "table", {{"4 10 80 90 30", "10"}, {"0", "0"}});
    add("kayles", {"n=70"}, "table", {{"", "win"}});
}

TEST_P(Programs, DeepGamesKeepTheirOwnStack) {
    add("coins", {}, "memo", {{"60000", "loss"}}, lawless(Method::Memo));
    add("state n: int\nmove m if n > 0:\n    score 1\n    n -= 1\n", {}, "memo", {{"60001", "1"}},
        lawless(Method::Memo));
    add("param n: int\nstate at: int = 0\nmove on: at = (at + 1) % n\n", {}, "memo",
        {{"60000", "draw"}});
}

TEST_P(Programs, AJudgesFunctionTakesThePlaceOfMain) {
    const char* can_i_win = "bool canIWin(int maxChoosableInteger, int desiredTotal)";
    add_function("can-i-win", can_i_win, "canIWin(5, 50)", "", "", "0");
    add_function("can-i-win", "def canIWin(self, total: int, top: int) -> bool:", "canIWin(12, 10)",
                 "", "", "1");
    add_function("divisor", "bool divisorGame(int n)", "divisorGame(1000)", "", "", "1");
    add_function("coins", "bool firstWillWin(int n) {", "firstWillWin(3)", "", "", "0");
    add_function("valued-coins", "long long lead(vector<int> &values)", "lead(v)",
                 "std::vector<int> v = {2147483647, 2147483647};", "v = [2147483647] * 2",
                 "4294967294");
    add_function("valued-coins", "bool firstWillWin(vector<int> &values)", "firstWillWin(v)",
                 "std::vector<int> v = {1, 2, 4};", "v = [1, 2, 4]", "0");
    add_function(
        "param grid: list[str]\nstate at: list\nmove m if grid[at[0]][at[1]] == '.': at[1] += 1\n",
        "string who(const std::vector<vector<char>>& grid, vector<int> max)", "who(g, p)",
        "std::vector<std::vector<char>> g = {{'.', '.', '#'}}; std::vector<int> p = {0, 1};",
        "g = [['.', '.', '#']]; p = [0, 1]", "Alice", {"Alice", "Bob"});
}

TEST_P(Programs, DivisionRoundsDownOnNegativeNumbers) {
    std::vector<Batch::Trial> trials = {
        {"-7 2", "-3999"}, {"7 -2", "-4001"}, {"-7 -2", "2999"}, {"-6 3", "-2000"}};
    add("param a: int\nparam b: int\nstate n: int = 1\nmove m if n > 0:\n    score a // b * 1000 + "
        "a % b\n    n -= 1\n",
        {}, "memo", trials);
}

TEST_P(Programs, ALongRangeIsSearchedAndMeasuredWithoutBeingBuilt) {
    const std::vector<std::pair<const char*, const char*>> values = {
        {"x in range(1, 10**18, 3)", "1"},
        {"x not in range(10**18, -5, -2)", "1"},
        {"x in range(8, 10**18, 1)", "0"},
        {"x in reversed(2..10**18)", "1"},
        {"count(range(10**18), x) + 2 * count(range(10**18, 7, -1), x)", "1"},
        {"len(range(x, 10**18, 10))", "100000000000000000"},
        {"len(range(10**18, x, -10)) + len(range(x, 0, 2))", "100000000000000000"},
        {"len(reversed(x..10**18))", "999999999999999994"}};
    for (const auto& [value, expected] : values) {
        add(fmt::format("param x: int\nstate n: int = 1\nmove m if n > 0:\n    score 0 + ({})\n    "
                        "n -= 1\n",
                        value),
            {}, "table", {{"7", expected}});
    }
}

TEST_P(Programs, AnyNameAndAnyTextCompiles) {
    const std::string rules = R"(# coding: latin-1 */ """ \
# ??/
param int: int
param EOF: int = 1
param errno: int = 2
let __class__ = 3
let lambda_ = 1
state len: int = int
state self: str = "a\"??/\\"
state 石: list = [1]
def main(max, new) = max + new - errno
def outcome_of(yield) = yield
move class(best in 1..__class__ - lambda_) if best <= len and self[1] == '"':
    let found = main(best, 2) * EOF
    let next_len = outcome_of(found)
    len -= next_len
    石 = [石[0]]
    self = self + ""
)";
    add(rules, {}, "memo", {{"3", "loss"}, {"4", "win"}});
    add("state ĳ: int\nstate ij: int = 1\nmove m if ĳ >= ij:\n    ĳ -= ij\n    ij = 3 - ij\n", {},
        "memo", {{"1", "win"}, {"3", "loss"}});
}

TEST_P(Programs, EveryTypeOfInputIsRead) {
    const std::string rules = R"(param a: bool
param b: str
param c: set
param d: bag
param e: list[list[bool]]
param f: list[tuple[int, str]]
param g: list[str]
win if (a and b == "né" and c == {1, 5} and d == [2, 2, 3] and e == [[true, false], []]
        and f == [(-4, "x")] and g == ["", "é"] and len(b) == 2)
move m if false: lose
)";
    const std::string rest = " né 3 5 1 5\n3 3 2 2\n2\n2 1 0\n0\n1\n-4 x\n2\n\"\" é\n";
    add(rules, {}, "memo", {{"1" + rest, "win"}, {"0" + rest, "loss"}});
}

TEST_P(Programs, AMoveMayStopAnywhere) {
    const std::string rules = R"(state n: int
move plain:
    for k in 1..3:
        for j in 1..k:
            require n != 10 * k + j
            lose if n == 40 + j
        k += 5
    if n % 2 == 0:
        require n > 0
        again if n == 6
    require n > 0
    n -= 1
move chosen(d in 2..3):
    for k in 1..d:
        draw if n == 20 + k + 3
        require n >= d
    n -= d
)";
    std::vector<Batch::Trial> trials;
    trials.reserve(50);
    for (int n = 0; n < 50; ++n)
        trials.push_back(
            {std::to_string(n),
             std::string(ask(rules, {fmt::format("n={}", n)}).verdict.outcome_name())});
    add(rules, {}, "memo", trials);
}

TEST_P(Programs, ALongPeriodIsPlayedOutFromItsBeginning) {
    const char* rules =
        "state n: int\nrequire n >= 0\nmove take(k in {1, 2000}) if k <= n: n -= k\n";
    // Below 2000 the even heaps are lost, and the period is 2001.
    add(rules, {}, "law", {{"2001000000000002", "loss"}, {"2001000000002000", "win"}}, {});
    add(rules, {"n=2001000000000002"}, "law", {{"", "loss"}}, {});
}

TEST_P(Programs, LawsDoNotOverflow) {
    const std::string pair =
        "state a: int\nstate b: int\nrequire a >= 1 and b >= 1\nmove m if a > 1: a -= 1\n";
    // Ratios of Fibonacci numbers lie on either side of the golden ratio in turn.
    add_law(pair, "max(a, b)**2 < max(a, b) * min(a, b) + min(a, b)**2", false,
            {{"7540113804746346429 4660046610375530309", "loss"},
             {"2880067194370816120 4660046610375530309", "win"}});
    add_law(pair, "a % (b + 1) == 0", false, {{"5 9223372036854775807", "win"}, {"6 2", "loss"}});
    add_law(pair, "(abs(a - b) + isqrt(5 * (a - b)**2)) // 2", true,
            {{"1 1000000000000000001", "1618033988749894848"}});
    add_law("nim", "xor(heaps)", true, {{"2 4611686018427387904 1", "4611686018427387905"}});
    add_law("coins", "[5, 6][n] if n < 2 else [0, 1, 2][n % 3]", true,
            {{"1", "6"}, {"1000000000000000001", "2"}});
}

INSTANTIATE_TEST_SUITE_P(Emit, Programs, ::testing::Values(Language::Cpp, Language::Python),
                         [](const auto& info) {
                             return info.param == Language::Cpp ? "Cpp" : "Python";
                         });

TEST(Emit, NoMacroOfTheLibraryIsLeftAsAName) {
    const Finished macros = shell(
        "echo '#include <bits/stdc++.h>' | g++ -std=gnu++17 -x c++ -dM -E - | cut -d' ' -f2 | cut "
        "-d'(' -f1");
    std::set<std::string> all;
    std::istringstream lines(macros.out);
    for (std::string name; lines >> name;) all.insert(name);
    ASSERT_TRUE(all.contains("errno"));
    emit::Names names(Language::Cpp);
    for (const std::string& name : all) EXPECT_FALSE(all.contains(names.take(name))) << name;
}

TEST(Emit, AProgramCompilesOnItsOwnWithNoWarning) {
    for (const char* game : {"can-i-win", "valued-coins", "tic-tac-toe"}) {
        const Finished built = shell(fmt::format(
            "whowins emit {} | g++ -std=c++17 -Wall -Wextra -pedantic -fsyntax-only -x c++ -",
            game));
        EXPECT_EQ(built.status, 0) << game;
        EXPECT_EQ(built.err, "") << game;
    }
}

TEST(Emit, AProvedLawIsOneLine) {
    const Finished emitted =
        shell("whowins emit coins --time 100 --signature 'bool firstWillWin(int n)'");
    EXPECT_THAT(emitted.out, HasSubstr("'require' line\");\n        return n % 3 != 0;\n    }"));
    EXPECT_THAT(emitted.out, Not(HasSubstr("UNPROVED")));
}

// The pattern of every table breaks at a number of twelve digits.
TEST(Emit, AConjectureIsWrittenOnlyOnRequest) {
    const char* rules =
        "state n: int\nrequire n >= 0\n"
        "move take(k in 1..2) if k <= n and sum(digits(n)) < 100: n -= k\n";
    EmitWishes wishes = in(Language::Python);
    EXPECT_THAT(emit(rules, {}, wishes, {}).code, Not(HasSubstr("n % 3")));
    wishes.conjecture = true;
    const Emitted guessed = emit(rules, {}, wishes, {});
    EXPECT_EQ(guessed.form, "conjecture");
    EXPECT_THAT(guessed.code, HasSubstr("UNPROVED"));
}

TEST(Emit, AGameThatCanFailOffItsLinesOfPlayGetsNoTable) {
    const char* rules =
        "state n: int\nrequire n >= 0\nmove m if n >= 2 and 6 // (n - 3) != 9: n -= 2\n";
    EXPECT_EQ(emit(rules, {}, in(Language::Cpp), lawless()).form, "memo");
}

TEST(Emit, AMaskIsKeptToWhatFitsAWord) {
    EXPECT_EQ(emit("can-i-win", {"top=62"}, in(Language::Cpp), lawless()).form, "bit mask");
    EXPECT_EQ(emit("can-i-win", {"top=63"}, in(Language::Cpp), lawless()).form, "memo");
    EXPECT_THAT(emit("can-i-win", {}, in(Language::Cpp), lawless()).code,
                HasSubstr("> 62) give_up"));
}

TEST(Emit, WrongWishesAreRefused) {
    const auto refusal = [](const char* rules, const Words& inputs, const EmitWishes& wishes) {
        return error_of([&] { emit(rules, inputs, wishes, lawless()); });
    };
    const auto of_signature = [&](const char* text, Words words = {}) {
        return refusal("coins", {}, in(Language::Cpp, text, std::move(words)));
    };
    EXPECT_THAT(of_signature("bool f(int a, int b)"),
                HasSubstr("has 2 parameters, but the game has 1 free input: n"));
    EXPECT_THAT(of_signature("bool f(vector<int>& a)"), HasSubstr("cannot stand for 'n'"));
    EXPECT_THAT(of_signature("bool f(int n) { return true; }"),
                HasSubstr("cannot read --signature"));
    EXPECT_THAT(of_signature("bool f(int* n)"), HasSubstr("cannot read --signature"));
    EXPECT_THAT(of_signature("bool while(int n)"), HasSubstr("cannot have a function named"));
    EXPECT_THAT(of_signature("bool f(int n)", {"A", "B"}), HasSubstr("returns a bool"));
    EXPECT_THAT(of_signature("int f(int n)", {"A", "B"}), HasSubstr("must be numbers"));
    EXPECT_THAT(of_signature("", {"A"}), HasSubstr("--words needs"));
    EXPECT_THAT(refusal("coins", {"n=-1"}, in(Language::Cpp)),
                HasSubstr("break this 'require' line"));
    EXPECT_EQ(shell("whowins emit valued-coins --method law").status, 3);
}

TEST(Emit, PythonsLimitOnLoopsIsALimit) {
    const auto with_choices = [](int count) {
        std::string choices = "k0 in 0..n";
        for (int i = 1; i < count; ++i) choices += fmt::format(", k{} in 0..n", i);
        return error_of([&] {
            emit("state n: int\nmove m(" + choices + "): win\n", {}, in(Language::Python),
                 lawless(Method::Memo));
        });
    };
    EXPECT_EQ(with_choices(20), "");
    EXPECT_THAT(with_choices(21), HasSubstr("more than 20 loops"));
}

}  // namespace
}  // namespace whowins::testing
