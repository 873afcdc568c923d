// Forms, their texts and their measures, beside plain twins that are written from the definitions.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "solve/values/measures.hpp"
#include "solve/values/notation.hpp"
#include "solve/values/thermography.hpp"
#include "support/layers.hpp"
#include "support/property.hpp"

namespace whowins::testing {
namespace {

// Games as trees. Numbers and nimbers are trees like any other.
class TreeGames {
public:
    using Options = std::array<std::set<int>, 2>;

    const Options& options(int game) const { return games_[game]; }

    int canonical(Options options) {
        const int whole = name(options);
        while (simplify(0, whole, options) || simplify(1, whole, options)) continue;
        return name(options);
    }

    int birthday(int game) const {
        int day = 0;
        for (const std::set<int>& side : games_[game]) {
            for (const int option : side) day = std::max(day, birthday(option) + 1);
        }
        return day;
    }

    bool is_all_small(int game) const {
        const auto small = [&](int option) { return is_all_small(option); };
        return games_[game][0].empty() == games_[game][1].empty() &&
               std::ranges::all_of(games_[game][0], small) &&
               std::ranges::all_of(games_[game][1], small);
    }

    // In 256ths, for each temperature from -1 to 8.
    static constexpr int kUnit = 256;
    using Walls = std::array<std::vector<int>, 2>;

    const Walls& walls(int game) {
        if (walls_.contains(game)) return walls_.at(game);
        const Options options = games_[game];
        Walls made;
        if (options[0].empty() || options[1].empty()) {
            const int whole = (options[0].empty() ? -kUnit : kUnit) * birthday(game);
            return walls_[game] = {std::vector(9 * kUnit, whole), std::vector(9 * kUnit, whole)};
        }
        for (int i = 0; i < 9 * kUnit; ++i) {
            int left = INT32_MIN;
            int right = INT32_MAX;
            for (const int option : options[0])
                left = std::max(left, walls(option)[1][i] - (i - kUnit));
            for (const int option : options[1])
                right = std::min(right, walls(option)[0][i] + (i - kUnit));
            const bool is_frozen = i > 0 && made[0].back() == made[1].back();
            made[0].push_back(is_frozen ? made[0].back() : left);
            made[1].push_back(is_frozen ? made[1].back() : right);
        }
        return walls_[game] = made;
    }

private:
    int name(const Options& options) {
        const auto [known, is_new] = names_.try_emplace(options, games_.size());
        if (is_new) games_.push_back(options);
        return known->second;
    }

    bool is_as_good(int player, int a, int b) {
        const auto key = std::tuple(player, a, b);
        if (order_.contains(key)) return order_.at(key);
        return order_[key] =
                   std::ranges::none_of(games_[a][1 - player],
                                        [&](int reply) { return is_as_good(player, b, reply); }) &&
                   std::ranges::none_of(games_[b][player],
                                        [&](int move) { return is_as_good(player, move, a); });
    }

    // Drops one dominated option, or bypasses one reversible option.
    bool simplify(int player, int whole, Options& options) {
        std::set<int>& side = options[player];
        for (const int option : std::set(side)) {
            if (std::ranges::any_of(side, [&](int other) {
                    return other != option && is_as_good(player, other, option);
                })) {
                side.erase(option);
                return true;
            }
            for (const int reply : games_[option][1 - player]) {
                if (!is_as_good(player, whole, reply)) continue;
                side.erase(option);
                side.insert(games_[reply][player].begin(), games_[reply][player].end());
                return true;
            }
        }
        return false;
    }

    std::deque<Options> games_;
    std::map<Options, int> names_;
    std::map<std::tuple<int, int, int>, bool> order_;
    std::map<int, Walls> walls_;
};

class Definitions : public ::testing::Test {
protected:
    // Random games, each as a tree and as a form.
    std::vector<std::pair<int, Form>> random_games(bool all_small) {
        std::vector<std::pair<int, Form>> games = {{trees.canonical({}), Form{}}};
        for (int count = pick(3, 12); count > 0; --count) {
            TreeGames::Options options;
            std::array<std::vector<Form>, 2> sides;
            for (const int player : {0, 1}) {
                for (int i = pick(all_small ? 1 : 0, 3); i > 0; --i) {
                    const auto [tree, form] = games[pick(0, std::ssize(games) - 1)];
                    options[player].insert(tree);
                    sides[player].push_back(form);
                }
            }
            games.emplace_back(trees.canonical(options), forms.make(sides[0], sides[1]));
        }
        return games;
    }

