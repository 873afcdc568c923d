#include "solve/values/canonical_forms.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <bit>

#include "solve/values/notation.hpp"
#include "support/layers.hpp"
#include "support/property.hpp"

namespace whowins::testing {
namespace {

class Forms : public ::testing::Test {
protected:
    Form of(const std::vector<Form>& left, const std::vector<Form>& right) {
        return forms.make(left, right);
    }

    // The empty squares are the bits of a board that is 8 wide, with an unused last column.
    Form domineering(u64 empty) {
        if (const auto found = boards.find(empty); found != boards.end()) return found->second;
        std::array<std::vector<Form>, 2> options;
        for (u64 rest = empty; rest != 0; rest &= rest - 1) {
            for (const int player : {0, 1}) {
                const u64 domino = u64{player == 0 ? 257U : 3U} << std::countr_zero(rest);
                if ((empty & domino) == domino)
                    options[player].push_back(domineering(empty ^ domino));
            }
        }
        return boards[empty] = of(options[0], options[1]);
    }
    std::string domineering(int rows, int columns) {
        u64 empty = 0;
        for (int row = 0; row < rows; ++row) empty = empty << 8 | ((1U << columns) - 1);
        return name_of(forms, domineering(empty));
    }

    Budget budget;
    Meter meter{budget};
    CanonicalForms forms{meter};
    std::map<u64, Form> boards;
    const Form zero{};
    const Form star = forms.nimber(1);
    const Form up = of({zero}, {star});
};

TEST_F(Forms, Numbers) {
    EXPECT_EQ(of({}, {}), zero);
    EXPECT_EQ(of({forms.number(4)}, {}), forms.number(5));
    EXPECT_EQ(of({}, {forms.number(-4)}), forms.number(-5));
    EXPECT_EQ(of({forms.number(-7)}, {forms.number(2)}), zero);
    EXPECT_EQ(of({forms.number(2)}, {forms.number(9)}), forms.number(3));
    EXPECT_EQ(of({star}, {star}), zero);
    const Form half = of({zero}, {forms.number(1)});
    EXPECT_EQ(name_of(forms, half), "1/2");
    EXPECT_EQ(forms.add(half, half), forms.number(1));
    EXPECT_EQ(name_of(forms, of({forms.number(-1)}, {forms.negate(half)})), "-3/4");
}

TEST_F(Forms, StarsAndArrows) {
    EXPECT_EQ(name_of(forms, of({zero}, {zero})), "*");
    EXPECT_EQ(name_of(forms, of({zero, star}, {star, zero})), "*2");
    EXPECT_EQ(name_of(forms, forms.add(forms.nimber(5), forms.number(-2))), "-2*5");
    EXPECT_EQ(name_of(forms, up), "^");
    EXPECT_EQ(name_of(forms, forms.negate(up)), "v");
    EXPECT_EQ(name_of(forms, forms.add(up, star)), "^*");
    EXPECT_EQ(name_of(forms, forms.negate(forms.add(up, star))), "v*");
    EXPECT_EQ(name_of(forms, forms.add(up, forms.number(1))), "1^");
    EXPECT_EQ(name_of(forms, forms.add(up, up)), "^^");
    EXPECT_EQ(name_of(forms, forms.add(up, forms.nimber(2))), "^*2");
    EXPECT_EQ(of({up}, {forms.negate(up)}), star);
}

// The values are the well-known ones of small rectangles.
TEST_F(Forms, Domineering) {
    EXPECT_EQ(domineering(2, 1), "1");
    EXPECT_EQ(domineering(1, 5), "-2");
    EXPECT_EQ(domineering(2, 2), "+-1");
    EXPECT_EQ(domineering(2, 3), "{2|-1/2}");
    EXPECT_EQ(domineering(2, 4), "Miny(2)");
    EXPECT_EQ(domineering(2, 5), "1/2");
    EXPECT_EQ(domineering(3, 3), "+-1");
    EXPECT_EQ(domineering(3, 4), "-3/2");
    EXPECT_EQ(domineering(4, 5), "1");
}

TEST_F(Forms, LargeNumbersAndNimbersTakeNoRoom) {
    const Form far = forms.nimber(1'000'000'000);
    EXPECT_TRUE(forms.less_or_equal(far, up));
    EXPECT_FALSE(forms.wins(1, std::vector{up, far}));
    EXPECT_FALSE(forms.wins(0, std::vector{up, far, forms.number(-1'000'000'000'000)}));
    EXPECT_LT(static_cast<u32>(forms.number(12345)), 20U);
}

TEST_F(Forms, TheLimitOnDepth) {
    Form deep = up;
    for (u32 depth = 1; depth < CanonicalForms::kMaxDepth; ++depth) deep = of({zero}, {deep});
    EXPECT_FALSE(forms.wins(1, deep));
    EXPECT_FALSE(forms.wins(0, std::vector{deep, forms.negate(deep)}));
    EXPECT_EQ(name_of(forms, deep), "^1000*");
    EXPECT_THROW(of({zero}, {deep}), FormLimitError);
    EXPECT_EQ(of({zero}, {star}), up);
}

TEST_F(Forms, TheLimitsOnNumbers) {
    Form small = forms.number(1);
    for (int i = 0; i < 64; ++i) small = of({zero}, {small});
    EXPECT_EQ(name_of(forms, small), "1/18446744073709551616");
    EXPECT_THROW(of({zero}, {small}), FormLimitError);
    const Form large = forms.number((i64{1} << 62) - 1);
    EXPECT_THROW(of({large}, {}), FormLimitError);
    EXPECT_THROW(forms.add(large, large), FormLimitError);
    EXPECT_EQ(name_of(forms, forms.nimber((i64{1} << 31) - 1)), "*2147483647");
    EXPECT_THROW(forms.nimber(i64{1} << 31), FormLimitError);
}

// Random games as they are, with no simplification. Game 2i + 1 is the negative of game 2i.
class PlainGames {
public:
    explicit PlainGames(CanonicalForms& forms) {
        // Games in which both players have a move, or neither, are the infinitesimal ones.
        const bool all_small = one_in(2);
        for (int count = pick(3, 14); count > 0; --count) {
            const int known = static_cast<int>(games_.size());
            std::array<std::vector<int>, 2> options;
            for (std::vector<int>& side : options) {
                for (int i = known == 0 ? 0 : pick(all_small ? 1 : 0, 3); i > 0; --i)
                    side.push_back(pick(0, known - 1));
            }
            if (one_in(4)) options[1] = options[0];
            add(forms, options);
            std::swap(options[0], options[1]);
            for (std::vector<int>& side : options) {
                for (int& option : side) option ^= 1;
            }
            add(forms, options);
        }
    }

    int pick_game() const { return pick(0, static_cast<int>(games_.size()) - 1); }
    Form form(int game) const { return forms_[game]; }

    bool wins(int player, std::vector<int> sum) {
        std::sort(sum.begin(), sum.end());
        if (const auto found = wins_.find({player, sum}); found != wins_.end())
            return found->second;
        bool won = false;
        for (size_t i = 0; i < sum.size(); ++i) {
            for (const int option : games_[sum[i]][player]) {
                std::vector<int> next = sum;
                next[i] = option;
                won = won || !wins(1 - player, next);
            }
        }
        return wins_[{player, sum}] = won;
    }
    bool is_zero(const std::vector<int>& sum) { return !wins(0, sum) && !wins(1, sum); }

private:
    void add(CanonicalForms& forms, const std::array<std::vector<int>, 2>& options) {
        std::array<std::vector<Form>, 2> sides;
        for (const int player : {0, 1}) {
            for (const int option : options[player]) sides[player].push_back(forms_[option]);
        }
        games_.push_back(options);
        forms_.push_back(forms.make(sides[0], sides[1]));
    }

    std::vector<std::array<std::vector<int>, 2>> games_;
    std::vector<Form> forms_;
    std::map<std::pair<int, std::vector<int>>, bool> wins_;
};

TEST_F(Forms, AgreeWithPlayingRandomSumsOut) {
    int equal_but_different = 0;
    for_all(600, [&]() -> std::string {
        PlainGames games(forms);
        for (int round = 0; round < 10; ++round) {
            const int a = games.pick_game();
            const int b = games.pick_game();
            const int c = games.pick_game();
            const std::vector three = {games.form(a), games.form(b), games.form(c)};
            const Form both = forms.add(three[0], three[1]);
            const auto complaint = [&](const char* what) {
                return fmt::format("{} is wrong for {}, {}, {}", what, name_of(forms, three[0]),
                                   name_of(forms, three[1]), name_of(forms, three[2]));
            };
            if (forms.negate(three[0]) != games.form(a ^ 1)) return complaint("the negative");
            if (forms.less_or_equal(three[0], three[1]) == games.wins(0, {a, b ^ 1}))
                return complaint("the order");
            if ((three[0] == three[1]) != games.is_zero({a, b ^ 1})) return complaint("equality");
            if ((both == three[2]) != games.is_zero({a, b, c ^ 1})) return complaint("the sum");
            if (forms.add(both, games.form(b ^ 1)) != three[0]) return complaint("the difference");
            for (const int player : {0, 1}) {
                const bool wins = games.wins(player, {a, b, c});
                if (forms.wins(player, three) != wins ||
                    forms.wins(player, forms.add(both, three[2])) != wins)
                    return complaint("the outcome");
            }
            if (a != b && three[0] == three[1] && !forms.as_simple(three[0])) ++equal_but_different;
        }
        return {};
    });
    if (test_scale() < 1) return;
    EXPECT_GT(equal_but_different, 0);
}

}  // namespace
}  // namespace whowins::testing
