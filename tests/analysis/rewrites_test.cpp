#include "analysis/rewrites/rewrites.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "random/random_intervals.hpp"
#include "solve/answers/tabulate.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"

namespace whowins::testing {
namespace {

TEST(ListEnds, EveryWordingOfACutGivesATableOfIntervals) {
    for (const std::string& cut : list_cuts()) {
        EXPECT_EQ(ask(cutting_rules({cut}, false), {"xs=3,1,4,1,5,9,2,6", "unit=0"}).method.name(),
                  "interval-table")
            << cut;
        EXPECT_EQ(ask(cutting_rules({cut}, true), {"xs=abracadabra", "unit=0"}).method.name(),
                  "interval-table")
            << cut;
    }
    EXPECT_EQ(ask(cutting_rules({filter_cut()}, false), {"xs=3,1,4,1,5", "unit=0"}).method.name(),
              "interval-table");
}

TEST(ListEnds, AListThatMayLoseItsMiddleStaysAList) {
    for (const std::string& near_cut : near_list_cuts()) {
        Program program = program_of(cutting_rules({near_cut}, false));
        EXPECT_TRUE(index_list_ends(program).empty()) << near_cut;
    }
}

TEST(Hoisting, ValuesOfThePositionAreHoistedUntilTheMoveChangesIt) {
    const std::string head =
        "param big: int\nstate xs: list\nstate n: int\ndef above(m) = count(xs, m)\n"
        "move m(i in indices(xs)):\n";
    for (const std::string& value : values_of_position()) {
        Program before = program_of(fmt::format("{}  score {}\n  xs[i] = 0", head, value));
        Program after = program_of(fmt::format("{}  xs[i] = 0\n  score {}", head, value));
        EXPECT_EQ(hoist_from_moves(before).size(), 1U) << value;
        EXPECT_EQ(hoist_from_moves(after).size(), 0U) << value;
    }
}

TEST(FixedValues, ALinkThatReadsNeitherCellStaysALink) {
    const char* rules =
        "param most: int\nstate n: int\ndef linked(u, v) = true\n"
        "move take(k in 1..len(reachable(1, {1..min(n, most)}, linked))) if k <= n: n -= k";
    EXPECT_EQ(ask(rules, {"most=3", "n=400"}).verdict.outcome, -1);
}

TEST(FixedState, ItIsStillShownAndLeavesOneNumber) {
    const char* rules = "state most: int\nstate n: int\nmove take(k in 1..most) if k <= n: n -= k";
    const Answer answer = ask(rules, {"most=3", "n=401"}, interpreted(), {.line = true});
    EXPECT_EQ(answer.method.name(), "push-sieve");
    EXPECT_EQ(answer.start, "most=3 n=401");
    EXPECT_EQ(answer.line.at(0).position, "most=3 n=400");

    JobOptions options = interpreted();
    options.without.insert(Shortcut::FixedState);
    EXPECT_NE(ask(rules, {"most=3", "n=401"}, options).method.name(), "push-sieve");
}

TEST(FixedState, AnErrorInATableShowsTheStateOfItsOwnRow) {
    Budget budget;
    PlannedJob job(
        program_of(
            "state n: int\nstate label: int = 2 * n\nmove m if n > 0: n -= 1 + 0 // (n - 3)"),
        interpreted(), budget);
    const Inputs inputs = read_inputs(job.program(), {"n=1..4"}, true, budget);
    EXPECT_THAT(error_of([&] { tabulate(job, inputs, [](u64, const std::optional<Verdict>&) {}); }),
                ::testing::HasSubstr("at the position n=3 label=6"));
}

}  // namespace
}  // namespace whowins::testing
