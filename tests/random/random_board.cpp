#include "random/random_board.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "random/pattern.hpp"
#include "support/property.hpp"

namespace whowins::testing {
namespace {

std::string end_word() { return pick_from({"win", "win", "lose", "draw"}); }

// One way to keep who is on each cell: 0, 1, or 2 for nobody.
struct Wording {
    std::string state;  // It defines at(v) too.
    std::string put;    // Puts {1} on the cell {0}.
};

Wording wording() {
    const std::vector<Wording> wordings = {
        {"state b: list = first\ndef at(v) = b[v]\n", "b[{0}] = {1}"},
        {"state b: list[list] = [first[r*w:r*w+w] for r in 0..h-1]\ndef at(v) = b[v // w][v % w]\n",
         "b[{0} // w][{0} % w] = {1}"},
        {"state b: list[set] = [{v for v in 0..n-1 if first[v] == p} for p in 0..1]\n"
         "def at(v) = 0 if v in b[0] else 1 if v in b[1] else 2\n",
         "b = [b[p] | {{{0}}} if p == {1} else b[p] - {{{0}}} for p in 0..1]"},
        {"state b: list[str] = ['xo.'[p] for p in first]\n"
         "def at(v):\n    for p in 0..1:\n        if b[v] == 'xo'[p]: return p\n    return 2\n",
         "b[{0}] = 'xo.'[{1}]"},
    };
    return wordings[pick(0, 3)];
}

std::string grid(int most_cells, const std::string& first) {
    const int height = pick(1, 3);
    const int width = pick(2, std::min(most_cells / height, 9));
    const std::string touch = pick_from({
        "abs(u // w - v // w) + abs(u % w - v % w) == 1",
        "max(abs(u // w - v // w), abs(u % w - v % w)) == 1",
        "(u - v) % n in [1, n - 1]",
        "u != v and (u // w == v // w or u % w == v % w)",
        "v - u in [1, w]",
        fmt::format("u != v and (u * v + u + v) % {} == 1", pick(2, 4)),
    });
    return fmt::format(
        "param odd: int\nlet h = {}\nlet w = {}\nlet n = h * w\nlet first = [{} for v in 0..n-1]\n"
        "def touch(u, v) = {}\n",
        height, width, first, touch);
}

RandomGame with_odd_cell(std::string rules) {
    return {std::move(rules), {"odd=" + pick_number(-1, 3)}, "odd=-1..1"};
}

}  // namespace

RandomGame random_placing_game() {
    const bool partizan = one_in(2);
    const std::string me = partizan ? "turn" : "0";
    const Wording board = wording();
    const auto put = [&](const std::string& cell, const std::string& who) {
        return fmt::format(fmt::runtime(board.put), cell, who);
    };
    const bool scoring = one_in(5);
    const bool plain = !scoring && !one_in(3);
    std::string rules =
        grid(partizan ? 8 : 12, one_in(5) ? "0 if v == odd else 2" : "2") + board.state;
    if (!scoring && !plain) {
        rules += perhaps(2, {"stuck draws\n", "stuck draws\n", "stuck wins\n"});
        rules += perhaps(
            4,
            {end_word() + " if at(0) != 2 and at(n - 1) != 2\n",
             end_word() + " if sum(at(v) == 0 for v in 0..n-1) >= 3\n",
             "lose if any(touch(u, v) and at(u) == 0 == at(v) for u in 0..n-1 for v in 0..n-1)\n"});
    }
    const std::string flaw = perhaps(4, {" and v != odd", " and (v != odd or at(0) == 2)"});
    switch (pick(0, 3)) {
        case 0:
            rules += fmt::format(
                "move two(v in 0..n-1, x in 0..n-1) if touch(x, v) and at(x) == 2 and at(v) == "
                "2{}{}:\n    {}\n",
                flaw, partizan ? perhaps(2, {" and (abs(x - v) == 1) == (turn == 0)"}) : "",
                put("x", "0"));
            rules += fmt::format("    {}\n", put("v", "0"));
            break;
        case 1:
            rules += fmt::format(
                "move spread(v in 0..n-1) if at(v) == 2{}:\n    for u in 0..n-1:\n"
                "        if u == v or (touch(u, v){}): {}\n",
                flaw, perhaps(3, {" and at(u) == 2"}), put("u", me));
            break;
        case 2:
            rules += fmt::format(
                "move apart(v in 0..n-1) if at(v) == 2{}:\n"
                "    require not any(touch(u, v) and at(u) == {} for u in 0..n-1)\n    {}\n",
                flaw, me, put("v", me));
            break;
        default:
            rules +=
                fmt::format("move one(v in 0..n-1) if at(v) == 2{}:\n    {}\n", flaw, put("v", me));
    }
    const std::string friends = fmt::format("sum(touch(u, v) and at(u) == {} for u in 0..n-1)", me);
    if (scoring)
        rules += fmt::format("    score {}\n",
                             pick_from({friends, "v % 3 - 1", friends + " - (v == odd)"}));
    if (!plain)
        rules += perhaps(5, {"    again if " + friends + " == 1\n", "    again if v == odd\n"});
    if (!plain && !scoring) {
        rules += fmt::format(
            "    {} if {}\n", end_word(),
            pick_from(
                {friends + " >= 2",
                 fmt::format(
                     "any(touch(u, v) and touch(t, u) and t != v and at(u) == {0} and at(t) == {0} "
                     "for u in 0..n-1 for t in 0..n-1)",
                     me),
                 fmt::format("len(reachable(v, {{u for u in 0..n-1 if at(u) == {}}}, touch)) >= 3",
                             me),
                 friends + " == 2 and at(v + 1) == 2"}));
    }
    return with_odd_cell(rules);
}

RandomGame random_moving_game() {
    const Wording board = wording();
    const auto put = [&](const std::string& cell, const std::string& who) {
        return fmt::format(fmt::runtime(board.put), cell, who);
    };
    const bool slides = one_in(3);
    std::string rules =
        grid(slides ? 6 : 8, slides ? "0 if v == 0 else 1 if v >= n - 1 - n // 5 else 2"
                                    : pick_from({"v % 2", "(v // w + v % w) % 2", "2 * v // n"})) +
        board.state + perhaps(3, {"stuck wins\n", "stuck draws\n"});
    rules += perhaps(4, {"lose if at(n - 1 if turn == 1 else 0) == 1 - turn\n"});
    const bool counts = one_in(4);
    if (counts)
        rules +=
            "state clock: int = 0\n" + perhaps(2, {"draw if clock == 6\n", "lose if clock > 4\n"});
    const std::string me = slides || !one_in(4) ? "turn" : "at(u)";
    rules += fmt::format(
        "move go(u in 0..n-1, v in 0..n-1) if touch(u, v) and at(u) == {} and at(u) != 2{}:\n"
        "    let who = at(u)\n    require at(v) == {}\n    {}\n",
        me, perhaps(4, {" and u != odd"}), slides ? "2" : "1 - who", put("v", "who"));
    rules += fmt::format("    {}\n", put("u", "2"));
    if (counts) rules += slides ? "    clock = min(clock + 1, 7)\n" : "    clock += 1\n";
    rules +=
        perhaps(2, {fmt::format("    {} if v == (n - 1 if who == 0 else 0)\n", end_word()),
                    fmt::format("    {} if not any(touch(t, v) and at(t) == 2 for t in 0..n-1)\n",
                                end_word())});
    return with_odd_cell(rules);
}

RandomGame random_heaps_game() {
    std::vector<std::string> heaps(pick(2, 4));
    for (std::string& heap : heaps) heap = pick_number(0, heaps.size() == 2 ? 12 : 5);
    const bool scoring = one_in(5);
    std::string rules = fmt::format("param odd: int\nstate a: list = [{}]\n", join(heaps, ", "));
    if (!scoring)
        rules += perhaps(4, {"stuck wins\n", "lose if sum(a) == 2\n", "lose if a[0] == odd\n"});
    rules += fmt::format(
        "move take(i in indices(a), k in {}) if k <= a[i]{}:\n    a[i] -= k\n",
        pick_from({"1..a[i]", "[1, 3, 4]", "1..2", "1..(a[i] + 1) // 2", "[1 + turn, 3]"}),
        perhaps(4, {" and (i != odd or k != 2)", " and a[i] >= a[(i - 1) % len(a)]",
                    " and a[i] == max(a)"}));
    rules += perhaps(4, {"    if i > 0: a[i - 1] = min(a[i - 1], a[i] + 1)\n",
                         "    if i == odd: a[0] //= 2\n", "    a = sorted(a)\n",
                         "    a[0], a[1] = a[1], a[0]\n", "    if i > 0: a[i - 1] += k // 2\n"});
    if (scoring)
        rules += pick_from(
            {"    score k\n", "    score k * k - a[i]\n", "    score (i == odd) + k % 2\n"});
    rules += perhaps(5, {"move both if min(a[0], a[1]) > 0:\n    a[0] -= 1\n    a[1] -= 1\n"});
    // A list that changes its length is no board, so there only a declaration sorts the keys.
    const bool drops = one_in(3);
    if (drops)
        rules += "move drop(i in indices(a)) if len(a) > 2 and a[i] == 1: a = a[:i] + a[i+1:]\n";
    // These are false if a line above names a heap by its place.
    rules += perhaps(drops ? 1 : 2, {"symmetry: a = sorted(a)\n", "symmetry: a = reversed(a)\n",
                                     "symmetry swap(i in 1..len(a)-1): a[0], a[i] = a[i], a[0]\n"});
    return with_odd_cell(rules);
}

}  // namespace whowins::testing
