#include <fmt/format.h>

#include "random/pattern.hpp"
#include "random/random_board.hpp"
#include "support/property.hpp"

namespace whowins::testing {
namespace {

// How the cells of two variables are kept. In each text, {0} is the variable and {1} the cell.
struct Keeping {
    std::string state;  // {1} is the condition on the cell v.
    std::string has;
    std::string add;
    std::string take;
};

Keeping random_keeping() {
    if (one_in(2))
        return {"state {0}: set = {{v for v in 0..n-1 if {1}}}\n", "{1} in {0}", "{0} |= {{{1}}}",
                "{0} -= {{{1}}}"};
    return {"state {0}: list = [1 if {1} else 0 for v in 0..n-1]\n", "{0}[{1}] == 1",
            "{0}[{1}] = 1", "{0}[{1}] = 0"};
}

}  // namespace

RandomGame random_colours_game() {
    const Keeping words = random_keeping();
    const auto spell = [](const std::string& text, const char* variable, const std::string& cell) {
        return fmt::format(fmt::runtime(text), variable, cell);
    };
    const bool has_turn = one_in(3);
    const auto step = [&](const std::string& text, bool own, const char* cell) {
        const std::string first = spell(text, own ? "a" : "b", cell);
        if (!has_turn) return fmt::format("    {}\n", first);
        return fmt::format("    if turn == 0: {}\n    else: {}\n", first,
                           spell(text, own ? "b" : "a", cell));
    };
    const std::string in_a = spell(words.has, "a", "v");
    const std::string in_b = spell(words.has, "b", "v");
    const bool places = one_in(2);
    const int width = pick(2, 4);
    std::string rules = fmt::format(
        "param odd: int\nlet w = {}\nlet n = {}\n"
        "def touch(u, v) = abs(u // w - v // w) + abs(u % w - v % w) == 1\n",
        width, width * pick(1, 2));
    rules += spell(words.state, "a", places ? "v == odd" : "v % 2 == 0 and v != odd");
    rules += spell(words.state, "b", places ? pick_from({"v < 0", "v == 2"}) : "v % 2 == 1");
    rules += has_turn ? fmt::format(
                            "def own(v) = {0} if turn == 0 else {1}\n"
                            "def foe(v) = {1} if turn == 0 else {0}\n",
                            in_a, in_b)
                      : fmt::format("def own(v) = {}\ndef foe(v) = {}\n", in_a, in_b);
    const std::string friends = "sum(touch(u, v) and own(u) for u in 0..n-1)";
    const std::string ending =
        perhaps(2, {"    win if " + friends + " >= 1 + (v == odd)\n",
                    "    lose if " + friends + " == 2\n", "    score " + friends + " - v % 2\n"});
    if (!ending.empty() && !ending.starts_with("    score")) rules += perhaps(2, {"stuck draws\n"});
    if (places) {
        // In the last of these, a cell may come to be in both variables.
        rules +=
            fmt::format("move put(v in 0..n-1) if not own(v) and {}:\n",
                        pick_from({"not foe(v)", "not foe(v)",
                                   "not foe(v) and not any(touch(t, v) and own(t) for t in 0..n-1)",
                                   "(not foe(v) or v == odd)"}));
    } else {
        rules +=
            fmt::format("move go(x in 0..n-1, v in 0..n-1) if touch(x, v) and own(x) and {}:\n",
                        pick_from({"foe(v)", "foe(v)", "not own(v) and v > x"}));
        rules += step(words.take, true, "x") + step(words.take, false, "v");
    }
    rules += step(words.add, true, "v") + ending;
    const bool plays_again = !ending.empty() && one_in(3);
    if (plays_again) rules += "    again if v == 1\n";
    if (!has_turn) rules += plays_again ? "    if v != 1: a, b = b, a\n" : "    a, b = b, a\n";
    return {rules, {"odd=" + pick_number(-1, 3)}, "odd=-1..1"};
}

}  // namespace whowins::testing
