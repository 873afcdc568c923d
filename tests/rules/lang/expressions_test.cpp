// What expressions mean. The expected values are Python's, where Python has the expression.
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "rules/eval/evaluator.hpp"
#include "rules/lang/limits.hpp"
#include "rules/lang/rules.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;
using Cases = std::vector<std::pair<std::string, std::string>>;

std::string evaluate(const std::string& text) {
    const Program program = read_constant("test", from_utf8(text));
    const Expr& expr = *program.settings[0].value;
    Budget budget;
    Meter meter(budget);
    const Constants none;
    return show(Evaluator(program, none, meter).value(expr), expr.type);
}

void expect_values(const Cases& cases) {
    for (const auto& [text, value] : cases) EXPECT_EQ(evaluate(text), value) << text;
}

TEST(Expressions, Numbers) {
    expect_values({{"-7 // 2", "-4"},
                   {"7 // -2", "-4"},
                   {"-7 % 3", "2"},
                   {"7 % -3", "-2"},
                   {"-2 ** 2", "-4"},
                   {"2 ** 3 ** 2", "512"},
                   {"(-1) ** (10 ** 18 + 1)", "-1"},
                   {"0 ** 0", "1"},
                   {"1 + 2 << 3 & 127 ^ 1 | 64", "89"},
                   {"-5 >> 100", "-1"},
                   {"0 << 100", "0"},
                   {"-1 << 63", "-9223372036854775808"},
                   {"-9223372036854775808 % -1", "0"},
                   {"true + True", "2"},
                   {"true & false", "false"},
                   {"~5", "-6"},
                   {"1_000 + 0x10 + 0b11 + 2.5e3", "3519"},
                   {"gcd(-12, 18)", "6"},
                   {"popcount(-7)", "3"},
                   {"bit_length(255)", "8"},
                   {"isqrt(99)", "9"}});
}

TEST(Expressions, Conditions) {
    expect_values({{"1 < 2 < 2", "false"},
                   {"5 >> 1 & 1 == 0", "true"},
                   {"not 1 == 2 and 3 in 1..4 - 1", "true"},
                   {"false and 1 // 0 == 0", "false"},
                   {"2 < 1 < 1 // 0", "false"},
                   {"1 if false else 2 if false else 3", "3"},
                   {"any(6 // x == 6 for x in [1, 0])", "true"},
                   {"{1} < {1, 2}", "true"},
                   {"{1} <= {2}", "false"},
                   {"{1} >= {2}", "false"},
                   {"[1, 2] < [1, 2, 0]", "true"},
                   {"'bc' in 'abcd'", "true"},
                   {"'' in ''", "true"},
                   {"[] == [[1]][:0]", "true"}});
}

TEST(Expressions, Collections) {
    expect_values({{"[0, 2..4]", "[0,2,3,4]"},
                   {"{5, 1..3, 2}", "{1,2,3,5}"},
                   {"[3..1]", "[]"},
                   {"[1, 2] * 2 + 2 * [0] + [7] * -1", "[1,2,1,2,0,0]"},
                   {"[0..9][-3:]", "[7,8,9]"},
                   {"[0..9][8:1:-3]", "[8,5,2]"},
                   {"[0..3][-9:9]", "[0,1,2,3]"},
                   {"[0..3][9:-9:-1]", "[3,2,1,0]"},
                   {"'棋ab'[0] + reversed('xy')", "\"棋yx\""},
                   {"sorted('cab')", R"(["a","b","c"])"},
                   {"sorted({2, 1}, reverse=true)", "[2,1]"},
                   {"[[x, y] for x in 1..3 if x != 2 for y in x..3]", "[[1,1],[1,2],[1,3],[3,3]]"},
                   {"{x % 3 for x in 0..9}", "{0,1,2}"},
                   {"{1, 2} ^ {2, 3} - {3}", "{1}"},
                   {"range(9, 0, -4)", "[9,5,1]"},
                   {"indices('abc')", "[0,1,2]"},
                   {"count('abab', 'a')", "2"},
                   {"xor([1, 2, 7])", "4"},
                   {"max([], default=4)", "4"},
                   {"min('b', 'ab')", "\"ab\""},
                   {"sum([1, 2], 10)", "13"},
                   {"divisors(12)", "[1,2,3,4,6,12]"},
                   {"primes(11)", "[2,3,5,7,11]"},
                   {"digits(907)", "[9,0,7]"},
                   {"sum([2 ** 62, 2 ** 62, -2 ** 62])", "4611686018427387904"}});
}

