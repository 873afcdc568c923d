#include "random/random_summand.hpp"

#include <fmt/format.h>

#include "support/property.hpp"

namespace whowins::testing {
namespace {

using Patterns = std::vector<std::string>;

// In a pattern, '?' is a small number and '@' a condition on the turn.
std::string moves_from(const Patterns& patterns, int count, const std::string& name = "m") {
    std::string text;
    for (; count > 0; --count) {
        text += fmt::format("move {}{}", name, count);
        for (const char c : pick_from(patterns)) {
            text += c == '?'   ? pick_number(1, 3)
                    : c == '@' ? pick_from({"turn == 0", "turn == 1", "(n + turn) % 2 == 0",
                                            "(n + turn) % 3 != 0", "turn < 2"})
                               : std::string(1, c);
        }
        text += "\n";
    }
    return text;
}

Patterns impartial_moves() {
    return {"(k in 1..?) if k <= n: n -= k", "(k in 1..n) if k % ? == 0: n -= k",
            " if n > 0: n //= 1 + ?", "(k in [?, 2 + ?]) if k <= n: n -= k"};
}

Patterns partizan_moves() {
    return {"(k in [?]) if k <= n and @: n -= k", "(k in [? + turn, 2 + ?]) if k <= n: n -= k",
            " if n > 0 and @: n //= 1 + ?",
            // A stalk of red and blue edges, which makes fractions.
            "(k in 0..n-1) if (? * 37 >> k) % 2 == turn: n = k",
            "(k in 0..n-1) if (k * k + n * ? + turn) % 4 == 0: n = k"};
}

Patterns partizan_splits() {
    return {"(k in 0..n-1-turn): split k, n - 1 - turn - k",
            "(k in 0..n-2) if @: split k, n - 2 - k",
            "(k in 1..n-1) if k % 2 == turn: split k, n - k",
            "(k in 2..3) if n > 0 and @: split *[n // k] * (n % 3)",
            "(k in 0..n-3) if @: split max(k - turn, 0), n - 3 - k"};
}

}  // namespace

std::string random_impartial_summand() {
    return "state n: int\n" + moves_from(impartial_moves(), pick(1, 2)) +
           moves_from(
               {"(k in 0..n-2): split k, n - 2 - k", "(k in 1..n-1) if k != n - k: split k, n - k",
                " if n > 0: split *[n - 1] * (n % 2)"},
               one_in(3) ? 1 : 0, "cut");
}

std::string random_partizan_summand() {
    return "state n: int\n" + moves_from(partizan_moves(), pick(1, 3)) +
           moves_from(partizan_splits(), one_in(3) ? 1 : 0, "cut");
}

std::string random_scoring_summand() {
    return "state n: int\n" +
           moves_from({"(k in 1..?) if k <= n:\n    score n * k % 5 - ?\n    n -= k",
                       " if n > 0 and @:\n    score ?\n    n //= 2",
                       " if n > 0:\n    score n % 3\n    n -= 1\n    again if n % 3 == ?"},
                      pick(1, 2));
}

std::string random_loopy_summand() {
    // The move back comes first, so that a winner who takes the first good move goes round.
    const std::string back =
        moves_from({" if n == ?: n += ?", "(k in 1..?) if n < 6: n += k"}, 1, "put");
    return "state n: int\n" + back + moves_from(impartial_moves(), pick(1, 2));
}

std::string random_awkward_summand() {
    return "state n: int\n" + pick_from({"", "lose if n == 2\n", "lose if n + turn == 3\n"}) +
           moves_from(one_in(2) ? partizan_moves() : impartial_moves(), pick(1, 2)) +
           moves_from({" if n == ?: n += ?", " if n == ? and @: n += 1",
                       " if n > 0:\n    n -= 1\n    again if n % 2 == 0",
                       " if n > ? and @:\n    n -= 2\n    again"},
                      pick(0, 1), "odd");
}

RandomGame random_partizan_splitting_game() {
    std::string rules = one_in(5) ? "state n: int\nstuck wins\n" : "state n: int\n";
    rules += moves_from(partizan_splits(), pick(1, 2), "cut");
    rules += moves_from(partizan_moves(), pick(0, 2));
    rules += moves_from(
        {" if n == ? and @: n += ?", " if n > 0 and @: split n - 1, 6 // (n - 2 * ?) % 1",
         " if n == ? and turn == 0: split n, 0"},
        one_in(5) ? 1 : 0, "odd");
    return {rules, {"n=" + pick_number(0, 9)}, "n=0..6"};
}

}  // namespace whowins::testing
