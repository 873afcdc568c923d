// The twins of the shortcuts of `solve`.
#include "random/pattern.hpp"
#include "random/random_intervals.hpp"
#include "random/twins.hpp"
#include "support/property.hpp"

namespace whowins::testing {
namespace {

std::vector<Twins> twins_of_tables() {
    return {
        {"subsets",
         "param goal: int\nstate s: set = {1..3 + ?}\nstate t: int = 0\nmove pick(k in s):\n"
         "    GAP\n    ~ if t >= goal\n",
         {"goal=9+?"},
         "goal=9..11",
         {"s -= {k}\n    t += k", "s ^= {k}\n    t += k * k - ?",
          "t += k\n    require t != ?\n    s = s - {k}"},
         {"s -= {k}\n    t = 2 * t + k", "s -= {k, k + 1}\n    t += k",
          "s -= {k}\n    t += k * len(s)", "t += k\n    if k > 1: s -= {k}",
          "s -= {k}\n    t += k + 0 // (t - ?)", "s -= {k}\n    t = max(t - ?, 0) + k"}},
        {"push",
         "state n: int\nmove take(k in {1 + ?, 7, 8 + ?}) if k <= n:\n    GAP\n",
         {"n=60+?"},
         "n=50..70",
         {"n -= k", "n -= k\n    lose if n == ?", "n = n - k\n    require n % 11 != ?"},
         {"n -= k - n % 2", "n -= k - turn", "n -= k\n    again if k == 7",
          "n -= k + 0 // (n - 20 - ?)", "n //= k", "n -= k\nmove refill if n == ?: n += 80"}},
        {"dense",
         "state n: int\nstate m: int = 0\nmove take(k in 1..?) if k <= n:\n    score n * k % 7\n"
         "    GAP\n",
         {"n=20+?"},
         "n=0..9",
         {"n -= k", "n = n * k // 6"},
         {"n -= k\n    m = (m + k) % 3", "n, m = n - k, k"}},
        {"dense",
         "state a: int\nstate b: int\nmove first(k in 1..?) if k <= a: a -= k\n"
         "move second(k in 1..b):\n    GAP\n",
         {"a=4+?", "b=2+?"},
         "b=0..9",
         {"require a != 1\n    b -= k", "b -= k\n    score a * k % 7",
          "b -= k\n    again if k == a",
          "require k % 2 == turn\n    a, b = a - k, b - k\n    require a >= 0",
          "require k <= a\n    a, b = a - k, k - 1", "b -= k\n    ~ if a + b == ?"},
         {"b -= k\n    a += 1", "b += k\n    require b < 12 + a",
          "b -= k\n    score 1\nmove third if a == 1 and b == 0: a, b = 0, 20"}},
        {"rolling",
         "state n: int\nmove take(k in 1..1 + ?) if k <= n:\n    score n * k % 7\n    GAP\n",
         {"n=300+?"},
         "n=0..9",
         {"n -= k", "n = max(n - 2 * k, 0)"},
         {"n = n - k if n != 290 else 0", "n = n - 1 if k == 1 else n % k"}},
        {"intervals",
         "param xs: list\nstate lo: int = 0\nstate hi: int = len(xs)\n"
         "move front if lo < hi:\n    score xs[lo]\n    lo += 1\nmove back if lo < hi:\n    GAP\n",
         {"xs=[?,-?,?,?,0,?,9*?,?]"},
         "",
         {"hi -= 1\n    score xs[hi]", "score max(xs[lo:hi])\n    hi -= 1"},
         {"hi -= 1\n    score xs[hi + 1]", "hi -= 1\n    score 9 // xs[hi]",
          "score xs[lo]\n    lo, hi = max(lo - 1, 0), hi - 2"}},
    };
}

std::vector<Twins> twins_of_heaps() {
    return {
        {"heaps",
         "state n: int\nmove take(k in 1..?) if k <= n: n -= k\nmove otherGAP\n",
         {"n=20+?"},
         "n=0..12",
         {"(a in 1..n - 2): split a, n - 1 - a", "(k in 7..n // 2): n -= k",
          "(a in 1..n - 1) if 2 * a != n: split a, n - a"},
         {"(a in 1..n - 2): split a, 1, n - 2 - a", "(k in 2..n) if k * k <= n: n -= k * k",
          "(a in 1..n - 1) if n % a == 0: split a, n - a", " if n > 5: n -= 6 + 0 // (n - 9)"},
         true},
        {"periods",
         "state n: int\nmove take(k in 1..?) if k <= n: n -= k\nmove otherGAP\n",
         {"n=2000+?"},
         "",
         {" if n > 6: n -= 7", " if n == 9 * ?: n = 0"},
         {" if n == 1990: n = 0", " if n > 1990 + ?: n -= 7"},
         true},
        {"heap-lists",
         "state xs: list\nmove take(i in indices(xs), k in 1..?) if k <= xs[i]:\n    GAP\n",
         {"xs=[?,?,?]"},
         "",
         {"xs[i] -= k", "xs[i] = (xs[i] - k) // 2", "require k != 2\n    xs[i] -= k"},
         {"require xs[i] >= xs[(i - 1) % len(xs)]\n    xs[i] -= k", "xs[i] -= k\n    xs[0] //= 2",
          "xs[i] -= k\n    win if xs[i] == 0", "xs[i] -= k\n    require sum(xs) != ?"}},
        {"canonical-forms",
         "state n: int\nGAP\nmove cut(k in 0..n - 1 - turn): split k, n - 1 - turn - k\n",
         {"n=2+?"},
         "n=0..5",
         {"stuck loses", "move drop if n > ? and turn == 1: n -= 1"},
         {"stuck wins"}},
    };
}

std::vector<Twins> twins_of_rewrites() {
    return {
        {"divisors",
         "state n: int\nmove take(k in 1..n - 1) if GAP: n -= k\n",
         {"n=20+5*?"},
         "n=0..20",
         {"n % k == 0", "k != ? and 0 == n % k", "gcd(n, k) == k"},
         {"n % k == 1", "n % k == 0 or k == 1 + ?", "n % k != 0", "n % (k * k) == k - 1",
          "9 // (k - 6 - ?) < 10 and n % k == 0"}},
        {"ranges",
         "state n: int\nmove take(k in 1..70) if GAP: n = max(n - k, 0)\n",
         {"n=9+?"},
         "n=0..12",
         {"k <= n", "k * k < n + 1", "n - 2 * k >= ?"},
         {"k % 7 < n", "(k < n or k == 5 * n)", "(k - 6) * (k - 6) < n",
          "9 // (k - 7 - ?) < 10 and k <= n"}},
        {"fixed-state",
         "state most: int = 1 + ?\nstate n: int\nmove take(k in 1..most) if k <= n:\n"
         "    n -= k\n    GAP\n",
         {"n=15+?"},
         "n=0..9",
         {"win if n == most", "let kept = most"},
         {"if n == 7: most = 1", "for j in 2..k: most = j", "most, n = k + 1, n"}},
        {"hoisting",
         "state xs: list\nmove take(i in indices(xs)) if xs[i] > 0:\n    GAP\n",
         {"xs=[?,?,2]"},
         "",
         {"score max(xs) - i\n    xs[i] -= 1", "xs[i] -= 1 + sum(xs) % 2\n    score i"},
         {"xs[i] -= 1\n    score max(xs)", "score count(xs, i)\n    xs[i] -= 1"}},
        {"fixed-values",
         "param c: list\nstate n: int\nmove take if n > 0:\n    n -= 1\n    score GAP\n",
         {"c=[?,?,?]", "n=?"},
         "n=0..5",
         {"sum(x * x for x in c)", "sorted(c)[n % 3]"},
         {"sum(x * n for x in c)", "count(c, turn + 1)"}},
        {"bounds",
         "param xs: list\nstate n: int\nrequire all(GAP for x in xs)\nmove take if n > 0: n -= 1\n",
         {"xs=[?,9,?,-?,0]", "n=?"},
         "n=0..2",
         {"x < 10", "-6 < x <= 9", "x * x < 100"},
         {"x < 9", "x != 0", "x * x > 0", "9 // x < 10"}},
    };
}

std::vector<Twins> twins_of_boards() {
    const std::string apart =
        "param n: int\nstate b: list = [0] * n\nmove put(v in 0..n - 1) if b[v] == 0:\n"
        "    require get(b, v - 1, 0) + get(b, v + 1, 0) == 0\n";
    return {
        {"boards",
         "state b: list = [0] * 4\nstate t: int\nmove put(v in 0..3) if b[v] == 0 and v != t:\n    "
         "b[v] = 1\n    GAP\n",
         {"t=?"},
         "t=0..2",
         {"t = (t * 3 + v) % 4"},
         {"split (b, v), ([1] * 4, t)"}},
        {"symmetry",
         apart + "    b[v] = 1\n    GAP\n",
         {"n=5+?"},
         "n=6..7",
         {"win if sum(b) == 3", "lose if b[0] + b[-1] == 2"},
         {"win if b[0] + b[2] == 2", "lose if v == 1 and b[-1] == 1"}},
        {"parts",
         apart + "    b[v] = 1\nGAP\n",
         {"n=5+?"},
         "n=6..7",
         {"stuck loses", "    require v != ?"},
         {"stuck wins", "    win if sum(b) == 3", "    again if v == ?",
          "    require v % 2 == turn"}},
        {"dead-cells",
         apart + "    b[v] = 1\nGAP\nstuck wins\n",
         {"n=5+?"},
         "n=6..7",
         {"", "    require v != ?"},
         {"    win if sum(b) == 3", "lose if sum(b) == 3"}},
    };
}

const std::vector<Twins>& twins_of_solve() {
    static const std::vector<Twins> kTwins = [] {
        std::vector<Twins> all = {{"list-ends",
                                   cutting_rules({"GAP"}, false),
                                   {"xs=[?,?,-?,?,?]", "unit=0"},
                                   "unit=0..1",
                                   list_cuts(),
                                   near_list_cuts()}};
        for (const auto& some :
             {twins_of_tables(), twins_of_heaps(), twins_of_rewrites(), twins_of_boards()})
            all.insert(all.end(), some.begin(), some.end());
        return all;
    }();
    return kTwins;
}

}  // namespace

RandomGame random_twin(const std::vector<Twins>& all, bool hit) {
    const Twins& twins = all[pick(0, std::ssize(all) - 1)];
    const std::vector<std::string>& gaps = hit ? twins.hits : twins.misses;

    RandomGame game{spelt(twins.rules, {{"GAP", pick_from(gaps)},
                                        {"GAIN", "score gain"},
                                        {"BACK", "score back"},
                                        {"NOTHING", "[]"}}),
                    {},
                    twins.range};
    for (const std::string& input : twins.inputs) game.inputs.push_back(spelt(input));
    (hit ? game.triggers : game.misses) = twins.shortcut;
    game.grundy = twins.grundy;
    return game;
}

RandomGame random_hit() { return random_twin(twins_of_solve(), true); }

RandomGame random_near_miss() { return random_twin(twins_of_solve(), false); }

}  // namespace whowins::testing
