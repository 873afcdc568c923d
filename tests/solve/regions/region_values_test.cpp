#include <fmt/format.h>
#include <gtest/gtest.h>

#include "random/random_board.hpp"
#include "support/property.hpp"
#include "whowins/whowins.hpp"

namespace whowins::testing {
namespace {

Options interpreting(std::set<Shortcut> without = {}) {
    without.insert(Shortcut::Native);
    return {.without = std::move(without)};
}

bool has_fact(const Question& question, const std::string& id) {
    return std::ranges::count(question.statistics().fact_ids, id) > 0;
}

TEST(RegionValues, AgreeWithTheMemoAndWithSearchOnTheDifference) {
    int by_regions = 0;
    for_all(120, [&]() -> std::string {
        const RandomGame game = random_region_game();
        const Rules rules = Rules::from_text(game.rules);
        const auto value_with = [&](const Options& options) -> std::optional<GameValue> {
            try {
                Question question(rules, game.inputs, options);
                GameValue value = question.value().value;
                by_regions += has_fact(question, "regions") ? 1 : 0;
                return value;
            } catch (const InputError& error) {
                if (!std::string(error.what()).starts_with("the game is loopy")) throw;
                return {};
            }
        };
        const std::optional<GameValue> value =
            value_with(one_in(4) ? interpreting({Shortcut::Symmetry}) : interpreting());
        if (value != value_with(interpreting({Shortcut::Regions, Shortcut::HeapLists})))
            return "the values differ\n" + game.rules;
        if (!value || value->birthday() > 4) return {};
        for (const char* turn : {"turn=0", "turn=1"}) {
            std::vector<Component> sum = {{rules, game.inputs},
                                          {Rules::from_value(*value).negated(), {}}};
            if (rules.is_partizan()) sum[0].inputs.emplace_back(turn);
            if (Question(sum, interpreting({Shortcut::Parts})).solve().verdict.outcome != -1)
                return fmt::format("the game less {} is no loss\n{}", value->brief(), game.rules);
        }
        return {};
    });
    EXPECT_GE(by_regions, enough(50));
}

TEST(RegionValues, ARegionIsValuedOnceForAllItsShiftsAndMirrors) {
    Question question(Rules::load("domineering"), {"rows=2", "cols=12"}, interpreting(),
                      {.threads = 1});
    EXPECT_EQ(question.value().value.outcome_class(), 'R');
    EXPECT_LT(question.statistics().positions, 2000U);
}

TEST(RegionValues, GroupsThatCannotMeetAreApartThoughNoCellDies) {
    const Rules rules = Rules::from_text(
        "state row: str\nmove step(i in indices(row)) if row[i] == 'XO'[turn]:\n"
        "    let to = i + 1 - 2 * turn\n    require get(row, to, '#') == '.'\n"
        "    row[to] = row[i]\n    row[i] = '.'\n");
    Question question(rules, {"row=XX....OXX....OXX....OXX....O"}, interpreting());
    const GameValue one = Question(rules, {"row=XX....O"}).value().value;
    EXPECT_EQ(question.value().value, one + one + one + one);
    EXPECT_LT(question.statistics().positions, 100U);
}

TEST(RegionSearch, ALoopyRegionDoesNotCancelItsNegative) {
    const Rules rules = Rules::from_text(
        "state row: str\nmove step(i in indices(row), d in [-1, 1]) if row[i] == 'XO'[turn]:\n"
        "    require get(row, i + d, '#') == '.'\n    row[i + d] = row[i]\n    row[i] = '.'\n");
    Options options = interpreting({Shortcut::RegionValues, Shortcut::LookAhead});
    options.eager = true;
    EXPECT_EQ(Question(rules, {"row=X...O#X...O#X..#O.."}, options).solve().verdict.outcome, 0);
}

TEST(RegionSearch, AVertexSetThatSplitsIsShiftedToo) {
    const Rules rules = Rules::from_text(
        "param n: int\nstate left: set = {1..n}\ndef near(u) = [u - 3, u - 1, u + 1, u + 3]\n"
        "move pick(v in left):\n    split *components(left - {v} - set(near(v)), near)\n");
    Options options = interpreting();
    options.grundy = true;
    const Answer answer = Question(rules, {"n=24"}, options).solve();
    options.without.insert(Shortcut::Regions);
    EXPECT_EQ(answer.verdict, Question(rules, {"n=24"}, options).solve().verdict);
    EXPECT_EQ(answer.method.technique, Technique::RegionSearch);
}

}  // namespace
}  // namespace whowins::testing
