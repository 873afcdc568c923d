// A kernel follows from what the rules mean, not from how they are put.
#include <gmock/gmock.h>

#include "rules/lang/formula_text.hpp"
#include "support/ask.hpp"

namespace whowins::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

std::vector<std::string> facts_of(const std::string& rules, const Words& inputs) {
    Budget budget;
    PlannedJob job(program_of(rules), without_laws(interpreted()), budget);
    answer_for(job, read_inputs(job.program(), inputs, false, budget));
    return sentences_of(job.facts());
}

void expect_technique(Technique technique, const std::string& head, const Words& wordings,
                      const Words& inputs) {
    JobOptions plain;
    plain.method = Method::Reference;
    for (const std::string& wording : wordings) {
        const Answer answer = ask(head + wording, inputs);
        EXPECT_EQ(answer.method.name(), MethodUsed{technique}.name())
            << wording << ::testing::PrintToString(facts_of(head + wording, inputs));
        EXPECT_EQ(answer.verdict, ask(head + wording, inputs, plain).verdict) << wording;
    }
}

TEST(Wording, ThePathOfAMoveHasAllThatItScores) {
    const Program rules =
        program_of("state n: int\nmove take:\n  score n\n  n -= 1\n  if n > 3: score 2 * n\n");
    const std::vector<Path> paths = normal_form(rules).moves.at(0).paths;
    ASSERT_EQ(paths.size(), 2);
    EXPECT_EQ(formula_text(rules, *paths[0].score), "n + 2 * (n - 1)");
    EXPECT_EQ(formula_text(rules, *paths[1].score), "n");
}

TEST(Wording, Subsets) {
    expect_technique(
        Technique::SubsetSweep, "param top: int\nparam goal: int\nstuck draws\n",
        {
            "state s: set = {1..top}\nstate t: int = 0\nmove m(k in s):\n  win if t + k >= goal\n  "
            "t += k\n  s -= {k}",
            "state s: set = {1..top}\nlose if top * (top + 1) // 2 - sum(s) >= goal\nmove m(k in "
            "sorted(s)): s = s - {k}",
            "state s: set = {}\ndef t() = sum(s)\nmove m(k in {1..top} - s):\n  s |= {k}\n  if t() "
            ">= goal: win",
            "state s: set = {}\nmove a(k in 1..top) if k not in s and sum(s) + k < goal: s |= "
            "{k}\nmove b(k in 1..top) if k not in s and sum(s) + k >= goal: win",
            "state s: set = {}\nmove m(k in range(1, top + 1)):\n  require k not in s\n  s |= "
            "{k}\n  require sum(s) <= goal\n  win if sum(s) == goal",
            "state s: list[bool] = [false] * top\nstate t: int = goal\nmove m(i in indices(s)) if "
            "not s[i]:\n  s[i] = true\n  t -= i + 1\n  win if t <= 0",
            "state s: list = [1..top]\nstate t: int = 0\nmove m(k in s):\n  s = [x for x in s if x "
            "!= k]\n  t += k\n  win if t >= goal",
            "state s: list = [1..top]\nstate t: int = goal\nmove m(i in indices(s)):\n  t -= "
            "s[i]\n  s = s[:i] + s[i+1:]\n  win if t <= 0",
            "state s: set = {1..top}\nstate t: int = goal\nwin if any(k >= t for k in s)\nmove m(k "
            "in s):\n  t -= k\n  s -= {k}",
            "state s: int = 0\nstate t: int = 0\nmove m(k in 1..top) if s >> k & 1 == 0:\n  s |= 1 "
            "<< k\n  t += k\n  lose if t > goal",
            "let w = [10**9 + k * k for k in 0..top]\nstate s: set = {1..top}\nstate t: int = "
            "0\nmove m(k in s):\n  s -= {k}\n  t += w[k]\n  win if t > 10**8 * goal",
            "state s: set = {1..top}\nstate t: int = 0\nmove m(k in s) if k % 2 == turn:\n  s -= "
            "{k}\n  t += k\n  win if t >= goal",
        },
        {"top=11", "goal=47"});
}

TEST(Wording, StepsThatDoNotDependOnThePosition) {
    expect_technique(
        Technique::PushSieve, "state n: int\n",
        {
            "move m(k in 1..isqrt(n)): n -= k * k",
            "move m(k in 1..n) if k ** 2 <= n: n = n - k ** 2",
            "move m(k in range(1, isqrt(n) + 1)):\n  let s = k * k\n  n -= s\n  win if n == 0",
            "move m(s in 1..n) if isqrt(s) ** 2 == s: n -= s",
            "move m(to in 0..n-1) if isqrt(n - to) ** 2 == n - to: n = to",
            "move m(s in [k * k for k in 1..isqrt(n)]): n -= s",
            "let squares = [k * k for k in 1..99]\nmove m(s in squares):\n  n -= s\n  require n >= "
            "0",
            "stuck wins\nmove m(p in primes(n)): n -= p",
            "move a if n >= 1: n -= 1\nmove b if n > 3: n -= 4",
            "lose if n <= 0\nmove m(k in {2, 5}): n -= k",
            "move m(k in 1..1000) if k <= min(n, 7): n -= k",
            "move m(k in 1..3):\n  n += k\n  win if n >= 700",
        },
        {"n=500"});
}

