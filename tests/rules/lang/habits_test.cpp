// Habits from C++, Python and printed formulas each get a hint that points at the way out.
#include <gmock/gmock.h>

#include "support/ask.hpp"

namespace whowins::testing {
namespace {

using Hints = std::vector<std::pair<std::string, std::string>>;

std::string report_for(const std::string& lines) {
    return error_of([&] {
        program_of("state n: int\nstate xs: list\nmove m(k in 1..2):\n    n -= k\n" + lines);
    });
}

// The hint stands after the line that shows the rules, so none is found in its own rules.
void expect_hints(const std::string& indent, const Hints& hints) {
    for (const auto& [line, hint] : hints) {
        const std::string report = report_for(indent + line + "\n");
        EXPECT_THAT(report, ::testing::StartsWith("test.game:5:")) << line;
        EXPECT_THAT(report.substr(report.find("^ ") + 1), ::testing::HasSubstr(hint)) << report;
    }
}

TEST(Habits, InExpressions) {
    expect_hints("    require ", {{"n > 0 && k > 0", "'and'"},
                                  {"(n > 0 || k > 0)", "'or'"},
                                  {"n > 0 AND k > 0", "'and'"},
                                  {"!(n > 0)", "'not'"},
                                  {"n = 0", "'=='"},
                                  {"n === 0", "'=='"},
                                  {"n !== 0", "'!='"},
                                  {"n <> 0", "'!='"},
                                  {"n => 0", "'>='"},
                                  {"n =< 0", "'<='"},
                                  {"n is not 0", "'!='"},
                                  {"n mod 2 == 0", "'%'"},
                                  {"n ÷ 2 == 0", "'//'"},
                                  {"n ∈ xs", "'in'"},
                                  {"k² < n", "k ** 2"},
                                  {"n in 1...5", "two dots"},
                                  {"n in 1…5", "two dots"},
                                  {"n &lt;= 5", "HTML"},
                                  {"n > 0 ? true : false", "if condition else"},
                                  {"(j := n) > 0", "'let x = ...'"},
                                  {"sum(lambda x: x) > 0", "comprehension"},
                                  {"xs.size() > 0", "'len(xs)'"},
                                  {"xs.empty()", "'len(xs) == 0'"},
                                  {"xs.back() > 0", "'xs[-1]'"},
                                  {"math.gcd(n, k) == 1", "no modules"},
                                  {"std::max(n, k) > 0", "no modules"},
                                  {"pow(2, k) < n", "'a ** b'"},
                                  {"sqrt(n) < k", "'isqrt(n)'"},
                                  {"to_string(n) == '1'", "'str(n)'"},
                                  {"__builtin_popcount(n) > 1", "'popcount(n)'"},
                                  {"n != None", "-1"},
                                  {"n < INT_MAX", "10**18"},
                                  {"n < 1LL << k", "suffix"},
                                  {"n < 1'000", "1_000"},
                                  {"n < 2.5", "'//'"},
                                  {"len({1: 2}) > 0", "no dicts"},
                                  {"n", "x != 0"},
                                  {"not xs", "len(xs) > 0"}});
}

TEST(Habits, InStatements) {
    expect_hints("    ", {{"while n > 0:\n        n -= 1", "'for'"},
                          {"while (n > 0) { n--; }", "'for'"},
                          {"for (int i = 0; i < n; i++) n -= 1", "for i in 0..n-1"},
                          {"for (auto x : xs) n -= x", "for x in xs"},
                          {"xs.append(k)", "'xs += [x]'"},
                          {"xs.pop()", "'xs = xs[:-1]'"},
                          {"n++", "'+= 1'"},
                          {"xs[0]--", "'-= 1'"},
                          {"--n", "'-= 1'"},
                          {"n -= 1;", "nothing after it"},
                          {"n /= 2", "'//='"},
                          {"n = xs[0] = 0", "a, b = 0, 0"},
                          {"if (n > 0) {\n n -= 1\n }", "indent the block"},
                          {"if n > 0 then", "end the line with ':'"},
                          {"if n > 0: print(n)", "--line"},
                          {"if n > 0: break", "in an 'if'"},
                          {"cout << n", "--line"},
                          {"int j = 0", "'let x = 0'"},
                          {"vector<int> ys", "'let x = 0'"},
                          {"let j: int = 0", "no type"},
                          {"return true", "'win'"},
                          {"pass", "require true"},
                          {"assert n > 0", "'require'"},
                          {"del xs[0]", "two slices"},
                          {"swap(n, xs[0])", "a, b = b, a"},
                          {"// it's the last", "'#'"},
                          {"/* the last */", "'#'"},
                          {"n -= 1 /* one more */", "'#'"},
                          {"n -= 1 // it's one more", "'#'"},
                          {"n -= 1 // 再取一个", "'#'"},
                          {"if n > 0: // more", "'#'"},
                          {R"("""Takes some.""")", "'#'"}});
    EXPECT_THAT(report_for("    if n > 0: win\n    else if n < 0: lose"),
                ::testing::HasSubstr("^ write 'elif'"));
}

TEST(Habits, InDeclarations) {
    expect_hints("", {{"int top = 5;", "'param n: int'"},
                      {"param int top", "'top: int'"},
                      {"top: int", "'param top: ...'"},
                      {"top = 5", "'let'"},
                      {"import math", "no modules"},
                      {"@cache", "decorators"},
                      {"state ys: vector<int>", "'list[int]'"},
                      {"state ys: int[]", "'list[int]'"},
                      {"state s: string", "'str'"},
                      {"state s: long long", "64 bits"},
                      {"state s: dict", "no dicts"},
                      {"def f(x: int) = x", "types out"},
                      {"def f(x) -> int:", "type out"},
                      {"move other {", "add a '}'"},
                      {"\x1b[31mstuck wins\x1b[0m", "colour"}});
}

TEST(Habits, TheirWordsAreStillNames) {
    EXPECT_EQ(report_for("    let print = True\n    let end = list(range(3))\n"
                         "    end[0] = 1\n    print = False\n"),
              "");
    EXPECT_THAT(report_for("    let end = 1\n    end = 2 3\n"),
                ::testing::HasSubstr("expected the end of the line"));
}

}  // namespace
}  // namespace whowins::testing
