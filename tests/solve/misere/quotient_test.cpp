#include <fmt/format.h>
#include <gtest/gtest.h>

#include "base/text.hpp"
#include "support/property.hpp"
#include "whowins/whowins.hpp"

namespace whowins::testing {
namespace {

Quotient quotient_of(const std::string& game, std::vector<std::string> inputs = {}) {
    return Question(Rules::load(game), std::move(inputs)).quotient();
}

// The figures are those of Plambeck and Siegel, "Misère quotients for impartial games".
TEST(Quotient, KaylesIsClosed) {
    const Quotient kayles = quotient_of("octal:0.77");
    EXPECT_EQ(kayles.elements.size(), 40U);
    EXPECT_EQ(kayles.p_portion.size(), 9U);
    EXPECT_EQ(kayles.period, 12);
    EXPECT_EQ(kayles.preperiod, 71);
    EXPECT_EQ(kayles.generators.size(), 7U);
    EXPECT_EQ(kayles.relations.front(), (std::pair<std::string, std::string>("a^2", "1")));
    EXPECT_EQ(quotient_of("kayles").elements, kayles.elements);
}

TEST(Quotient, APartialOneSaysWhy) {
    const Quotient bounded = quotient_of("octal:0.07", {"n=26"});
    EXPECT_EQ(bounded.elements.size(), 144U);
    EXPECT_FALSE(bounded.period || bounded.falls_short);
    const Quotient growing = quotient_of("octal:0.31011", {"n=9"});
    EXPECT_TRUE(growing.falls_short);
    EXPECT_NE(growing.why_partial.find("grow without end"), std::string::npos);
    EXPECT_THROW(quotient_of("domineering", {"rows=2", "cols=2"}), InputError);
}

TEST(Quotient, SumsOfRandomOctalGamesAgreeWithSearch) {
    int by_quotient = 0;
    for_all(60, [&]() -> std::string {
        const std::string code =
            fmt::format("octal:{}.{}{}{}", one_in(6) ? 4 : 0, pick(0, 7), pick(1, 7), pick(0, 7));
        const Rules rules = Rules::load(code);
        std::vector<Component> sum;
        std::vector<std::string> heaps;
        for (int count = pick(2, 4); count > 0; --count)
            sum.push_back({rules, {heaps.emplace_back("n=" + pick_number(0, 9))}});
        Options options{.misere = true, .without = {Shortcut::Native}, .eager = true};
        const Answer answer = Question(sum, options).solve({.moves = true});
        by_quotient += answer.method.technique == Technique::Quotient ? 1 : 0;
        options.without.insert(Shortcut::Quotients);
        const Answer searched = Question(sum, options).solve({.moves = true});
        const bool agrees = answer.verdict == searched.verdict &&
                            std::ranges::equal(answer.moves, searched.moves, {},
                                               &ValuedMove::verdict, &ValuedMove::verdict);
        return agrees ? "" : code + " " + join(heaps, " ");
    });
    EXPECT_GE(by_quotient, enough(40));
}

TEST(Quotient, AHugeSumHasAMoveThatLeavesALoss) {
    const Rules rules = Rules::load("octal:0.77");
    const std::vector<Component> sum = {
        {rules, {"n=10**17+1"}}, {rules, {"n=10**17+30"}}, {rules, {"n=25"}}};
    const Answer answer = Question(sum, {.misere = true}).solve();
    ASSERT_EQ(answer.verdict.outcome, 1);
    const std::string move = fmt::format("{} in game {}", answer.move.value(), answer.game + 1);
    EXPECT_EQ(Question(after_moves(sum, move), {.misere = true}).solve().verdict.outcome, -1);
}

}  // namespace
}  // namespace whowins::testing
