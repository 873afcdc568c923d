#include <gmock/gmock.h>

#include "support/ask.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;

JobOptions forced(Method method, JobOptions options = interpreted()) {
    options.method = method;
    options.without.insert({Shortcut::Push, Shortcut::Dense});
    return options;
}

constexpr std::array kMethods = {Method::Backtrack, Method::Memo, Method::Table};

TEST(Engines, TenMillionMovesDeep) {
    const char* rules = "state n: int\nmove m if n > 0: n -= 1";
    for (const Method method : kMethods)
        EXPECT_EQ(ask(rules, {"n=10_000_001"}, forced(method, compiled())).verdict.outcome, 1);
    // The slowest by far. A million frames would overflow the machine's stack too.
    EXPECT_EQ(ask(rules, {"n=1_000_000"}, forced(Method::Reference)).verdict.outcome, -1);
}

TEST(Engines, ACycleInAScoringGameIsShown) {
    const char* rules = "state n: int = 0\nmove m:\n  score 1\n  n = n + 1 if n < 4 else 2";
    for (const Method method : kMethods) {
        const std::string error = error_of([&] { ask(rules, {}, forced(method)); });
        EXPECT_THAT(error, HasSubstr("the cycle, of 3 moves"));
        for (const char* position : {"-> n=2", "-> n=3", "-> n=4"})
            EXPECT_THAT(error, HasSubstr(position));
    }
}

TEST(Engines, AScoreThatDoesNotFitIsAnError) {
    const char* rules = "state n: int\nmove m if n > 0:\n  score 2 ** 62\n  n -= 1\n  again";
    for (const JobOptions& options :
         {interpreted(), compiled(), forced(Method::Backtrack), forced(Method::Table)}) {
        EXPECT_EQ(ask(rules, {"n=1"}, options).verdict.score, i64{1} << 62);
        EXPECT_THAT(error_of([&] { ask(rules, {"n=2"}, options); }), HasSubstr("overflow"));
    }
}

TEST(Engines, TheLineOfALoopyWinEnds) {
    for (const Method method : kMethods) {
        const Answer answer = ask("chopsticks", {"fingers=4"}, forced(method), {.line = true});
        EXPECT_EQ(answer.verdict.outcome, 1);
        EXPECT_FALSE(answer.line_repeats);
        ASSERT_EQ(answer.line.size() % 2, 1U);
        EXPECT_THAT(answer.line.back().position, HasSubstr("mine=[0,0]"));
    }
    EXPECT_TRUE(ask("chopsticks", {}, interpreted(), {.line = true}).line_repeats);
}

TEST(Engines, GrundyValuesAreRefusedWhereThereAreNone) {
    JobOptions options = interpreted();
    options.grundy = true;
    EXPECT_THAT(error_of([&] { ask("can-i-win", {"top=3", "total=4"}, options); }),
                HasSubstr("no Grundy values: it uses 'win'"));
    EXPECT_THAT(error_of([&] { ask("pong-hau-ki", {}, options); }), HasSubstr("cycle"));
    options.misere = true;
    EXPECT_THAT(error_of([&] { ask("kayles", {"n=4"}, options); }), HasSubstr("misère"));
}

TEST(Engines, MisereIsAboutTheWholeSum) {
    JobOptions options = interpreted();
    options.misere = true;
    std::vector<int> losses;
    for (int n = 0; n <= 21; ++n) {
        if (ask("kayles", {"n=" + std::to_string(n)}, options).verdict.outcome < 0)
            losses.push_back(n);
    }
    EXPECT_EQ(losses,
              (std::vector{1, 4, 9, 12, 20}));  // As games/classic/misere-kayles.game has them.
}

}  // namespace
}  // namespace whowins::testing
