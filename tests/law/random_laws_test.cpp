#include <fmt/core.h>
#include <gtest/gtest.h>

#include "law/answer.hpp"
#include "law/seek.hpp"
#include "solve/analyst.hpp"
#include "solve/start.hpp"
#include "support/property.hpp"

namespace whowins::testing {
namespace {

constexpr double kSecondsForLaw = 10;

struct Case {
    std::string rules;
    std::vector<Words> starts;  // Far beyond the tables that laws are guessed from.
};

// Some have a rule that only begins past those tables.
Case one_heap() {
    const int late = pick(6000, 9000);
    Case made{"state n: int\nrequire n >= 0\n", {}};
    made.rules += pick_from({"", "stuck wins\n", "win if n == 3\n", "lose if n < 2\n"});
    made.rules +=
        fmt::format("move take(k in {{{}, {}}}) if k <= n: n -= k\n", pick(1, 2), pick(2, 5));
    made.rules +=
        pick_from({"", fmt::format("move late if n > {}: n -= {}\n", late, pick(1, 6)),
                   fmt::format("move clear if n == {}: n = 0\n", late),
                   fmt::format("move odd if n % 2 == 1 and n > 3: n -= {}\n", pick(1, 3))});
    for (int i = 0; i < 8; ++i)
        made.starts.push_back({fmt::format("n={}", (i < 4 ? late : 40'000) + i)});
    return made;
}

Case two_heaps() {
    Case made{"state a: int\nstate b: int\nrequire a >= 0 and b >= 0\n", {}};
    made.rules += fmt::format("move left(k in 1..{}) if k <= a: a -= k\n", pick(1, 3));
    made.rules += fmt::format("move right(k in 1..{}) if k <= b: b -= k\n", pick(1, 3));
    made.rules +=
        pick_from({"", "move both if a > 0 and b > 0: a, b = a - 1, b - 1\n",
                   "move shift if a > 0: a, b = a - 1, b + 1\n", "move late if a > 100: a -= 4\n"});
    for (int i = 0; i < 6; ++i)
        made.starts.push_back(
            {fmt::format("a={}", pick(100, 140)), fmt::format("b={}", pick(100, 140))});
    return made;
}

Case counting_up() {
    Case made{fmt::format("param n: int\nstate sum: int = {}\nrequire n > sum\n"
                          "move add(k in {}..{}):\n    sum += k\n    {} if sum >= n\n",
                          pick(0, 2), pick(1, 2), pick(2, 4), pick_from({"win", "lose"})),
              {}};
    for (int i = 0; i < 6; ++i) made.starts.push_back({fmt::format("n={}", 20'000 + i)});
    return made;
}

// What is wrong with the law that is proved, if one is.
std::string compare(const Case& game, int& proved) {
    const Finding finding = seek_law(game.rules, {}, uncompiled(), kSecondsForLaw);
    if (finding.status != LawStatus::Proved) return "";
    ++proved;
    // The law as the ending of a game that has no moves, so that the interpreter evaluates it.
    const std::string declarations = game.rules.substr(0, game.rules.find("require"));
    const std::string probe =
        declarations + "lose if " + finding.law + "\nstuck wins\nmove m if false: lose\n";
    JobOptions memo = uncompiled();
    memo.method = Method::Memo;
    for (const Words& start : game.starts) {
        if (ask(probe, start).verdict != ask(game.rules, start, memo).verdict)
            return fmt::format("{}is not {} at {}", game.rules, finding.law, start[0]);
    }
    JobOptions forced = uncompiled();
    forced.method = Method::Law;
    const Answer by_law = ask_with_laws(game.rules, game.starts.back(), forced);
    const Answer by_search = ask(game.rules, game.starts.back(), memo, {.moves = true});
    for (const ValuedMove& move : by_search.moves) {
        if (move.name == by_law.move && move.verdict == by_search.verdict &&
            by_law.verdict == by_search.verdict)
            return "";
    }
    return fmt::format("{}names {} at {}", game.rules, by_law.move.value_or("nothing"),
                       game.starts.back()[0]);
}

void check(Case (*make)(), int count) {
    int proved = 0;
    for_all(count, [&] { return compare(make(), proved); });
    EXPECT_GT(proved, 0);
}

TEST(RandomLaws, OneHeap) { check(one_heap, 8); }
TEST(RandomLaws, TwoHeaps) { check(two_heaps, 5); }
TEST(RandomLaws, CountingUp) { check(counting_up, 3); }

}  // namespace
}  // namespace whowins::testing
