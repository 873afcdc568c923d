// The twins of the shortcuts that programs have.
#include "random/twins.hpp"

namespace whowins::testing {
namespace {

std::vector<Twins> twins_of_parts() {
    return {
        {"parts",
         "state a: int\nstate b: int\nmove first(k in 1..?) if k <= a: a -= k\n"
         "move second(k in 1..1 + ?) if k <= b:\n    GAP\n",
         {"a=4+?", "b=2+?"},
         "b=0..9",
         {"b -= k", "b //= k + 1", "require k != 2\n    b -= k"},
         {"b -= k\n    a //= 2", "require a > 0\n    b -= k", "b -= k\n    again if k == 1",
          "b -= k\nstuck wins"}},
        {"parts",
         "state xs: list[(int, int)]\nmove take(i in indices(xs), k in 1..xs[i][1]) if k <= "
         "xs[i][0]:\n    GAP\n",
         {"xs=[(?,?),(?,2),(3,?)]"},
         "",
         {"xs[i] = (xs[i][0] - k, xs[i][1])", "xs[i] = (xs[i][0] - k, k)"},
         {"xs[i] = (xs[i][0] - k, xs[0][1])",
          "require i == 0 or xs[0][0] > 0\n    xs[i] = (xs[i][0] - k, k)"}},
        {"parts",
         "state s: str\nmove flip(i in 0..len(s) - 2) if s[i:i + 2] == \"++\":\n    GAP\n",
         {"s='+'*?+'-'+'+'*(1+?)"},
         "",
         {"s[i] = \"-\"\n    s[i + 1] = \"-\"", "s[i:i + 2] = \"--\""},
         {"s = s[:i] + s[i + 2:]", "s[i] = \"-\"\n    win if s[0] == \"-\" and s[-1] == \"-\""}},
        {"placements",
         "param spans: list[(int, int)]\nstate chosen: set = {}\n"
         "def apart(p, q) = p[1] <= q[0] or q[1] <= p[0]\n"
         "move choose(i in indices(spans)) if GAP:\n    chosen |= {i}\n",
         {"spans=[(0,?),(?,6),(?,5+?),(6,6+?),(5+?,11)]"},
         "",
         {"all(apart(spans[i], spans[j]) for j in chosen)",
          "i not in chosen and all(spans[i][0] != spans[j][1] and spans[j][0] != spans[i][1] for j "
          "in chosen)"},
         {"i not in chosen and sum(not apart(spans[i], spans[j]) for j in chosen) < 2",
          "i not in chosen and (i == 0 or any(apart(spans[i], spans[j]) for j in chosen))"}},
    };
}

std::vector<Twins> twins_of_moves() {
    const std::string tree = "param n: int\nparam edges: list[(int, int)]\nstate at: int\n";
    return {
        {"windows",
         "param xs: list\nparam most: int\nstate i: int = 0\n"
         "move take(k in 1..most) if i + k <= len(xs):\n    GAP\n",
         {"xs=[?,-?,?,0,-?,?,9*?,-?,?]", "most=1+?"},
         "most=0..4",
         {"score sum(xs[i:i + k])\n    i += k", "i += k\n    score xs[i - 1] - k", "i += k"},
         {"score xs[i] * k\n    i += k", "i += k\n    score xs[i - 1] % (k + 1)"}},
        {"windows",
         "param most: int\nstate n: int\nmove take(k in 1..most) if k <= n:\n    GAP\n",
         {"most=1+?", "n=9+?"},
         "n=0..12",
         {"n -= k", "n -= k\nmove halve if n > 1: n //= 2"},
         {"n = n * k // (most + 1)"},
         true},
        {"rows",
         "state a: int\nstate b: int\nrequire a >= 0 and b >= 0\n"
         "move second if b > 0: b -= 1\nmove first(k in {1, 1 + ?}) if k <= a:\n    GAP\n",
         {"a=4+?", "b=2+?"},
         "b=0..9",
         {"require b != 1\n    a -= k", "require k <= b\n    a, b = a - k, b - k",
          "a -= k\n    score k"},
         {"a, b = a - k, b // 2", "a -= k\n    b = min(a, b)"}},
        {"indexes",
         "param edges: list[(int, int)]\nstate at: int\nmove go(u, v in edges) if GAP: at = v\n",
         {"edges=[(0,?),(?,?),(?,?),(1,-?),(-?,?),(?,70),(70,?),(2,?)]", "at=?"},
         "at=-1..3",
         {"u == at", "at == u and v != ?", "u + 1 == at"},
         {"u <= at and v > at", "u == at or v > at + 3"}},
        {"trails",
         tree +
             "state seen: set = {}\nrequire is_tree(n, edges) and 1 <= at <= n\n"
             "let near = neighbours(n, edges)\nmove go(v in near[at]) if v not in seen:\n    GAP\n",
         {"n=7", "edges=[(1,2),(1+?%2,3),(1+?%3,4),(5,1+?%4),(?,6),(1+?,7)]", "at=?"},
         "at=1..7",
         {"seen |= {at}\n    at = v", "seen |= {at}\n    at = v\n    score sum(seen) % 4 + v"},
         {"seen = {at}\n    at = v", "seen |= {at, ?}\n    at = v"}},
    };
}

std::vector<Twins> twins_of_states() {
    return {
        {"counts",
         "state xs: bag\nstate total: int = 0\nwin if len(xs) == 0 and GAP\n"
         "move take(x in xs):\n    xs -= [x]\n    if turn == 0: total += x\n",
         {"xs=[?,?,-?,?,0,?]"},
         "",
         {"total % 2 == turn", "total % 3 == turn"},
         {"total > ? + turn", "total // 2 == turn"}},
        {"unpacking",
         "param n: int\nGAP\nmove go(k in 1..2) if p[0] >= k:\n    score p[1] % 3\n    p = "
         "after(k)\n",
         {"n=4+?"},
         "n=0..6",
         {"state p: (int, int) = (n, ?)\ndef after(k) = (p[0] - k, p[1] + k)",
          "state p: list = [n, ?]\ndef after(k) = [p[0] - k, k]"},
         {"state p: list = [n, ?]\ndef after(k) = [p[0] - k, len(p)] + p[1:]"}},
        {"derived",
         "state n: int\nstate gone: int = 0\nmove take(k in 1..1 + ?) if k <= n:\n    n -= k\n"
         "    GAP\n    score gone * k // 3\n",
         {"n=9+?"},
         "n=0..9",
         {"gone += k", "gone += 2 * k"},
         {"gone += 1", "gone += k * k"}},
    };
}

RandomGame random_program_twin(bool hit) {
    static const std::vector<Twins> kTwins = [] {
        std::vector<Twins> all;
        for (const auto& some : {twins_of_parts(), twins_of_moves(), twins_of_states()})
            all.insert(all.end(), some.begin(), some.end());
        return all;
    }();
    RandomGame game = random_twin(kTwins, hit);
    game.is_of_program = true;
    return game;
}

}  // namespace

RandomGame random_program_hit() { return random_program_twin(true); }

RandomGame random_program_near_miss() { return random_program_twin(false); }

}  // namespace whowins::testing
