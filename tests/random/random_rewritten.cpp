// Games with state that no move changes, and with values that no choice changes; and near misses.
#include "random/random_game.hpp"

#include <fmt/format.h>

#include "random/pattern.hpp"
#include "support/property.hpp"

namespace whowins::testing {

RandomGame random_fixed_state_game() {
    const bool splits = one_in(4);
    const std::string most = "state most: int\n";
    const std::string steps = "state steps: set = {1, most}\n";
    std::string rules = splits      ? most + "state n: int\n"
                        : one_in(2) ? most + steps + "state n: int\n"
                                    : "state n: int\n" + most + steps;
    rules += "require most > 0\ndef fits(k) = k <= min(n, most + 1)\n";
    for (int move = pick(1, 2); move > 0; --move) {
        rules +=
            fmt::format("move m{}", move) +
            (splits
                 ? pick_from({"(k in 1..n-1) if fits(k):\n  split (most, k), (most, n - k)",
                              "(k in 1..n) if fits(k): n -= k",
                              "(k in 1..n-1) if k < 3:\n  split (most, k), (k, n - k)"})
                 : pick_from({"(k in steps) if k <= n: n -= k", "(k in 1..most) if fits(k): n -= k",
                              "(k in steps) if fits(k):\n  n -= k\n  win if n == most",
                              " if n > 0: n -= 1 + 6 // (most - 3) % 2",
                              "(k in 1..most) if fits(k):\n  n -= k\n  if k == 2: most = 1",
                              " if n > 2:\n  n -= 3\n  for k in steps: steps -= {k + 1}"})) +
            "\n";
    }
    std::vector<std::string> inputs = {"n=" + pick_number(0, splits ? 9 : 30),
                                       "most=" + pick_number(1, 5)};
    if (one_in(2)) return {rules, inputs, "most=1..5"};
    return {rules, {inputs[1], inputs[0]}, "n=0..8"};
}

std::vector<std::string> values_of_position() {
    return {"max(xs)",
            "sum(xs)",
            "count(xs, n)",
            "min(x for x in xs if x > n)",
            "max(xs[2:], default=n)",
            "sum(6 // x for x in xs)",
            "sum(x * big for x in xs)",
            "sum([x + big for x in xs])",
            "xor(xs[p] + p for p in 0..n)",
            "sorted(xs)[1]",
            "len([x for x in xs if x == 0 or 4 % x == 0])",
            "above(n)",
            "above(xs[0])",
            "(n in xs)",
            "any(xs[x] == 0 for x in xs)",
            "sum(x + turn for x in xs)"};
}

RandomGame random_hoisting_game() {
    const bool scoring = one_in(2);
    std::string rules =
        "param big: int\nstate xs: list\nstate n: int\ndef above(m) = sum(x - m for x in xs if 6 "
        "// (m - 3) < x)\n";
    const auto test = [] {
        return pick_from({"xs[i] == ", "xs[i] < ", "i != ", "i == 0 or xs[i] >= "}) +
               pick_from(values_of_position());
    };
    const auto use = [&] {
        return scoring ? "score " + pick_from(values_of_position()) + " % 5"
                       : pick_from({"win", "lose", "draw"}) + " if " + test();
    };
    for (int move = pick(1, 2); move > 0; --move) {
        rules +=
            fmt::format("move m{}(i in indices(xs){}) if xs[i] > 0", move,
                        one_in(4) ? ", k in 0.." + pick_from(values_of_position()) + " % 2" : "");
        rules += one_in(2) ? " and (" + test() + "):\n" : ":\n";
        if (one_in(2)) rules += "  " + use() + "\n";
        rules += pick_from({"  xs[i] -= 1\n", "  xs[i] = 0\n", "  n = xs[i]\n  xs[i] -= 1\n",
                            "  for j in 1..xs[i]:\n    " + use() + "\n    xs[i] -= 1\n",
                            "  if i == 1:\n    xs[i] = 0\n  else:\n    xs[i] -= 1\n",
                            "  let kept = sorted(xs)\n  kept[-1] = 0\n  xs = kept\n"});
        if (one_in(2)) rules += "  " + use() + "\n";
    }
    return {rules,
            {"big=" + pick_from({"1", "2", "2**62"}), "xs=" + random_numbers(pick(0, 4), 0, 3),
             "n=" + pick_number(0, 3)},
            "n=0..3"};
}

}  // namespace whowins::testing