TEST(Expressions, Tuples) {
    expect_values({{"(1, 'a', [(2,)], {3})", R"((1,"a",[(2,)],{3}))"},
                   {"((1, 'a'), 2)[0][-1]", R"("a")"},
                   {"(5, 6)[1 > 0]", "6"},
                   {"len((1, 'a'))", "2"},
                   {"3 in (1, 2, 3)", "true"},
                   {"(1, 'b') < (1, 'c')", "true"},
                   {"[(true, []), (2, ['a'])]", R"([(1,[]),(2,["a"])])"},
                   {"max((1, 'b'), (1, 'a'))", R"((1,"b"))"},
                   {"sorted([(2, 'a'), (1, 'b')])", R"([(1,"b"),(2,"a")])"},
                   {"enumerate('ab')", R"([(0,"a"),(1,"b")])"},
                   {"enumerate({7, 5}, start=1)", "[(1,5),(2,7)]"},
                   {"zip(1..9, 'ab', [true, false])", R"([(1,"a",true),(2,"b",false)])"},
                   {"zip(*[[1, 2, 3], [4, 5]])", "[[1,4],[2,5]]"},
                   {"[i * x for i, x in enumerate([4, 5, 6])]", "[0,5,12]"},
                   {"[a + b + c for a, (b, c) in zip([1], [[2, 3]])]", "[6]"},
                   {"[b for _, b, _ in ['abc']]", R"(["b"])"},
                   {"[r + c for r, c in ((0, 1), (2, 3))]", "[1,5]"}});
}

TEST(Expressions, Bags) {
    expect_values({{"bag([3, 1, 3]) + [2]", "[1,2,3,3]"},
                   {"bag([3, 1, 3]) - [3, 7]", "[1,3]"},
                   {"bag([1, 1, 2]) & bag([1, 1, 1])", "[1,1]"},
                   {"bag([1, 2]) | [1, 1]", "[1,1,2]"},
                   {"bag([2, 1]) == bag([1, 2])", "true"},
                   {"bag([2, 1]) == [2, 1]", "true"},
                   {"bag([2]) < bag([1, 2])", "true"},
                   {"bag([1, 1]) <= bag([1, 2])", "false"},
                   {"count(bag([4, 4, 1]), 4)", "2"},
                   {"len(bag(x % 2 for x in 1..5))", "5"},
                   {"2 in bag()", "false"},
                   {"[x for x in bag([2, 1, 2])]", "[1,2,2]"}});
}

