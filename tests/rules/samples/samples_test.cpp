// Which inputs are made for a game, and how they are written.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "rules/samples/cases.hpp"
#include "rules/samples/domain.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"
#include "support/property.hpp"
#include "tools/judge/template.hpp"

namespace whowins::testing {
namespace {

using namespace samples;
using ::testing::HasSubstr;

struct Game {
    explicit Game(const std::string& head, const Words& words = {}, const SizeWishes& bounds = {})
        : rules(program_of(head + "\nmove m: win\n")),
          inputs(read_inputs(rules, words, true, budget)),
          domain(make_domain(rules, inputs, bounds, meter)) {}

    std::string show(const Pick& pick) const { return domain.show(domain.values_of(pick), 9999); }

    Budget budget;
    Meter meter{budget};
    Program rules;
    Inputs inputs;
    InputSpace domain;
};

TEST(Samples, RangesFollowTheRequireLines) {
    const auto described = [](const std::string& head, const Words& words = {}) {
        return Game(head, words).domain.describe();
    };
    EXPECT_EQ(described("state n: int"), "n=-1000..1000");
    EXPECT_EQ(described("state n: int\nrequire n > 4"), "n=5..1000");
    EXPECT_EQ(described("state n: int\nrequire n >= 10**6"), "n=1000000..1001000");
    EXPECT_EQ(described("state xs: bag\nrequire all(x > 0 for x in xs)"), "xs=[0 to 10 of 1..20]");
    EXPECT_EQ(described("state xs: list\nrequire min(xs) > 2 and max(xs) < 7 and min(xs) < 5"),
              "xs=[0 to 10 of 3..6]");
    EXPECT_EQ(described("state n: int\nrequire n < 0"), "n=-1001..-1");
    EXPECT_EQ(described("param m: int\nstate n: int\nrequire 1 <= n <= 2 * m", {"m=4"}), "n=1..8");
    EXPECT_EQ(described("param m: int\nstate n: int\nrequire 1 <= n <= m"), "m=-100..100 n=1..100");
    EXPECT_EQ(described("state xs: list\nrequire len(xs) == 3 and all(x in 1..6 for x in xs)"),
              "xs=[3 of 1..6]");
    EXPECT_EQ(described("state s: str\nrequire all(c in 'xo' for c in s)"),
              R"(s=[1 to 10 of "ox"])");
    EXPECT_EQ(described("state s: str\nwin if s == 'q'\nexpect s=zz: win"),
              R"(s=[1 to 10 of "qz"])");
    EXPECT_EQ(
        described("param k: int = 2\nstate b: bool\nwin if turn == 1", {"turn=0..1", "k=3..4"}),
        "k=3..4 b=false,true turn=0..1");
}

TEST(Samples, BoundsAreCheckedAndLimited) {
    const auto refusal = [](const SizeWishes& bounds) {
        return error_of([&] { const Game game("state xs: list", {}, bounds); });
    };
    EXPECT_EQ(refusal({{"5000000"}, {"xs=-1..1"}, {}}), "");
    EXPECT_THAT(refusal({{"5000001"}, {}, {}}), HasSubstr("limit of 5,000,000"));
    EXPECT_THAT(refusal({{"ys=1..2"}, {}, {}}), HasSubstr("it applies to xs"));
    EXPECT_THAT(refusal({{"-1..2"}, {}, {}}), HasSubstr("from 0 up"));
    EXPECT_THAT(refusal({{}, {"few"}, {}}), HasSubstr("cannot read 'few'"));
    EXPECT_THAT(refusal({{}, {}, {"ab"}}), HasSubstr("applies to no input"));
}

TEST(Samples, ALadderHoldsItsRangeFromTheSmallestOn) {
    for_all(200, [] {
        const int low = pick(-9, 9);
        const int high = pick(low, 12);
        const Ladder ladder(low, high);
        std::set<i64> seen;
        for (u64 rank = 0; rank < ladder.size(); ++rank) {
            seen.insert(ladder.at(rank));
            if (rank > 0 && std::abs(ladder.at(rank)) < std::abs(ladder.at(rank - 1))) seen.clear();
        }
        const bool is_whole =
            std::ssize(seen) == high - low + 1 && *seen.begin() == low && *seen.rbegin() == high;
        return is_whole ? "" : fmt::format("{}..{}", low, high);
    });
}

TEST(Samples, EveryValueComesOnceAndRandomOnesAreAmongThem) {
    // With lengths 0..2 and three numbers: 1+3+9 lists, 1+3+3 sets, 1+3+6 bags, 1+6+36 lists of
    // pairs, and 1+4+16 lists of lists with up to one number.
    for (const auto& [type, count] :
         std::vector<std::pair<std::string, size_t>>{{"list", 13},
                                                     {"set", 7},
                                                     {"bag", 10},
                                                     {"list[tuple[int, bool]]", 43},
                                                     {"list[list]", 21}}) {
        SizeWishes bounds{{"0..2"}, {"-1..1"}, {}};
        if (type == "list[list]") bounds.lengths.emplace_back("x[]=0..1");
        Game game("state n: int\nstate x: " + type, {"n=4..5"}, bounds);
        const Shape& shape = game.domain.shape;
        std::set<std::string> all;
        u128 weight = 0;
        EXPECT_TRUE(each_lighter_than(1000, shape, game.meter, [&](const Pick& pick) {
            EXPECT_TRUE(std::exchange(weight, shape.weight_of(pick)) <= shape.weight_of(pick));
            return all.insert(game.show(pick)).second;
        }));
        EXPECT_EQ(all.size(), 2 * count) << type;
        RandomPicks picks(1);
        std::set<std::string> drawn;
        for (int i = 0; i < 5000; ++i) {
            Pick pick = picks.next(shape, {});
            if (shape.tidy(pick)) drawn.insert(game.show(pick));
        }
        EXPECT_EQ(drawn, all) << type;
    }
}

TEST(Samples, ShrinkingKeepsWhatTiesInputsTogether) {
    const auto shrunk = [](const Game& game, FunctionRef<bool(const std::vector<Value>&)> fails) {
        const auto accept = [&](const Pick& pick) { return fails(game.domain.values_of(pick)); };
        RandomPicks picks(3);
        Pick pick;
        do {
            pick = picks.next(game.domain.shape, {});
        } while (!accept(pick) || game.domain.shape.weight_of(pick) < 200);
        shrink(game.domain.shape, pick, accept, [] { return true; });
        return game.show(pick);
    };
    EXPECT_EQ(shrunk(Game("state a: list\nstate b: list"),
                     [](const std::vector<Value>& v) {
                         return v[0].size() == v[1].size() &&
                                std::ranges::count(v[0].numbers(), -7) > 0;
                     }),
              "a=[-7] b=[0]");
    EXPECT_EQ(shrunk(Game("state a: int\nstate b: int", {"a=0..10**9", "b=0..10**9"}),
                     [](const std::vector<Value>& v) {
                         return v[0].number() > 500 && v[0].number() == v[1].number() + 1;
                     }),
              "a=501 b=500");
}

TEST(Samples, AreWrittenAsAJudgeWould) {
    const Game game(
        "state a: list[list]\nstate b: bool\nstate s: list[str]\nstate t: tuple[int, str]\nstate "
        "e: set",
        {"a=[[1,-2],[]]", "b=true", "s=ab,c", "t=4,x", "e={}"});
    std::string text;
    for (const auto& [input, value] : game.inputs.fixed)
        text += judge::judge_text(value, input->target->type);
    EXPECT_EQ(text, "2\n2\n1 -2\n0\n\n1\n2\nab\nc\n4 x\n0\n\n");
}

TEST(Samples, ATemplateTakesAnyExpression) {
    Game game("param xs: list\nstate n: int = 2 * len(xs)\ndef twice(x) = 2 * x", {"xs=3,1"});
    rules::Setup setup(game.rules, game.meter);
    setup.set(game.inputs.fixed[0].input, game.inputs.fixed[0].value);
    setup.settle([](const ExprPtr&) { return false; });
    const auto filled = [&](const char* text) {
        return judge::Template(game.rules, "--input", text)
            .fill(setup.constants(), setup.start(), game.meter);
    };
    EXPECT_EQ(filled(R"(1\n{n} {twice(n)}\n{xs})"), "1\n4 8\n3 1\n");
    EXPECT_EQ(filled("{{{ {x + 1 for x in xs} }}}\n{'}'}\\\\n\n"), "{2 4}\n}\\n\n");
    EXPECT_THAT(error_of([&] { filled("{n"); }), HasSubstr("never closed"));
    EXPECT_THAT(error_of([&] { filled("n}"); }), HasSubstr("closes nothing"));
    EXPECT_THAT(error_of([&] { filled("{xss}"); }), HasSubstr("did you mean 'xs'"));
}

TEST(Samples, RecipesMeetWhatRandomInputsSeldomDo) {
    for (
        const auto& [head, fewest] : std::vector<std::pair<const char*, size_t>>{
            {"param n: int\nparam edges: list[(int, int)]\nrequire is_tree(n, edges)", 50},
            {"param n: int\nparam edges: list[(int, int)]\nrequire is_tree(n, edges, first=0)", 50},
            {"param a: list\nstate at: int\nrequire sorted(a) == [1..len(a)] and 1 <= at <= len(a)",
             50},
            {"state s: str\nrequire all(s[i] != s[i + 1] for i in 0..len(s) - 2)", 8}}) {
        Game game(head);
        rules::Setup setup(game.rules, game.meter);
        RandomPicks picks(1);
        std::set<std::string> long_ones;
        for (int i = 0; i < 20'000; ++i) {
            Pick pick = picks.next(game.domain.shape, {});
            if (!game.domain.shape.tidy(pick)) continue;
            const std::vector<Value> values = game.domain.values_of(pick);
            for (size_t k = 0; k < values.size(); ++k) setup.set(game.domain.inputs[k], values[k]);
            const bool is_allowed = setup.settle([](const ExprPtr&) { return false; }) == nullptr;
            picks.hear(is_allowed);
            if (is_allowed && std::ranges::max(values, {}, &Value::size).size() >= 7)
                long_ones.insert(game.show(pick));
        }
        EXPECT_GE(long_ones.size(), fewest) << head;
    }
}

}  // namespace
}  // namespace whowins::testing