    bool is_same_tree(int tree, Form form) {
        for (const int player : {0, 1}) {
            if (trees.options(tree)[player].size() != forms.option_count(form, player))
                return false;
            for (u32 i = 0; i < forms.option_count(form, player); ++i) {
                if (std::ranges::none_of(trees.options(tree)[player], [&](int option) {
                        return is_same_tree(option, forms.option(form, player, i));
                    }))
                    return false;
            }
        }
        return true;
    }

    bool has_same_walls(int tree, Form form) {
        const Walls walls = thermograph_of(forms, form);
        for (const int player : {0, 1}) {
            for (int i = 0; i < 9 * TreeGames::kUnit; i += 8) {
                const double heat = static_cast<double>(i) / TreeGames::kUnit - 1;
                double value = 0;
                for (const auto& [temperature, at, falls] : walls[player]) {
                    const double above = heat - temperature.nearest_double();
                    if (above >= 0) value = at.nearest_double() - (falls ? above : 0);
                }
                if ((player == 0 ? value : -value) * TreeGames::kUnit !=
                    trees.walls(tree)[player][i])
                    return false;
            }
        }
        return true;
    }

    Budget budget;
    Meter meter{budget};
    CanonicalForms forms{meter};
    TreeGames trees;
};

TEST_F(Definitions, FormsBirthdaysAndThermographsAgreeWithTheTwin) {
    for_all(200, [&]() -> std::string {
        for (const auto& [tree, form] : random_games(one_in(3))) {
            const std::string name = name_of(forms, form);
            if (!is_same_tree(tree, form)) return "the form is wrong: " + name;
            if (birthday_of(forms, form) != trees.birthday(tree)) return "the birthday of " + name;
            if (AtomicWeights(forms).of(form).has_value() != trees.is_all_small(tree))
                return "whether it is all-small: " + name;
            if (trees.birthday(tree) <= 7 && !has_same_walls(tree, form))
                return "the walls of " + name;
        }
        return {};
    });
}

TEST_F(Definitions, EveryTextIsReadBackAndIsTheSameInAnotherStore) {
    for_all(200, [&]() -> std::string {
        const auto games = random_games(one_in(2));
        const Form sum = forms.add(games.back().second, games[pick(0, 3)].second);
        const FormText text = write_form(forms, sum, SIZE_MAX);
        CanonicalForms other(meter);
        const Form read = read_form(other, text.head);
        if (!text.is_whole() || forms.copy_of(*other.store(), read) != sum) return text.head;
        return write_form(other, read, SIZE_MAX).head == text.head ? "" : "unsteady: " + text.head;
    });
}

// A game of the atomic weight n lies between n - 1 and n + 1 ups, beside a far star.
TEST_F(Definitions, AtomicWeightsAddUpAndCountUps) {
    int integers = 0;
    for_all(200, [&]() -> std::string {
        const auto games = random_games(true);
        const Form a = games.back().second;
        const Form b = games[pick(0, std::ssize(games) - 1)].second;
        AtomicWeights weights(forms);
        const Form weight = weights.of(a).value();
        if (forms.add(weight, weights.of(b).value()) != weights.of(forms.add(a, b)))
            return fmt::format("the sum of {} and {}", name_of(forms, a), name_of(forms, b));
        const std::optional<CanonicalForms::Simple> simple = forms.as_simple(weight);
        if (!simple || simple->nimber != 0 || simple->number.fraction() != 0) return {};
        ++integers;
        const auto far_ups = [&](i64 count) {
            return read_form(forms,
                             fmt::format("{}^{}+*20", count < 0 ? "-" : "", std::abs(count)));
        };
        const i64 ups = simple->number.whole();
        return forms.less_or_equal(far_ups(ups - 1), a) && forms.less_or_equal(a, far_ups(ups + 1))
                   ? ""
                   : "the weight of " + name_of(forms, a);
    });
    EXPECT_GE(integers, enough(100));
}

}  // namespace
}  // namespace whowins::testing