TEST(Wording, Divisors) {
    for (const std::string wording :
         {"(d in 1..n-1) if n % d == 0: n -= d", "(d in 1..n) if d < n and 0 == n % d: n -= d",
          "(d in 1..n//2):\n  require n % d == 0\n  n -= d",
          "(m in 1..n-1) if n % (n - m) == 0: n = m",
          "(d in [x for x in 1..n-1 if n % x == 0]): n -= d",
          "(d in 1..n-1) if gcd(d, n) == d: n -= d", "(d in 1..n-1) if n // d * d == n: n -= d",
          "(m in 1..n-1) if m % (n - m) == 0: n = m",
          "(d in 1..n-1):\n  n -= d\n  require n % d == 0",
          "(d in range(1, n)) if divides(d, n): n -= d",
          "(d in 1..n) if 2 * d <= n and not n % d != 0: n -= d"}) {
        const std::string rules = "state n: int\ndef divides(a, b) = b % a == 0\nmove m" + wording;
        EXPECT_THAT(facts_of(rules, {"n=300"}), Contains(HasSubstr("asks for a divisor")))
            << wording;
        EXPECT_EQ(ask(rules, {"n=3001"}).verdict.outcome, -1) << wording;
    }
    EXPECT_THAT(facts_of("state n: int\nmove m(k in n+1..99) if k % n == 0: n = k", {"n=2"}),
                Contains(HasSubstr("or a multiple")));
}

TEST(Wording, AGuardCutsALongRange) {
    JobOptions options = interpreted();
    options.grundy = true;
    Limits limits;
    limits.seconds = 60;
    for (const std::string guard : {"k <= n", "n >= k", "n - k >= 0", "k < n + 1",
                                    "k > 0 and 3 * k - 1 <= 3 * n", "1 + k - n <= 1"}) {
        EXPECT_EQ(ask("state n: int\nmove m(k in 1..10**17) if " + guard + ": n -= k", {"n=40"},
                      options, {}, limits)
                      .verdict.grundy,
                  40)
            << guard;
    }
    EXPECT_THAT(facts_of("state n: int\nmove m(k in 1..n) if k * k <= n: n -= k * k", {"n=9"}),
                Contains(HasSubstr("range stops there")));
}

TEST(Wording, APlaceInAList) {
    expect_technique(
        Technique::RollingTable, "",
        {
            "param xs: list\nstate i: int = 0\nmove m(k in 1..2) if i + k <= len(xs):\n  score "
            "sum(xs[i:i+k])\n  i += k",
            "param xs: list\nstate i: int = 0\nmove a if i < len(xs):\n  score xs[i]\n  i += "
            "1\nmove b if i + 1 < len(xs):\n  score xs[i] + xs[i+1]\n  i += 2",
            "param xs: list\nstate i: int = 0\nmove m(j in i+1..min(i + 3, len(xs))):\n  score "
            "sum(xs[t] for t in i..j-1)\n  i = j",
            "param xs: list\nstate i: int = 0\nmove m(k in 1..2) if i + k <= len(xs):\n  for t in "
            "1..k:\n    score xs[i]\n    i += 1",
            "param xs: list\nstate i: int = len(xs)\nmove m(k in 1..min(2, i)):\n  i -= k\n  score "
            "sum(xs[i:i+k])",
            "state xs: list\nmove m(k in 1..3) if k <= len(xs):\n  score sum(xs[:k])\n  xs = "
            "xs[k:]",
            "state xs: list\nmove m(k in 1..2) if xs != []:\n  score sum(xs[-k:])\n  xs = xs[:-k]",
        },
        {"xs=[k * k % 17 - 8 for k in 1..300]"});
}

TEST(Wording, StatsNameTheFactThatIsMissing) {
    EXPECT_THAT(facts_of("treblecross", {"n=6"}),
                Contains(HasSubstr("more than sums over the elements")));
    EXPECT_THAT(facts_of("juniper-green", {"n=6"}),
                Contains(HasSubstr("does not follow from the elements")));
    EXPECT_THAT(facts_of("divisor", {"n=6"}),
                Contains(HasSubstr("the steps depend on the position")));
}

}  // namespace
}  // namespace whowins::testing
