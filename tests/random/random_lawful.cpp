// Games that often have a law. Their other starts lie far beyond the tables that laws are guessed
// from, and some have a rule that only begins there.
#include "random/random_game.hpp"

#include <fmt/format.h>

#include "random/pattern.hpp"
#include "support/property.hpp"

namespace whowins::testing {

RandomGame random_lawful_heap() {
    const int late = pick(6000, 9000);
    RandomGame made{"state n: int\nrequire n >= 0\n", {"n=" + pick_number(0, 40)}, "n=0..12"};
    made.rules += pick_from({"", "stuck wins\n", "win if n == 3\n", "lose if n < 2\n"});
    made.rules +=
        fmt::format("move take(k in {{{}, {}}}) if k <= n: n -= k\n", pick(1, 2), pick(2, 5));
    made.rules +=
        pick_from({"", fmt::format("move late if n > {}: n -= {}\n", late, pick(1, 6)),
                   fmt::format("move clear if n == {}: n = 0\n", late),
                   fmt::format("move odd if n % 2 == 1 and n > 3: n -= {}\n", pick(1, 3))});
    for (int i = 0; i < 6; ++i)
        made.more.push_back({fmt::format("n={}", (i < 4 ? late : 20'000) + i)});
    return made;
}

RandomGame random_lawful_pair() {
    RandomGame made{"state a: int\nstate b: int\nrequire a >= 0 and b >= 0\n",
                    {"a=" + pick_number(0, 9), "b=" + pick_number(0, 9)},
                    "b=0..5"};
    made.rules += fmt::format("move left(k in 1..{}) if k <= a: a -= k\n", pick(1, 3));
    made.rules += fmt::format("move right(k in 1..{}) if k <= b: b -= k\n", pick(1, 3));
    made.rules +=
        pick_from({"", "move both if a > 0 and b > 0: a, b = a - 1, b - 1\n",
                   "move shift if a > 0: a, b = a - 1, b + 1\n", "move late if a > 100: a -= 4\n"});
    for (int i = 0; i < 3; ++i)
        made.more.push_back(
            {fmt::format("a={}", pick(100, 140)), fmt::format("b={}", pick(100, 140))});
    return made;
}

RandomGame random_lawful_count() {
    RandomGame made{fmt::format("param n: int\nstate sum: int = {}\nrequire n > sum\n"
                                "move add(k in {}..{}):\n    sum += k\n    {} if sum >= n\n",
                                pick(0, 2), pick(1, 2), pick(2, 4), pick_from({"win", "lose"})),
                    {"n=" + pick_number(0, 40)},
                    "n=0..12"};
    for (int i = 0; i < 6; ++i) made.more.push_back({fmt::format("n={}", 20'000 + i)});
    return made;
}

RandomGame random_lawful_list() {
    RandomGame made{"state xs: list\nrequire all(x >= 0 for x in xs)\n",
                    {"xs=" + random_numbers(pick(0, 3), 0, 3)},
                    ""};
    made.rules += pick_from(
        {"move take(i in indices(xs)) if xs[i] > 0: xs[i] -= 1\n",
         "move take(i in indices(xs), k in 1..xs[i]): xs[i] -= k\n",
         "move take(i in 1..len(xs) - 1) if xs[i] > 0: xs[i] -= 1\n",
         "move slide(i in 1..len(xs) - 1) if xs[i] > 0:\n    xs[i] -= 1\n    xs[i - 1] += 1\n"});
    made.rules +=
        pick_from({"", "", "stuck wins\n", "move late if len(xs) > 9 and xs[9] > 1: xs[9] -= 2\n",
                   "lose if len(xs) == 10 and xs[0] == 1\n"});
    for (int i = 0; i < 4; ++i)
        made.more.push_back({fmt::format("xs={} + [0] * 6 + {}", random_numbers(3, 0, 1),
                                         random_numbers(1, 0, 2))});
    return made;
}

}  // namespace whowins::testing
