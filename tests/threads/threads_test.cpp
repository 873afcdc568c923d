// Each place that starts threads, at about the least size at which it does, so that the thread
// sanitizer can afford them all.
#include <gmock/gmock.h>

#include "solve/answers/open_game.hpp"
#include "solve/answers/tabulate.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"
#include "support/paths.hpp"
#include "support/scratch.hpp"
#include "whowins/question.hpp"

namespace whowins::testing {
namespace {

void expect_same_on_threads(const std::string& rules, const Words& inputs, JobOptions options,
                            std::string_view method) {
    options.tuning.positions_alone = 100;
    const Answer alone = ask(rules, inputs, options, {}, {.threads = 1});
    const Answer together = ask(rules, inputs, options, {}, {.threads = 3});
    EXPECT_EQ(together.method.name(), method) << rules;
    EXPECT_EQ(together.verdict, alone.verdict) << rules;
    EXPECT_EQ(together.move, alone.move) << rules;
}

JobOptions for_grundy(JobOptions options) {
    options.grundy = true;
    return options;
}

TEST(Threads, SearchABoard) {
    expect_same_on_threads("domineering", {"rows=5", "cols=6"}, interpreted(), "region-search");
    expect_same_on_threads("connect-four", {"width=5", "height=4"}, interpreted(), "board-search");
    expect_same_on_threads("dots-and-boxes", {"rows=2", "cols=3"}, interpreted(), "board-search");
}

TEST(Threads, SearchForGrundyValues) {
    JobOptions options = for_grundy(interpreted());
    expect_same_on_threads("chomp", {"rows=3", "cols=20"}, options, "board-search");
    options.without.insert(Shortcut::Dense);
    expect_same_on_threads("cram", {"rows=3", "cols=8"}, options, "region-search");
    options.without.insert(Shortcut::Regions);
    expect_same_on_threads("cram", {"rows=3", "cols=8"}, options, "board-search");
}

TEST(Threads, FindOneCanonicalForm) {
    const auto text_on = [](int threads) {
        return Question(Rules::load("domineering"), {"rows=3", "cols=7"}, {}, {.threads = threads})
            .value()
            .value.text();
    };
    EXPECT_EQ(text_on(1), "{-3/4|-3}");
    EXPECT_EQ(text_on(3), "{-3/4|-3}");
}

TEST(Threads, SearchTheRulesCompiledOrNot) {
    expect_same_on_threads("treblecross", {"n=22"}, compiled(), "search");
    JobOptions options = interpreted();
    options.without.insert(Shortcut::Boards);
    expect_same_on_threads("cram", {"rows=3", "cols=5"}, for_grundy(options), "search");
}

TEST(Threads, SweepSubsets) {
    expect_same_on_threads("can-i-win", {"top=24", "total=200"}, interpreted(), "subset-sweep");
}

TEST(Threads, SweepIntervals) {
    expect_same_on_threads(read_text(project_root() + "/tests/games/contest/deque.game"),
                           {"a=[k * k % 17 for k in 1..7000]"}, interpreted(), "interval-table");
}

TEST(Threads, FillTheRowsOfATable) {
    const auto outcomes = [](int threads) {
        Budget budget({.threads = threads});
        PlannedJob job(program_of("can-i-win"), interpreted(), budget);
        std::vector<int> found;
        tabulate(job, read_inputs(job.program(), {"top=6..9", "total=0..30"}, true, budget),
                 [&](u64, const std::optional<Verdict>& verdict) {
                     found.push_back(verdict.value().outcome);
                 });
        return found;
    };
    EXPECT_THAT(outcomes(3), ::testing::AllOf(::testing::SizeIs(4 * 31), outcomes(1)));
}

TEST(Threads, ReadALongFileOfNumbers) {
    std::string text;
    for (int i = 0; i < 400'000; ++i) text += std::to_string(i) + " ";
    const Scratch scratch;
    Budget budget({.threads = 3});
    const Program rules = program_of("valued-coins");
    const Inputs inputs = read_inputs(rules, {"coins=@" + scratch.write("a", text)}, false, budget);
    const std::span<const i64> numbers = inputs.fixed.at(0).value.numbers();
    ASSERT_EQ(numbers.size(), 400'000U);
    for (i64 i = 0; i < 400'000; i += 997) EXPECT_EQ(numbers[i], i);
}

TEST(Threads, RaceALawAgainstSearch) {
    Budget budget({.threads = 2});
    PlannedJob job(program_of("divisor"), JobOptions(), budget);
    const Answer answer =
        answer_for(job, read_inputs(job.program(), {"n=10**18"}, false, budget), {});
    EXPECT_EQ(answer.method.name(), "law");
    EXPECT_EQ(answer.verdict.outcome, 1);
}

}  // namespace
}  // namespace whowins::testing
