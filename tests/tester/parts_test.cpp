// The tester's own parts, tried on failures that are made up.
#include "tester/shrink.hpp"

#include <gmock/gmock.h>

#include "support/scratch.hpp"
#include "support/shell.hpp"
#include "tester/comparison.hpp"
#include "tester/random_trials.hpp"
#include "tester/tester.hpp"

namespace whowins::testing::tester {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

Trial trial_of(RandomGame game) {
    Trial trial;
    trial.games = {std::move(game)};
    trial.options = interpreted();
    return trial;
}

TEST(Shrinker, LeavesLittleButTheCauseAndACommandThatRepeatsIt) {
    Trial trial = trial_of({R"(param c: list
state s: set = {1, 2}
state n: int
def twice(x) = (2 * (x))
lose if n == 50 and len(s) > 7
move pass if n > 70: n -= 9
move take(k in 1..3) if k <= n and (sum(c) > 0 or k == 1):
    for x in s:
        if x > 0:
            n -= (max((0), ((twice(k)) // (n - 7))) * (0))
    n -= k
)",
                            {"c=[3,1,4]", "n=40"},
                            {}});
    trial.threads = 3;
    trial.options.method = Method::Table;
    trial.options.without.insert({Shortcut::Dense, Shortcut::Push});
    trial.options.tuning.table_bytes = 32;
    const auto divides_by_zero = [](const Trial& smaller) {
        const auto solve = [&] {
            ask(smaller.game().rules, smaller.game().inputs, smaller.options, {},
                {.bytes = 20'000'000});
        };
        return error_of(solve).find("division by zero") != std::string::npos;
    };
    ASSERT_TRUE(divides_by_zero(trial));

    const Trial small = shrink(trial, divides_by_zero, 600);
    EXPECT_LE(std::ranges::count(small.game().rules, '\n'), 3) << small.game().rules;
    const Scratch scratch;
    const std::string written = write_failure(small, "made up", scratch.path() + "/small");
    EXPECT_EQ(read_text(scratch.path() + "/small.game"), written);
    EXPECT_THAT(written, HasSubstr("--method table --without native --eager --threads 1\n"));
    const size_t command = written.find("whowins solve");
    EXPECT_THAT(shell(written.substr(command, written.find('\n', command) - command)).err,
                HasSubstr("division by zero"));
}

TEST(Comparison, RefusesAShortcutWhereItShouldNotRunAndMissesOneThatShould) {
    RandomGame game{"state n: int\nmove take(k in 1..3) if k <= n: n -= k\n", {"n=30"}, {}};
    game.triggers = "push";
    EXPECT_EQ(complaint_about(trial_of(game)), "");
    game.misses = "push";
    EXPECT_EQ(complaint_about(trial_of(game)), "ran on a near miss: push");
    game.triggers = "subsets";
    EXPECT_EQ(complaint_about(trial_of(game)), "did not run: subsets");
}

TEST(Comparison, RefusesALineThatIsNotBestOrStopsEarly) {
    const Program rules = program_of("state n: int\nmove take(k in 1..2) if k <= n: n -= k\n");
    const Constants none;
    const Judge judge(rules, none, {{Value(4)}}, false);
    const auto is_best = [&](const Words& names) {
        Answer answer;
        for (const std::string& name : names) answer.line.emplace_back().name = name;
        return judge.is_best_line(answer);
    };
    EXPECT_TRUE(is_best({"take(1)", "take(2)", "take(1)"}));
    EXPECT_FALSE(is_best({"take(2)", "take(2)"}));
    EXPECT_FALSE(is_best({"take(1)", "take(2)"}));
    EXPECT_FALSE(is_best({"take(1)", "take(3)"}));
}

// Whatever `back` would score at the last element, the other player avoids it with `front`.
TEST(Comparison, AcceptsAScoreThatNoErrorCanChange) {
    const RandomGame game{R"(state xs: list
move front if 1 <= len(xs):
    xs = xs[:-0]
move back if 1 <= len(xs):
    score [[x, 0] for x in xs][1][turn]
    xs = xs[:-1]
)",
                          {"xs=[0,0,0]"},
                          {}};
    Trial trial = trial_of(game);
    EXPECT_EQ(complaint_about(trial), "");
    Truths truths;
    EXPECT_EQ(describe(truths.at(trial, {"xs=[0,0,0]"}).verdict()), "draw 0");
    EXPECT_EQ(truths.at(trial, {"xs=[0,1]"}).verdict(), std::nullopt);
}

TEST(Comparison, RefusesAWrongProgram) {
    const Trial python = trial_of({});
    EXPECT_EQ(run_programs({{python, "print(input())", {{"win", "win"}}}}), "");
    EXPECT_THAT(run_programs({{python, "print('loss')", {{"", "win"}}}}),
                StartsWith("wrong program"));
    EXPECT_THAT(run_programs({{python, "print(", {}}}), StartsWith("broken program"));
}

TEST(RandomTrials, FollowFromTheSeedAlone) {
    const auto text = [](u64 seed) {
        std::string all;
        for (const Trial& trial : random_trials(seed, 0))
            all += trial.game().rules + command_line(trial, {"g"});
        return all;
    };
    const std::string first = text(7);
    EXPECT_NE(text(8), first);
    EXPECT_EQ(text(7), first);
}

}  // namespace
}  // namespace whowins::testing::tester
