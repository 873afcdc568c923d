// Slips that would quietly make another game.
#include <gmock/gmock.h>

#include "support/ask.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;

// A game of one move that scores the expression.
std::string scoring(const std::string& expr) {
    return "state xs: list = [10, 20, 30]\nstate k: int = 1\nmove m if k > 0:\n    score " + expr +
           "\n    k = 0\n";
}

TEST(Slips, AnIndexCountsFromTheEndOnlyAfterAMinus) {
    for (const JobOptions& options : {interpreted(), compiled()}) {
        EXPECT_EQ(ask(scoring("xs[-1] + xs[-k - 1] + sum(xs[:-k])"), {}, options).verdict.score,
                  80);
        const std::string error = error_of([&] { ask(scoring("xs[k - 2]"), {}, options); });
        EXPECT_THAT(error, HasSubstr("get("));
        EXPECT_THAT(error, HasSubstr("% len(xs)"));
    }
    EXPECT_THAT(error_of([] { ask(scoring("sum(xs[k - 2:])"), {}); }), HasSubstr("negative"));
}

TEST(Slips, ACaretIsNoPower) {
    for (const char* expr : {"10^6", "2^k", "k^2", "10 ^ 9 + 7"})
        EXPECT_THAT(error_of([&] { program_of(scoring(expr)); }), HasSubstr("'**'")) << expr;
    for (const char* expr : {"k ^ xs[0]", "k^xs[0]", "k ^ (10)", "10 % 11 ^ k"})
        EXPECT_EQ(ask(scoring(expr), {}).verdict.score, 11) << expr;
}

TEST(Slips, BracesWithRepeatsMakeNoBag) {
    const auto error_in = [](const std::string& value) {
        return error_of([&] { program_of("state b: bag = " + value + "\nmove m: b = []\n"); });
    };
    for (const char* value : {"{2, 2}", "{2, 5, 2,}"})
        EXPECT_THAT(error_in(value), HasSubstr("square brackets")) << value;
    for (const char* value : {"{2, 5,}", "{min(2, 5)}", "{2, 5} - {5}", "(0, 'a', {0})[2]"})
        EXPECT_EQ(error_in(value), "") << value;
}

TEST(Slips, ACatalogBoardMatchesItsSides) {
    EXPECT_THAT(error_of([] { ask("mnk", {"m=2", "n=2", "k=2", "board=222|222"}); }),
                HasSubstr("require"));
}

TEST(Slips, ADefHidesABuiltinOnlyByItsShortName) {
    const std::string rules = "def xor(ys) = 7\n" + scoring("xor(xs) * 100 + builtins.xor(xs)");
    EXPECT_EQ(ask(rules, {}).verdict.score, 700 + (10 ^ 20 ^ 30));
}

}  // namespace
}  // namespace whowins::testing
