#include "random/random_intervals.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "random/pattern.hpp"
#include "support/property.hpp"

namespace whowins::testing {
namespace {

// Some need wider cells than others, and products of the largest overflow.
std::string random_list(int longest) {
    const std::string zeros = pick_from({"", "", "", "000", "00000000", "000000000000000"});
    std::vector<std::string> numbers(pick(0, longest));
    for (std::string& number : numbers) {
        const int digit = pick(-3, 9);
        number = std::to_string(digit) + (digit != 0 && one_in(2) ? zeros : "");
    }
    return "[" + join(numbers, ",") + "]";
}

// One way to keep an interval of `xs`. In the cuts, K is how many elements go.
struct Convention {
    std::string state;
    std::string begin;
    std::string end;
    std::string cut_front;
    std::string cut_back;
};

Spellings random_convention() {
    static const std::vector<Convention> kConventions = {
        {"lo: int = 0\nstate hi: int = len(xs)", "lo", "hi", "lo += K", "hi -= K"},
        {"lo: int = 0\nstate hi: int = len(xs) - 1", "lo", "(hi + 1)", "lo += K", "hi -= K"},
        {"hi: int = len(xs)\nstate lo: int = 1", "(lo - 1)", "hi", "lo = K + lo", "hi -= K"},
        {"a: int = 0\nstate b: int = 0", "a", "(len(xs) - b)", "a += K", "b += K"},
        {"a: int = 0\nstate n: int = len(xs)", "a", "(a + n)", "a, n = a + K, n - K", "n -= K"},
        {"t: int = 0\nstate z: int = len(xs)", "(t + z - len(xs))", "z", "t += K",
         "t, z = t + K, z - K"},
    };
    if (one_in(3)) {
        return {{"STATE", "state xs: list"},  {"CUT_FRONT", "xs = xs[K:]"},
                {"CUT_BACK", "xs = xs[:-K]"}, {"FIRST", "xs[0]"},
                {"LAST", "xs[-1]"},           {"REST", "xs"},
                {"SIZE", "len(xs)"},          {"BEGIN", "1"}};
    }
    const Convention& kept = kConventions[pick(0, static_cast<int>(kConventions.size()) - 1)];
    return {{"STATE", "param xs: list\nstate " + kept.state},
            {"CUT_FRONT", kept.cut_front},
            {"CUT_BACK", kept.cut_back},
            {"FIRST", "xs[BEGIN]"},
            {"LAST", "xs[END - 1]"},
            {"REST", "xs[BEGIN:END]"},
            {"SIZE", "(END - BEGIN)"},
            {"BEGIN", kept.begin},
            {"END", kept.end}};
}

std::string random_gain() {
    return pick_from({"NEAR",
                      "NEAR",
                      "sum(TAKEN)",
                      "sum(TAKEN)",
                      "sum(REST) - NEAR",
                      "FAR",
                      "NEAR * (turn + 1)",
                      "NEAR if turn == 0 else -FAR",
                      "max(FIRST, LAST)",
                      "abs(FIRST - LAST)",
                      "NEAR * SIZE",
                      "NEAR % ? - SIZE // ?",
                      "FIRST * LAST",
                      "sum(x * x % 7 for x in TAKEN)",
                      "max(TAKEN)",
                      "min(REST)",
                      "twice(NEAR)",
                      "[(x, ? - x) for x in xs][BEGIN][1]",
                      "(FIRST + LAST) % ?",
                      "FIRST ^ LAST",
                      "(FIRST < LAST) - (FIRST == LAST)",
                      "BEGIN * ? + SIZE",
                      "12 // (NEAR - ?)",
                      "REST[SIZE // 2]",
                      "REST[1]",
                      "[[x, ? - x] for x in xs][BEGIN][turn]",
                      "[FIRST, LAST][NEAR % 2]",
                      "?"});
}

std::string random_test() {
    return pick_from({"NEAR % 2 == 0", "NEAR >= FAR", "NEAR % 2 == turn", "FIRST != LAST",
                      "NEAR in {1, 2, 3, 5, 7}", "NEAR in 0..?", "sum(REST) % 3 != 0",
                      "SIZE % 2 == 0 or NEAR > ?", "BEGIN < ? + ?", "SIZE > ?", "turn == 0",
                      "NEAR in [FAR, ?]", "any(x > ? for x in TAKEN)", "REST[:2] != [1, 2]",
                      "is_prime(NEAR) or not FAR < ?", "min(FIRST, LAST) <= ?"});
}

std::string random_end_move(const std::string& name, bool front, bool scoring,
                            const Spellings& convention) {
    const auto [choice, step] =
        std::vector<std::pair<std::string, std::string>>{{"", "1"},
                                                         {"", "1"},
                                                         {"", "1"},
                                                         {"(k in 1..?)", "k"},
                                                         {"(k in {1, 3})", "k"},
                                                         {"(k in 1..SIZE)", "k"},
                                                         {"", "2"},
                                                         {"", "(1 + SIZE % 2)"},
                                                         {"", "(1 + NEAR % 2 if SIZE > 0 else 1)"},
                                                         {"(k in 1..SIZE // 2)", "k"},
                                                         {"", "(1 + turn)"}}[pick(0, 10)];
    std::string move = "move " + name + choice + " if " +
                       pick_from({"K <= SIZE", "K <= SIZE", "SIZE - K >= 0", "SIZE > K",
                                  "K <= SIZE and REST != []", "SIZE > 0"});
    if (one_in(scoring ? 5 : 2)) move += " and (" + random_test() + ")";
    move += ":\n";
    if (scoring) move += "    score " + random_gain() + "\n";
    if (!scoring && one_in(3))
        move += "    " + pick_from({"win", "lose", "draw"}) + " if " + random_test() + "\n";
    if (one_in(8)) move += "    again if " + random_test() + "\n";
    const auto cut = [&](bool at_front, const std::string& count) {
        return spelt(spelt(at_front ? "CUT_FRONT" : "CUT_BACK", convention), {{"K", count}}) + "\n";
    };
    move += one_in(6) ? "    for j in 1..K:\n        " + cut(front, "1") : "    " + cut(front, "K");
    if (one_in(25)) move += "    " + cut(!front, pick_from({"1", "0", "-1"}));
    if (scoring && one_in(6)) move += "    score sum(REST)\n";
    return spelt(move, {{"TAKEN", front ? "REST[:K]" : "REST[-K:]"},
                        {"K", step},
                        {"NEAR", front ? "FIRST" : "LAST"},
                        {"FAR", front ? "LAST" : "FIRST"}});
}

}  // namespace

RandomGame random_interval_game() {
    const bool scoring = !one_in(3);
    const Spellings convention = random_convention();
    std::string rules =
        "STATE\nparam unit: int\ndef twice(x):\n    if x < 0:\n        return x\n    return 2 * x "
        "+ unit\n";
    if (!scoring && one_in(3)) rules += pick_from({"stuck wins\n", "stuck draws\n"});
    if (!scoring && one_in(3)) {
        rules += pick_from({"win", "lose", "draw"}) + " if " +
                 pick_from({"SIZE <= ?", "SIZE > 0 and FIRST == LAST + ?", "sum(REST) == ?"}) +
                 "\n";
    }
    rules += random_end_move("front", true, scoring, convention);
    rules += random_end_move("back", false, scoring, convention);
    if (one_in(5)) rules += random_end_move("more", one_in(2), scoring, convention);
    return {spelt(rules, convention),
            {"xs=" + random_list(22), "unit=1"},
            "unit=0..2",
            {{"xs=" + random_list(80), "unit=1"}}};
}

RandomGame random_word_game() {
    const auto move = [](const std::string& name, const std::string& near, const std::string& cut) {
        return fmt::format(
            "move {} if {} and {}:\n    s = {}\n", name,
            pick_from({"s != \"\"", "len(s) > 0", "len(s) > 1"}),
            spelt(pick_from({"NEAR == \"a\"", "NEAR != \"c\"", "NEAR in \"ab\"", "s[0] == s[-1]",
                             "NEAR == \"ab\"[turn]", "s[:2] != \"ab\"", "NEAR < \"c\"", "true"}),
                  {{"NEAR", near}}),
            cut);
    };
    std::string word;
    for (int left = pick(1, 20); left > 0; --left) word += pick_from({"a", "a", "b", "c"});
    return {"state s: str\nparam unit: int\n" + move("front", "s[0]", "s[1:]") +
                move("back", "s[-1]", "s[:-1]"),
            {"s=" + word, "unit=1"},
            "unit=0..1"};
}

std::vector<std::string> list_cuts() {
    return {
        "(i in [0, len(xs) - 1]) if len(xs) > 0:\n    GAIN(i)\n    xs = xs[:i] + xs[i+1:]",
        "(i in {len(xs) - 1, 0}) if len(xs) > 0:\n    GAIN(i)\n    xs = xs[0:i] + xs[1+i:len(xs)]",
        "(i in indices(xs)) if i == 0 or i == len(xs) - 1:\n    GAIN(i)\n    xs = xs[:i] + "
        "xs[i+1:]",
        "(i in indices(xs)) if i in [len(xs) - 1, 0]:\n    GAIN(i)\n    xs = xs[:i] + xs[i+1:]",
        "(i in [0, -1]) if len(xs) > 0:\n    BACK(-i)\n    xs = xs[1:] if i == 0 else xs[:-1]",
        "(i in [0, -1]) if len(xs) > 0:\n    BACK(-i)\n    xs = xs[i+1:len(xs)+i]",
        "(e in [0, -1]) if len(xs) > 0:\n    let i = e % len(xs)\n    GAIN(i)\n"
        "    xs = xs[:i] + xs[i+1:]",
        "(side in 0..1) if len(xs) > 0:\n    if side == 0:\n        GAIN(0)\n        xs = xs[1:]\n"
        "    else:\n        BACK(1)\n        xs = xs[:-1]",
        "(side in 0..1) if len(xs) > 0:\n    let i = side * (len(xs) - 1)\n    GAIN(i)\n"
        "    xs = xs[:i] + xs[i+1:]",
        "(side in [\"L\", \"R\"]) if len(xs) > 0:\n    let i = 0\n    if side == \"R\":\n"
        "        i = len(xs) - 1\n    GAIN(i)\n    xs = xs[:i] + xs[i+1:]",
        "(side in 0..1) if len(xs) > 0:\n    let i = [0, len(xs) - 1][side]\n    GAIN(i)\n"
        "    let rest = xs[:i] + xs[i+1:]\n    xs = rest",
        "(k in 1..3, i in [0, len(xs) - k]) if k <= len(xs):\n    GAIN(i)\n    xs = xs[:i] + "
        "xs[i+k:]",
        "(a in 0..2, b in 0..2) if 0 < a + b <= len(xs):\n    BACK(b)\n    let rest = xs[a:]\n"
        "    xs = xs[1:]\n    xs = rest[:len(rest) - b]",
        "(i in (0, len(xs) - 1)) if len(xs) > 0:\n    GAIN(i)\n    xs[i:i+1] = NOTHING",
        "(k in 0..1) if len(xs) > 0:\n    BACK(1 - k)\n    xs = xs[k:][:len(xs) - 1]",
        "(k in 0..2) if len(xs) > 0:\n    GAIN(0)\n    xs = NOTHING if k == 2 else "
        "xs[k:len(xs)+k-1]",
    };
}

std::string filter_cut() {
    return "(i in [0, len(xs) - 1]) if len(xs) > 0:\n    GAIN(i)\n"
           "    xs = [xs[j] for j in indices(xs) if j != i]";
}

std::vector<std::string> near_list_cuts() {
    return {
        "(i in [0, len(xs) - 2]) if len(xs) > 1:\n    GAIN(i)\n    xs = xs[:i] + xs[i+1:]",
        "(i in [1, len(xs) - 1]) if len(xs) > 1:\n    GAIN(i)\n    xs = xs[:i] + xs[i+1:]",
        "(i in [0, 1]) if 0 < len(xs) < 6:\n    BACK(i)\n    xs = xs[:-i] + xs[1-i:]",
        "(i in [0, len(xs) - 1]) if len(xs) > 1:\n    xs = xs[1:]\n    GAIN(0)\n"
        "    xs = xs[:i - 2] + xs[i-1:]",
        "(i in indices(xs)) if i == 0 or i >= len(xs) - 2:\n    GAIN(i)\n    xs = xs[:i] + "
        "xs[i+1:]",
        "(i in indices(xs)):\n    GAIN(i)\n    xs = xs[:i] + xs[i+1:]\n    require i == 0 or i == "
        "2",
        "(e in 0..1) if len(xs) > 1:\n    let i = 0\n    for j in 1..e:\n        i += 1\n"
        "    GAIN(i)\n    xs = xs[:i] + xs[i+1:]",
        "(e in 0..1) if len(xs) > 2:\n    let i = 0\n    if e == 1:\n        i = 1\n    GAIN(i)\n"
        "    xs = xs[:i] + xs[i+1:]",
        "(e in 0..1) if len(xs) > 0:\n    let rest = xs[1:]\n    if e == 1:\n"
        "        rest = reversed(rest)\n    GAIN(0)\n    xs = rest",
        "(i in [1, len(xs) - 1]) if len(xs) > 1:\n    GAIN(i)\n    xs[i:i+1] = NOTHING",
        " if len(xs) > 2:\n    GAIN(0)\n    xs = xs[2:] + xs[:1]",
    };
}

std::string cutting_rules(const std::vector<std::string>& moves, bool text) {
    std::string rules = fmt::format("state xs: {}\nparam unit: int\n", text ? "str" : "list");
    for (size_t i = 0; i < moves.size(); ++i) rules += fmt::format("move m{}{}\n", i, moves[i]);
    const char* worth =
        text ? "def {}(i) = unit + (xs[{}] == \"a\")\n" : "def {}(i) = unit + xs[{}]\n";
    const std::string defs = fmt::format(fmt::runtime(worth), "gain", "i") +
                             fmt::format(fmt::runtime(worth), "back", "-i");
    return spelt(rules, {{"unit: int\n", "unit: int\n" + defs},
                         {"GAIN", "score gain"},
                         {"BACK", "score back"},
                         {"NOTHING", text ? "\"\"" : "[]"}});
}

RandomGame random_cutting_game() {
    const bool text = one_in(3);
    std::vector<std::string> moves = {!text && one_in(12) ? filter_cut() : pick_from(list_cuts())};
    if (one_in(3)) moves.push_back(pick_from(one_in(2) ? list_cuts() : near_list_cuts()));
    std::string word = "a";
    for (int left = pick(0, 7); left > 0; --left) word += pick_from({"a", "b", "c"});
    return {cutting_rules(moves, text),
            {"xs=" + (text ? word : random_list(8)), "unit=0"},
            "unit=0..1"};
}

}  // namespace whowins::testing
