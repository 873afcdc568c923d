#include "random/random_game.hpp"

#include <fmt/format.h>

#include <array>

#include "base/text.hpp"
#include "random/pattern.hpp"
#include "random/random_code.hpp"
#include "support/property.hpp"

namespace whowins::testing {
namespace {

std::string stuck_line() { return perhaps(2, {"stuck wins\n", "stuck draws\n", "stuck loses\n"}); }

struct PoolWording {
    std::string declaration;
    std::vector<std::string> choices;
    std::vector<std::string> takes;
    std::vector<std::string> sums;
    std::string peek;  // More than a sum.
};

PoolWording pool_wording() {
    const std::vector<PoolWording> wordings = {
        {"set = {1..top}",
         {"(k in s) if true", "(k in 1..top) if k in s", "(k in sorted(s)) if true",
          "(k in [x for x in 1..top if x in s]) if true", "(k in 0..top+1) if k in s"},
         {"s -= {k}", "s ^= {k}", "s = {x for x in s if x != k}"},
         {"sum(s)", "len(s)", "sum(w[x] for x in s)", "sum(x % 2 == 0 for x in s)"},
         "k + 1 in s"},
        {"set = {2}",
         {"(k in 1..top) if k not in s", "(k in {1..top} - s) if true",
          "(k in 1..top) if (k not in s or k == 2)"},
         {"s |= {k}", "s = {k} | s", "s ^= {k}"},
         {"sum(s)", "len(s)", "sum(w[x] for x in 1..top if x in s)"},
         "max(s | {0}) < k + 2"},
        {"list[bool] = [false] * (top + 1)",
         {"(k in 1..top) if not s[k]", "(k in indices(s)) if s[k] == false",
          "(k in -top..-1) if not s[k]"},
         {"s[k] = true"},
         {"sum(s)", "count(s, false)", "sum(w[x] for x in indices(s) if s[x])",
          "sum(s[x] and s[x - 1] for x in 1..top)"},
         "not s[k - 1]"},
        {"int = 0",
         {"(k in 1..top) if s >> k & 1 == 0", "(k in 1..top) if s & (1 << k) == 0"},
         {"s |= 1 << k", "s += 2 ** k", "s ^= 1 << k"},
         {"popcount(s)", "sum(x for x in 1..top if s >> x & 1 == 1)"},
         "s % 3 != 1"},
        {"list = [top - x for x in 0..top-1] + [2] * (goal % 5 == 0)",
         {"(k in s) if true", "(k in 1..top) if k in s", "(i in indices(s)) if true"},
         {"s = [x for x in s if x != k]"},
         {"sum(s)", "len(s)", "sum(w[x] for x in s)"},
         "s[0] != k"},
    };
    return wordings[pick(0, 4)];
}

}  // namespace

RandomGame random_general_game() {
    RandomCode code(false);
    const bool scoring = one_in(4);
    const bool plain = !scoring && one_in(3);
    std::string rules = "param c: list\nstate n: int\nstate a: int = 1\n";
    std::string tidy = "    a %= 3\n";
    code.declare('l', "c");
    code.declare('i', "n");
    code.declare('i', "a", true);
    if (!plain && one_in(3)) code.declare('i', "turn");
    const std::vector<std::array<std::string, 3>> extras = {
        {"l", "list = [0, 1]", "[y % 2 for y in x[:3]]"},
        {"S", "set = {1, 64}", "x & {-1, 1, 2, 64}"},
        {"s", "str = 'ab'", "x[:2]"},
        {"g", "list[list] = [[0], []]", "[[z % 2 for z in y[:1]] for y in x[:2]]"}};
    const auto& [type, declaration, bounded] = extras[pick(0, 3)];
    rules += fmt::format("state x: {}\n", declaration);
    tidy += fmt::format("    x = {}\n", bounded);
    code.declare(type[0], "x", true);
    if (one_in(2)) rules += code.def(one_in(2));
    if (!scoring && one_in(2))
        rules += fmt::format("{} if {}\n", plain ? "lose" : spelt("~"),
                             code.expression('b', 2) + " and n < 3");
    if (!scoring && !plain) rules += stuck_line();
    code.declare('i', "k");
    for (int move = pick(1, 3); move > 0; --move) {
        rules += fmt::format("move m{}(k in {}) if n > 0 and (k == 1 or {}):\n", move,
                             pick_from({"0..2", "c", "{1, 3}", "1..n"}), code.expression('b', 2));
        rules += code.statements(pick(1, 2), 1) + tidy +
                 (one_in(6) ? "    n -= k % 2\n" : "    n -= 1 + k % 2\n");
        if (scoring) rules += fmt::format("    score {} % 7 - 3\n", code.expression('i', 2));
        if (!plain && one_in(4)) rules += fmt::format("    again if {}\n", code.expression('b', 1));
        if (!scoring && !plain && one_in(2))
            rules += fmt::format("    {} if a == 0 and {}\n", spelt("~"), code.expression('b', 2));
    }
    return {rules, {"c=" + random_numbers(pick(0, 3), 0, 3), "n=" + pick_number(0, 6)}, "n=0..4"};
}

RandomGame random_subset_game() {
    const PoolWording pool = pool_wording();
    const int top = one_in(5) ? pick(10, 11) : pick(1, 7);
    const auto condition = [&] {
        const std::string tally = one_in(3) ? pick_from(pool.sums) : "t";
        return tally + spelt(pick_from({" >= goal", " >= goal", " == goal", " > goal + ?",
                                        " % 4 == 1", " < -?", " // (goal - ?) == 2"}));
    };
    std::string rules = fmt::format(
        "param top: int\nparam w: list\nparam goal: int\nstate s: {}\nstate t: int = 0\n",
        pool.declaration);
    if (one_in(3)) rules += spelt("~ if ") + condition() + "\n";
    if (pool.declaration[0] != 'i')
        rules += perhaps(6, {"~ if any(t + x >= goal for x in s if x != ?)\n"});
    rules += stuck_line();
    for (int move = one_in(4) ? 2 : 1; move > 0; --move) {
        const std::string choice = pick_from(pool.choices);
        const bool by_index = choice.starts_with("(i");
        rules += fmt::format("move m{}{}:\n{}", move, choice, by_index ? "    let k = s[i]\n" : "");
        rules += perhaps(3, {"    require t + k <= goal\n", "    require k % 2 == turn\n",
                             "    require k != ?\n", "    require (t + k) % 3 != 0\n",
                             "    require " + (by_index ? "i < 2" : pool.peek) + "\n"});
        rules += "    " + (by_index ? "s = s[:i] + s[i+1:]" : pick_from(pool.takes)) + "\n";
        rules += "    " +
                 pick_from({"t += k", "t += k", "t += w[k]", "t -= 2 * k", "t += 1", "t = k + t",
                            "t = (t + k) % 7", "t += k + turn"}) +
                 "\n";
        if (!one_in(4)) rules += spelt("    ~ if ") + condition() + "\n";
        rules += perhaps(8, {"    again if k == ?\n", "    ~ if k == ?\n", "    require t != ?\n",
                             "    let u = w[t]\n"});
    }
    return {rules,
            {fmt::format("top={}", top), "w=" + random_numbers(top + 1, -3, 9),
             "goal=" + pick_number(0, top * top / 2 + 2)},
            "goal=5..9",
            {{"top=13", "w=" + random_numbers(14, -3, 9), "goal=" + pick_number(0, 90)}}};
}

RandomGame random_pool_game() {
    const bool shrinks = one_in(2);
    const bool scoring = one_in(3);
    std::string rules =
        fmt::format("param low: int\nparam top: int\nstate s: set = {}\nstate t: int = 0\n",
                    shrinks ? "{low..top}" : "{}");
    rules += "def odd() = sum(x % 2 for x in s)\n";
    if (!scoring) rules += pick_from({"", "stuck wins\n", "stuck draws\n", "lose if t > 9\n"});
    rules +=
        "move m" +
        (shrinks ? pick_from({"(k in s):\n", "(k in low..top) if k in s:\n"})
                 : pick_from({"(k in low..top) if k not in s:\n", "(k in {low..top} - s):\n"}));
    const auto condition = [] {
        return pick_from({"t >= ", "sum(s) > ", "len(s) == ", "odd() + turn == ",
                          "max(s, default=0) < ", "k + 1 in s and t != ",
                          "k - 70 not in s and k != ", "s <= {1, 2, 3} or k > "}) +
               pick_number(0, 6);
    };
    if (one_in(2)) rules += "    require " + condition() + "\n";
    rules += shrinks ? "    s -= {k}\n" : "    s |= {k}\n";
    rules += "    " +
             pick_from({"t += k", "t += k * k - top", "t -= 1", "t = t + k % 3", "t = 2 * t + k"}) +
             "\n";
    if (one_in(4)) rules += "    again if " + condition() + "\n";
    if (scoring || !one_in(4))
        rules += "    " + (scoring ? "score k" : pick_from({"win", "lose", "draw"})) + " if " +
                 condition() + "\n";
    return {rules, {"low=" + pick_number(-2, 2), "top=" + pick_number(0, 4)}, "top=0..3"};
}

RandomGame random_number_game() {
    const bool rises = one_in(4);
    const bool scoring = one_in(5);
    std::string rules = "param top: int\nstate n: int\n";
    if (!scoring) {
        rules += rises ? perhaps(3, {"~ if n >= top\n", "~ if n == top\n"})
                       : perhaps(3, {"~ if n <= 0\n", "~ if n == ?\n", "~ if n % 7 == ?\n"});
        rules += stuck_line();
    }
    const std::vector<std::string> falling = {
        "(k in 1..?) if k <= n:\n    n -= k",
        "(k in {?, 4, 9}) if n - k >= 0:\n    n -= k",
        "(k in 1..isqrt(n)):\n    n -= k * k",
        "(k in 1..n) if k * k <= n:\n    n -= k ** 2",
        "(k in 1..min(n, ?)):\n    n = n - k",
        "(k in primes(n)):\n    n -= k",
        "(k in [j * j for j in 1..isqrt(n)]):\n    n -= k",
        "(k in 1..n) if k & (k - 1) == 0:\n    n -= k",
        "(k in 1..?, j in 0..1):\n    n -= k + 2 * j\n    require n >= 0 and n % 5 != ?",
        "(k in 1..?) if n > 0:\n    n -= k",
        "(k in 1..n-1) if n % k == 0:\n    n -= k",
        "(k in divisors(n)) if k < n:\n    n -= k",
        "(k in -2..n) if k != 0 and n % k == 0 and k > -1:\n    n -= k",
        "(k in 0..n-1):\n    require n % (n - k) == 0\n    n = k",
        "(k in 0..n-1) if 2 * k < n and n % k == 0:\n    n -= k",
        "(k in 1..n-1) if 6 // (k - 7) < 9 and n % k == 0:\n    n -= k",
        "(k in 1..n) if k % top == 0:\n    n -= k",
        "(k in 1..n//2):\n    n -= k",
        "(k in 0..n-1) if isqrt(n - k) ** 2 == n - k:\n    n = k",
        "(k in max(n - ?, 1)..n-1) if k % 7 != ?:\n    n = k",
        "(k in [j for j in 1..n if n % j == 0 and j != ?]):\n    n -= k",
        "(k in 0..n-1) if gcd(k, n) == k:\n    n -= k + 1",
        "(k in 1..n) if n // k * k == n:\n    n -= k",
        "(k in 0..n-1) if k % (n - k) == 0:\n    n = k",
        "(k in 1..n-1):\n    n -= k\n    require n % k == 0",
        "(k in 1..40) if 2 * k - ? < n - k:\n    n -= k",
        "(k in -3..n) if k > 0 and n - k * k >= ?:\n    n -= k",
        "(k in 1..30) if 9 // (k - 20 - ?) < 10 and k <= n:\n    n -= k",
        "(k in 1..20) if k <= n and 2 ** 59 * k > 0:\n    n -= k",
        "(k in 1..20) if k + 9223372036854775790 - ? <= n:\n    n -= k",
        "(k in 1..20) if k * 2 ** 59 <= n * 2 ** 55:\n    n -= k",
        "(k in 2..3) if n > 0:\n    n //= k",
        "(k in 1..2) if k + turn <= n:\n    n -= k + turn",
        "(k in 0..1) if k <= n and n % 9 == ?:\n    n -= k",
        "(k in 1..2) if n > 20 + ?:\n    n = -k",
        "(k in [70, 1]) if k <= n and n % 50 < 40:\n    n -= k",
        "(k in 1..2) if k <= n:\n    n -= k\n    let u = 10 // (n - 4 * ?)"};
    const std::vector<std::string> rising = {
        "(k in 1..?) if n + k <= top:\n    n += k", "(k in {1, ?}) if n < top:\n    n += k",
        "(k in n+1..top) if k % n == 0:\n    n = k", "(k in n+1..min(n + ?, top)):\n    n = k",
        "(k in 2..3) if 0 < n * k <= top:\n    n *= k"};
    for (int move = pick(1, 2); move > 0; --move) {
        rules += fmt::format("move m{}{}\n", move, spelt(pick_from(rises ? rising : falling)));
        rules += scoring ? spelt("    score (k * n) % ? - 1\n")
                         : perhaps(3, {"    ~ if n == 0\n", "    ~ if n <= ?\n",
                                       "    ~ if n >= top\n", "    ~ if k == ?\n"});
        rules += perhaps(10, {"    again if k == ?\n"});
    }
    const int top = pick(2, 150);
    return {rules,
            {fmt::format("top={}", rises ? top : top % 5),
             "n=" + pick_number(rises ? 0 : -1, rises ? 5 : top)},
            "n=0..30",
            {{fmt::format("top={}", rises ? 9 * top : top % 5),
              "n=" + pick_number(0, rises ? 5 : 9 * top)}}};
}

RandomGame random_step_game() {
    std::string rules = "state n: int\n" + perhaps(2, {"stuck wins\n"});
    rules += perhaps(2, {"lose if n <= ?\n", "win if n < ? - 3\n", "lose if n % 11 == ?\n",
                         "win if n == 9 * ?\n"});
    for (int move = pick(1, 2); move > 0; --move) {
        rules += fmt::format("move m{}(k in {}):\n    n -= k\n", move,
                             spelt(pick_from({"{1 + ?}", "{?, 2 + ?, 7 * ?}", "?..3 + ?",
                                              "[j * j for j in ?..9]"})));
        rules += spelt(pick_from({"    require n >= 0\n", "    require n >= ? - 3\n",
                                  "    require n > 0 and n % 7 != ?\n", "    win if n < 0\n",
                                  "    lose if n <= ?\n"}));
        rules += perhaps(3, {"    win if n == 4 * ?\n", "    lose if n % 9 == ?\n",
                             "    win if 20 < n < 20 + ? and k > 2\n"});
    }
    // A move the other way, which may pass the start.
    rules += perhaps(8, {"move back if n == ?: n += 30 * ?\n", "move back if n < 2: n += 150\n"});
    return {rules, {"n=" + pick_number(0, 140)}, "n=0..30", {{"n=" + pick_number(500, 9000)}}};
}

RandomGame random_sieve_game() {
    std::string rules = "param most: int\nstate n: int\n" + perhaps(2, {"require n >= 0\n"});
    const std::string landing = spelt(pick_from({"n - k >= 0", "k <= n", "k < n", "k + ? <= n"}));
    for (int move = one_in(4) ? 2 : 1; move > 0; --move) {
        const std::string steps = spelt(
            one_in(6) ? pick_from({"{most + 1, 3 * most + 2}", "divisors(max(n, 1))"})
                      : pick_from({"[j * j for j in 1..n]", "[j for j in 1..n if is_prime(j + ?)]",
                                   "[j for j in 1..n if j % 5 == ?]", "1 + ?..n"}));
        rules += fmt::format("move m{}(k in {}) if {}: n -= k\n", move, steps,
                             one_in(8) ? spelt("k + ? < n") : landing);
    }
    return {rules, {"most=" + pick_number(0, 9), "n=" + pick_number(0, 140)}, "n=0..30"};
}

RandomGame random_list_game() {
    const bool scoring = !one_in(3);
    const bool by_index = one_in(3);
    std::string rules = by_index ? "param xs: list\nstate i: int = 0\n" : "state xs: list\n";
    rules += "param most: int\n" +
             perhaps(3, {"require all(x < 10 for x in xs)\n",
                         "require all(x * x != 81 for x in xs) and len(xs) < 30\n"});
    const std::vector<std::pair<std::string, std::string>> moves =
        by_index ? std::vector<std::pair<
                       std::string,
                       std::string>>{{"if i + k <= len(xs):\n    let g = sum(xs[i:i+k])", "i += k"},
                                     {"if i < len(xs):\n    let g = sum(xs[i:]) - sum(xs[i+k:])",
                                      "i += k"},
                                     {"if i < len(xs):\n    let g = xs[i + k - 1]",
                                      "i = min(i + k, len(xs))"}}
                 : std::vector<std::pair<std::string, std::string>>{
                       {"if k <= len(xs):\n    let g = sum(xs[:k])", "xs = xs[k:]"},
                       {"if len(xs) > 0:\n    let g = sum(xs[-k:])", "xs = xs[:-k]"},
                       {"if xs != []:\n    let g = xs[0] + sum(xs)", "xs = xs[k - 1:-1]"},
                       {"if len(xs) > 1:\n    let g = xs[k]", "xs = xs[1:]\n    xs = xs[k % 2:]"},
                       {"if len(xs) > 0:\n    let g = max(xs)", "xs = xs[xs[0] % 3:]"},
                       {"if len(xs) > 1:\n    let g = xs[-1]", "xs = xs[::2]"}};
    for (int move = pick(1, 2); move > 0; --move) {
        const auto& [guard, change] = moves[pick(0, static_cast<int>(moves.size()) - 1)];
        rules += fmt::format("move m{}(k in 1..most) {}\n    {}\n    {}\n", move, guard, change,
                             scoring ? "score g" : spelt("~ if g % 7 == ?"));
    }
    return {
        rules,
        {"xs=" + random_numbers(pick(0, 40), -9, 9), "most=" + pick_number(1, one_in(3) ? 30 : 3)},
        "most=1..4"};
}

RandomGame random_splitting_game() {
    const bool misere = one_in(4);
    const bool two = one_in(4);
    std::string rules = two ? "state n: int\nstate h: int = 3\n" : "state n: int\n";
    if (misere) rules += "stuck wins\n";
    for (int move = pick(1, 2); move > 0; --move) {
        const std::string body =
            two ? pick_from({"(k in 1..n-1):\n    split (k, h), (n - k, h)",
                             "(k in 1..h-1):\n    split (n, k), (n // 2, h - k)",
                             "(k in 1..n):\n    n -= k"})
                : pick_from({"(k in 0..n-?):\n    split k, max(n - 3 - k, 0)",
                             "(k in 1..n-1) if k != n - k:\n    split k, n - k",
                             "(k in 1..?) if k <= n:\n    n -= k",
                             "(k in 2..3) if n > 0:\n    split *[n // k] * (n % 3)",
                             "(k in 1..n-1) if n % k == 0:\n    split k, *digits(n - k - 1)",
                             "(k in 0..n-1) if n == ?:\n    split k, n - k",
                             "(k in 1..2) if n > 0:\n    split n - k, 6 // (n - 9) % 1"});
        rules += fmt::format("move m{}{}\n", move, spelt(body, {}, 3));
    }
    return {rules, {"n=" + pick_number(0, misere ? 8 : two ? 12 : 90)}, "n=0..7"};
}

}  // namespace whowins::testing
