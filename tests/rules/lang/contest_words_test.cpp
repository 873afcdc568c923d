// What contest problems need of the language: graphs, conversions, keys and final values.
#include <gmock/gmock.h>

#include "support/ask.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;

bool is_true(const std::string& condition) {
    return ask("param n: int = 4\ndef last(n) = n % 10\nmove m if " + condition + ": win\n", {})
               .verdict.outcome > 0;
}

TEST(ContestWords, MeanWhatTheyDoInPython) {
    for (const char* condition :
         {"ord('a') == 97 and chr(98) == 'b'", "int('-012') == -12 and int(true) == 1",
          "str(-120) == '-120' and str('x') == 'x'", "gcd([12, 18, 8]) == 2 and gcd([]) == 0",
          "gcd(12, 18, 9) == 3", "len(set('abca')) == 3 and 'b' in set('abc')",
          "sorted(set('bab')) == ['a', 'b']",
          "set('ba') <= set('abc') and not set('ad') <= {'a', 'e'}",
          "[c for c in set('abc') - {'b'}] == ['a', 'c']", "last(123) == 3",
          "sorted([21, 3, 11], key=last) == [21, 11, 3]",
          "sorted([21, 3, 11], key=last, reverse=true) == [3, 21, 11]",
          "sorted([(1, 5), (2, 1)], key=lambda a, b: a + b) == [(2, 1), (1, 5)]",
          "max([21, 3, 13], key=last) == 3 and min(['ab', 'c', 'd'], key=len) == 'c'"})
        EXPECT_TRUE(is_true(condition)) << condition;
}

TEST(ContestWords, KnowGraphsByTheirEdges) {
    for (const char* condition :
         {"neighbours(3, [(1, 2), (3, 2)]) == [[], [2], [1, 3], [2]]",
          "successors(2, [[0, 2, 9]]) == [[2], [], []]",
          "distances(1, neighbours(4, [(1, 2), (3, 2)])) == [-1, 0, 1, 2, -1]",
          "is_tree(1, []) and is_tree(3, [(1, 3), (3, 2)]) and is_tree(2, [(0, 1)], first=0)",
          "not is_tree(n, [(1, 2), (2, 1), (3, 4)])", "not is_tree(2, [(0, 1)])",
          "not is_tree(2, [(1, 9)])"})
        EXPECT_TRUE(is_true(condition)) << condition;
}

TEST(ContestWords, RefuseWhatHasNoMeaning) {
    for (const auto& [condition, cause] : std::vector<std::pair<const char*, const char*>>{
             {"int('1x') > 0", "the digits of an int"},
             {"int('9223372036854775808') > 0", "the digits of an int"},
             {"ord('ab') > 0", "one character"},
             {"chr(-1) == 'a'", "a code point"},
             {"len(neighbours(2, [1, 2])) > 0", "a list of pairs"},
             {"len(neighbours(2, [(1, 3)])) > 0", "out of range"},
             {"max(1, 2, key=abs) > 0", "only with one collection"}})
        EXPECT_THAT(error_of([&] { is_true(condition); }), HasSubstr(cause)) << condition;
}

TEST(Payoffs, TheFirstPlayerRaisesThemAndTheSecondLowersThem) {
    const std::string rules =
        "state xs: list\npayoff xs[0] if len(xs) == 1\n"
        "move drop(i in 0..len(xs) - 1 + 0 * xs[1]): xs = xs[:i] + xs[i + 1:]\n";
    const auto score = [&](const Words& inputs) { return ask(rules, inputs).verdict.score; };
    EXPECT_EQ(score({"xs=[7]"}), 7);
    EXPECT_EQ(score({"xs=1,9"}), 9);
    EXPECT_EQ(score({"xs=1,9,5"}), 5);
    EXPECT_EQ(score({"xs=1,9", "turn=1"}), -1);
    EXPECT_THAT(error_of([&] { program_of(rules + "stuck wins\n"); }), HasSubstr("uses 'payoff'"));
    EXPECT_THAT(error_of([&] { program_of(rules + "let paid = 1\n"); }), HasSubstr("another name"));
}

}  // namespace
}  // namespace whowins::testing
