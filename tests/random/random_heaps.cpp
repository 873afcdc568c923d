// Games of one heap and of lists of heaps, in many wordings and with near misses.
#include "random/random_game.hpp"

#include <fmt/format.h>

#include "random/pattern.hpp"
#include "support/property.hpp"

namespace whowins::testing {
namespace {

// `H` stands for the heap.
std::string random_guard() {
    if (!one_in(2)) return "k <= H";
    return pick_from({"k < H", "k <= H and k != 2", "2 * k <= H", "k <= H and (k < 3 or H > 9)",
                      "k <= H and H - k != 4", "k <= H and k in {1, 3, 4, 20}", "H - k in 0..11",
                      "not k > H and H not in {5, 8}", "k <= (H + 1) // 3", "k == H or k + 2 < H",
                      "k <= H and abs(H - 2 * k) > 1", "k <= (H if H < 7 else 2)",
                      "k <= H and k % 2 == 1", "k <= H and H % 3 != 0", "k * k <= H",
                      "k <= H and 6 // (H - 7) != 5", "H > -2"});
}

std::string random_amounts() {
    return pick_from({"1.." + pick_number(1, 4), "1..H", "1..min(H, 25)", "{1, 3, 4}", "[2, 5, 2]",
                      "2..H // 2", "1..20", "range(1, 8, 3)", "max(1, H - 6)..H", "0..2"});
}

std::string random_cut() {
    const std::string removed = pick_number(0, 2);
    const std::string rest = "H - " + removed;
    const std::string guard =
        pick_from({"", "", " if 2 * a != " + rest, " if a < " + rest + " - a", " if a > 2",
                   " if 3 * a <= H", " if H > 8", " if a != 3", " if a % 2 == 1"});
    switch (pick(0, 4)) {
        case 0: return fmt::format("a in 1..{0} - 1){1}|a, {0} - a", rest, guard);
        case 1:
            return fmt::format("a in {2}..({0}) // 2){1}|{0} - a, a", rest, guard,
                               pick_number(0, 2));
        case 2: return fmt::format("a in 1..H, b in 1..H) if a + b == {}|a, b", rest);
        case 3: return "a in 1..H, b in a..min(a + 2, H))|a - 1, H - b";
        default:
            return pick_from({"a in 1..2) if H > a + 1|a, H - a - 1",
                              "a in 1..H - 2)|a, 1, H - a - 2", "a in 1..H - 1)|a, a",
                              "a in 2..H - 1)|a, H + 1 - a"});
    }
}

}  // namespace

RandomGame random_one_heap() {
    const bool splits = one_in(2);
    const bool rises = !splits && one_in(4);
    std::string rules = "state n: int\n";
    if (!splits && one_in(2))
        rules += pick_from({"lose if H <= 0\n", "lose if H == 3\n", "lose if H < 2 or H == 10\n",
                            "lose if H > 14\n"});
    if (!splits && one_in(6)) rules += "win if H == " + pick_number(0, 6) + "\n";
    for (int move = pick(splits ? 0 : 1, 2); move > 0; --move) {
        rules += fmt::format("move take{}(k in {}) if {}:\n    n {}= k\n", move, random_amounts(),
                             random_guard(), rises ? '+' : '-');
        if (!splits && one_in(5))
            rules +=
                pick_from({"    win if H <= 0\n", "    lose if H == 0\n", "    win if H == 4\n"});
    }
    if (!rises && one_in(6))
        rules += pick_from({"move drop if n > 5: n = 2\n", "move clear if n == 4: n = 0\n"});
    for (int move = splits ? pick(1, 2) : 0; move > 0; --move)
        rules += fmt::format("move cut{}({}\n", move, spelt(random_cut(), {{"|", ": split "}}));
    return {spelt(rules, {{"H", rises ? "(25 - n)" : "n"}}),
            {"n=" + pick_number(0, splits ? 12 : 32)},
            "n=0..10",
            {{"n=" + pick_number(40, splits ? 120 : 500)}}};
}

RandomGame random_heap_list() {
    const bool is_bag = one_in(4);
    std::string rules = is_bag ? "state heaps: bag\n" : "state heaps: list\n";
    if (one_in(5)) {
        rules += pick_from({"lose if sum(heaps) == 0\n", "lose if all(x == 0 for x in heaps)\n",
                            "win if not any(x > 0 for x in heaps)\n",
                            "lose if any(x == 0 for x in heaps)\n", "lose if sum(heaps) == 1\n"});
    }
    const std::string which =
        is_bag ? "h in heaps"
               : pick_from({"i in indices(heaps)", "i in indices(heaps)", "i in range(len(heaps))",
                            "(i, h) in enumerate(heaps)", "i in 0..2", "i in 1..len(heaps)-1"});
    const std::string change =
        is_bag ? pick_from({"heaps = heaps - [h] + [h - k]",
                            "heaps -= [h]\n    if h > k:\n        heaps += [h - k]",
                            "heaps = heaps - [h, 1] + [h - k]"})
               : pick_from({"heaps[i] -= k", "heaps[i] -= k",
                            "heaps[i] = heaps[i] - k\n    win if sum(heaps) == 0",
                            "require k <= i + 1\n    heaps[i] -= k",
                            "heaps[i] -= k\n    require heaps[i] != heaps[0] + 1",
                            "heaps = heaps[:i] + [heaps[i] - k] + heaps[i+1:]",
                            "heaps[i] -= k\n    heaps[i] //= 2"});

    rules += fmt::format("move take({}, k in {}) if {}:\n    {}\n", which, random_amounts(),
                         random_guard(), change);
    if (one_in(3)) {
        rules +=
            fmt::format("move cut({}, a in 1..H - 2):\n    {}\n", which,
                        is_bag ? "heaps = heaps + [a, h - 1 - a] - [h]"
                               : pick_from({"heaps = heaps[:i] + [a, H - 1 - a] + heaps[i+1:]",
                                            "let b = H - 1 - a\n    heaps[i] = a\n    heaps += [b]",
                                            "heaps = heaps[:i] + [a]"}));
    }
    std::string heaps = pick_number(0, 5);
    for (int more = pick(0, 2); more > 0; --more) heaps += "," + pick_number(0, 3);
    return {"param unused: int\n" + spelt(rules, {{"H", is_bag ? "h" : "heaps[i]"}}),
            {"heaps=[" + heaps + "]", "unused=0"},
            "unused=0..1"};
}

}  // namespace whowins::testing