TEST(Expressions, Get) {
    expect_values({{"[get([7, 8], i, 0) for i in -1..2]", "[0,7,8,0]"},
                   {"get('ab', 2, '#')", R"("#")"},
                   {"get([], 0, 'a')", R"("a")"},
                   {"get([1], 3, default=5)", "5"},
                   {"get(['ab', 'c'], 1, 1, '#') + get(['ab', 'c'], (0, 1), '#')", R"("#b")"},
                   {"get(get([[1]], -1, []), 0, 9)", "9"}});
}

TEST(Expressions, Subsets) {
    expect_values({{"subsets({3, 1, 2})", "[{},{1},{2},{3},{1,2},{1,3},{2,3},{1,2,3}]"},
                   {"subsets([2, 1, 2], 2)", "[[2,1],[2,2],[1,2]]"},
                   {"subsets('abc', 2)", R"(["ab","ac","bc"])"},
                   {"subsets(bag([1, 1, 2]))", "[[],[1],[2],[1,1],[1,2],[1,1,2]]"},
                   {"len(subsets(bag([5] * 100)))", "101"},
                   {"subsets([1], 2) + subsets([1], -1)", "[]"},
                   {"subsets([], 0)", "[[]]"},
                   {"any(len(s) == 2 for s in subsets(1..40))", "true"},
                   {"sum(b - a for a, b in subsets({1, 2, 4}, 2))", "6"}});
    for (const char* text : {"any(true for s in subsets(1..41))", "subsets(1..29)",
                             "subsets(1..1000, 500)", "subsets(bag([1..50] * 3), 70)"})
        EXPECT_THROW(evaluate(text), LengthError) << text;
}

TEST(Expressions, Graphs) {
    expect_values({{"reachable(0, 0..3, [[1], [2], [], [0]])", "{0,1,2}"},
                   {"reachable(0, {0, 2, 3}, [[1], [2], [], [0]])", "{0}"},
                   {"reachable({1, 3}, {0, 3}, [{1}, {2}, {}, {0}])", "{0,3}"},
                   {"reachable(1, {0}, [[1], [0]])", "{}"},
                   {"components(0..4, [[], [3], [], [], [0, 9]])", "[{0,4},{1,3},{2}]"},
                   {"reachable(0, 0..1, [[false, false], [true, true]])", "{0}"},
                   {"reachable(1, 0..1, [[false, false], [true, false]])", "{0,1}"},
                   {"components({}, [])", "[]"}});
}

TEST(Expressions, TheLimitOnTuplesHoldsOnBothSides) {
    std::string fields;
    for (u64 i = 0; i < kMaxTupleMarks; ++i) fields += std::to_string(i) + ",";
    EXPECT_EQ(evaluate("(" + fields + ")[-1]"), std::to_string(kMaxTupleMarks - 1));
    EXPECT_THROW(evaluate("(" + fields + "0)"), LimitError);
}

TEST(Expressions, RangesAreNotBuilt) {
    expect_values({{"len(1..10**18)", "1000000000000000000"},
                   {"10**17 in {1..10**18}", "true"},
                   {"7 in range(1, 10**18, 3)", "true"},
                   {"any(x < 10**18 for x in reversed(1..10**18))", "true"}});
}

TEST(Expressions, Errors) {
    const Cases cases = {{"2 ** 63", "overflow"},
                         {"10 ** 10 ** 10", "overflow"},
                         {"abs(-9223372036854775808)", "overflow"},
                         {"sum([2 ** 62] * 2)", "overflow"},
                         {"9223372036854775808", "64 bits"},
                         {"1 % 0", "division by zero"},
                         {"1 << -1", "negative"},
                         {"isqrt(-1)", "negative"},
                         {"[1][-2]", "index -2"},
                         {"min([])", "of nothing"},
                         {"[1][::0]", "step"},
                         {"divisors(0)", "at least 1"},
                         {"[1, 'a']", "same type"},
                         {"{1} + {2}", "'|'"},
                         {"1 in 'a'", "never an element"},
                         {"{1}[0]", "sorted"},
                         {"()", "cannot be empty"},
                         {"(1, 2)[2]", "from 0 to 1"},
                         {"sum((1, 'a'))", "differ in type"},
                         {"(1, 2) + (3, 4)", "work on the parts"},
                         {"(1, 2) == [1, 2]", "cannot compare"},
                         {"{(1, 2)}", "must be an int"},
                         {"tuple([1])", "fixed length"},
                         {"sorted([(1, {2})])", "in order"},
                         {"[a for a, b in [1, 2]]", "cannot unpack an int"},
                         {"[a for a, b in [(1, 2, 3)]]", "into 2 places"},
                         {"[a for a, b in [[1]]]", "cannot put 1 value into 2 places"},
                         {"bag([1]) + 1", "'[k]'"},
                         {"bag([1])[0]", "sorted"},
                         {"bag('ab')", "holds ints"},
                         {"get([1], 0)", "needs a default"},
                         {"get([1], 0, 'a')", "same type"},
                         {"get({1}, 0, 0)", "no indices"},
                         {"max(*[1, 2])", "'*' spreads"},
                         {"components({0}, 3)", "the name of a def"},
                         {"components({0, 1}, [[1]])", "no neighbours for the cell 1"},
                         {"1.5", "whole"},
                         {"2n", "'*'"},
                         {"1 if 2 else 3", "must be a bool"},
                         {"[1", "never closed"},
                         {"'a", "never closed"},
                         {"!true", "'not'"},
                         {"lenn([1])", "did you mean 'len'?"},
                         {"[0] * (2 ** 28 + 1)", "limit"}};
    for (const auto& one : cases)
        EXPECT_THAT(error_of([&] { evaluate(one.first); }), HasSubstr(one.second)) << one.first;
}

}  // namespace
}  // namespace whowins::testing
