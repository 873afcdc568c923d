// Defs with blocks, unpacking and assignments, each in the interpreter and in native code. The
// expected values are Python's.
#include <gmock/gmock.h>

#include "rules/lang/limits.hpp"
#include "solve/native/native_game.hpp"
#include "solve/plan/start.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;

// The score, if any, and the parts that each move from the start leads to.
Words results(const std::string& rules) {
    Budget budget;
    Meter meter(budget);
    PlannedJob job(program_of(rules), without_laws(compiled()), budget);
    Start start(job, {}, meter);
    start.settle();
    const Program& program = job.program();
    const Constants& constants = start.setup().constants();
    const auto expand = [&](ByteGame&& game) {
        Words shown;
        game.expand(encode(program, start.setup().start(), meter), [&](const KeyStep& step) {
            std::string& text =
                shown.emplace_back(program.scoring ? std::to_string(step.score) + ": " : "");
            for (const rt::Bytes& part : parts_of(step))
                text += (&part == step.parts ? "" : " + ") + game.show(key_of(part));
            return true;
        });
        return shown;
    };
    Words plain = expand(InterpretedGame(program, constants, meter, false));
    EXPECT_EQ(expand(NativeGame(Module::load(program, {}, compiled().toolchain, true, budget),
                                program, constants, meter, false)),
              plain);
    return plain;
}

Words move_names(const std::string& rules) {
    Words names;
    for (const ValuedMove& move : ask(rules, {}, interpreted(), {.moves = true}).moves)
        names.push_back(move.name);
    return names;
}

TEST(Statements, DefsWithBlocks) {
    const char* rules = R"(
state xs: list = [3, 1, 2]
state found: list = []
def bumped(ys, i):
    ys[i] += 10
    i = 0
    return ys
def first_above(limit):
    for i, x in enumerate(xs):
        for _ in 1..2:
            if x > limit: return i
    return -1
def sign(n):
    if n < 0:
        return -1
    elif n == 0:
        return false
    else:
        return 1
def evens(into):
    for x in 0..4:
        if x % 2 == 0: into += [x]
    return into if len(into) > 9
    return into, len(into)
move m:
    let i = 1
    found = bumped(xs, i) + [i, first_above(2), first_above(3), sign(-5), sign(0)]
)";
    EXPECT_EQ(results(rules), Words{"xs=[3,1,2] found=[3,11,2,1,0,-1,-1,0]"});
    EXPECT_THAT(error_of([&] { program_of(std::string(rules) + "    let e = evens([])"); }),
                HasSubstr("this is a tuple[list[int], int], but it goes with a list[int]"));
}

TEST(Statements, Unpacking) {
    const char* rules = R"(
let low, (mid, _) = 1, [2, 3]
state a: int = 0
state b: str = ""
state xs: list = [5, 6]
state pair: tuple[int, str] = 7, "p"
def both(x) = x + 1, "q"
move m:
    a, b = pair
    let c, d = both(a)
    pair = c + low, d + b
    xs[1], xs[0] = xs
    for i, x in enumerate(xs):
        xs[1 - i] = x * mid
        x = 0
    (_, b), [a] = ("xy", [a + 1])
)";
    EXPECT_EQ(results(rules), Words{R"(a=8 b="y" xs=[10,12] pair=(9,"qp"))"});
}

TEST(Statements, ChoicesUnpack) {
    const std::string rules = R"(
state xs: list = [4, 5]
move one(i, x in enumerate(xs)) if len(xs) == 2:
    xs = [0]
    xs += [i, x]
move two((a, b) in [[1, 2]], p in [(a, "s")]) if len(xs) == 2: xs = [b, p[0], 0]
)";
    EXPECT_EQ(results(rules), (Words{"xs=[0,0,4]", "xs=[0,1,5]", "xs=[2,1,0]"}));
    EXPECT_EQ(move_names(rules), (Words{"one(0, 4)", "one(1, 5)", R"(two(1, 2, (1,"s")))"}));
}

TEST(Statements, SlicesAreAssignedAsInPython) {
    const char* rules = R"(
state xs: list = [0..4]
state rows: list[str] = ["abc"]
move a: xs[1:3] = [9]
move b: xs[3:1] = {8, 7}
move c: xs[-2:] = []
move d: xs[:-9] = (1, 2)
move e: xs[::2] = xs[::-2]
move f: xs[1:2] += [6]
move g: rows[0][1:2], xs[:] = "XY", []
)";
    EXPECT_EQ(results(rules),
              (Words{R"(xs=[0,9,3,4] rows=["abc"])", R"(xs=[0,1,2,7,8,3,4] rows=["abc"])",
                     R"(xs=[0,1,2] rows=["abc"])", R"(xs=[1,2,0,1,2,3,4] rows=["abc"])",
                     R"(xs=[4,1,2,3,0] rows=["abc"])", R"(xs=[0,1,6,2,3,4] rows=["abc"])",
                     R"(xs=[] rows=["aXYc"])"}));
}

TEST(Statements, AScoreMayHaveACondition) {
    const char* rules = R"(
move m(k in 0..2):
    score 10 // k if k > 0
    score 100 if k == 0 else 200
    score 1000 if k == 1 else 2000 if k > 0
)";
    EXPECT_EQ(results(rules), (Words{"100: (no state)", "1210: (no state)", "2205: (no state)"}));
}

TEST(Statements, ABagIsOnePositionAndEqualMembersOneChoice) {
    const std::string rules = R"(
state heaps: bag = [2, 1, 2]
move take(h in heaps) if h > 0:
    heaps -= [h]
    heaps += [h - 1]
)";
    EXPECT_EQ(results(rules), (Words{"heaps=[0,2,2]", "heaps=[1,1,2]"}));
    EXPECT_EQ(move_names(rules), (Words{"take(1)", "take(2)"}));
}

TEST(Statements, PartsOfASplitMayBeTuples) {
    EXPECT_EQ(results("state a: int = 1\nstate b: int = 2\ndef f() = b, a\n"
                      "move m: split (a, 5), f(), *zip([7], [8])"),
              Words{"a=1 b=5 + a=2 b=1 + a=7 b=8"});
    EXPECT_EQ(results("state p: (int, int) = (1, 2)\nmove m: split (3, 4), p"),
              Words{"p=(3,4) + p=(1,2)"});
}

TEST(Statements, ComponentsInsideAndOutsideAWord) {
    const char* rules = R"(
state cells: set = {}
def beside(u, v) = abs(u - v) == 1
def down(u) = [u - 2]
move near(at in [0, 62, 510]): split *components({at, at + 1, at + 2, at + 4}, beside)
move one_way: split *components({0, 1, 2, 3, 7}, down), reachable(4, 0..9, down)
)";
    EXPECT_EQ(results(rules), (Words{"cells={0,1,2} + cells={4}", "cells={62,63,64} + cells={66}",
                                     "cells={510,511,512} + cells={514}",
                                     "cells={0,2} + cells={1,3} + cells={7} + cells={0,2,4}"}));
}

TEST(Statements, ASubsetOutlastsItsLoop) {
    const char* rules = R"(
state best: list = []
move m(s in subsets([1, 2, 4], 2)):
    for t in subsets(s + [8]):
        if sum(t) == s[0] + 8: best = t
)";
    EXPECT_EQ(results(rules), (Words{"best=[1,8]", "best=[1,8]", "best=[2,8]"}));
}

TEST(Statements, BoardsAreShownAsRows) {
    EXPECT_EQ(results("state a: list[str] = ['x.', '..']\nstate b: list[list] = [[0, 1], [2, 9]]\n"
                      "move m(k in 0..1): b[1][1] += k"),
              (Words{R"(a="x.|.." b="01|29")", R"(a="x.|.." b=[[0,1],[2,10]])"}));
}

TEST(Statements, ALonePlaceTakesAWholeValueOrUnpacksOne) {
    const char* rules =
        "state x: int = 0\nstate xs: list = []\nmove m:\n  (xs,) = [7]\n  (x,) = xs\n  (x,) = x + "
        "1";
    EXPECT_EQ(results(rules), Words{"x=8 xs=[7]"});
}

TEST(Statements, NewWordsAreNotReserved) {
    const char* rules = R"(
param symmetry: int = 1
state return: int = 2
state bag: list = [3]
let tuple = 4
def get(zip, subsets) = zip + subsets
def enumerate(x) = [(x, 1)]
move components(reachable in [5], _ in [6]):
    return += get(symmetry, tuple) + reachable + _
    for a, b in enumerate(return): bag[0] = a + b
)";
    EXPECT_EQ(results(rules), Words{"return=18 bag=[19]"});
}

TEST(Statements, Faults) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"def f(x):\n    if x > 0: return 1\nmove m: n = f(n)",
         "4:5: error: 'f' can reach its end without a value"},
        {"def f(x):\n    for i in 1..x: return i\nmove m: win", "can reach its end"},
        {"def f(x):\n    n = x\n    return x\nmove m: n = f(1)", "copy it with 'let'"},
        {"def f(x):\n    return f(x)\nmove m: win", "cannot be recursive"},
        {"def f(x):\n    let y = z\n    return y\nmove m: win",
         "5:13: error: there is no variable 'z'"},
        {"def f(x):\n    win\nmove m: win", "a def has no 'win' statement"},
        {"def f(x):\n    while x > 0: x -= 1\nmove m: win", "'while' cannot begin"},
        {"def f(x):\n    x + 1\nmove m: win", "with 'return'"},
        {"def f(x: int): return x\nmove m: win", "leave the types out"},
        {"def f(x) = x\nmove m: let c = components({1}, f)", "takes two cells"},
        {"def f(x):\n    y = x\n    return y\nmove m: win", "as in 'let y = 0'"},
        {"def f(x):\n    return\nmove m: win", "a def always gives one"},
        {"move m: let a, *b = xs", "with a slice"},
        {"move m:\n    for x in 1, 2: n = x", "in brackets"},
        {"move m: return n", "only a def returns"},
        {"move m: p[0] = 1", "a part of a tuple cannot be assigned"},
        {"move m: n, xs = p", "cannot assign an int to a list[int]"},
        {"move m: let a, b, c = p", "cannot unpack a tuple[int, int] into 3 places"},
        {"move m: n, n += 1, 2", "'+=' takes one place"},
        {"move m(a, b in xs): win", "'i in xs, j in xs'"},
        {"move m(a, b in [p]): a = 1", "a choice of the move"},
        {"move m: xs[1:] = 3", "cannot assign an int to a slice"},
        {"state t: tuple\nmove m: win", "'tuple[int, int]'"},
        {"state t: tuple[int, ...]\nmove m: win", "fixed length"},
        {"state t: bag[str]\nmove m: win", "a bag holds ints only"},
    };
    const std::string head = "state n: int = 1\nstate xs: list = [1]\nstate p: (int, int) = 1, 2\n";
    for (const auto& one : cases) {
        EXPECT_THAT(error_of([&] { program_of(head + one.first); }), HasSubstr(one.second))
            << one.first;
    }
    for (const char* move : {"move m: let a, b = xs", "move m: xs[::-1] = [1, 2]"}) {
        EXPECT_THAT(error_of([&] { ask(head + move, {}, compiled()); }),
                    HasSubstr("error: cannot put"));
    }
}

TEST(Statements, TheLimitOnNestedDefsHoldsOnBothSides) {
    const auto defs = [](int count) {
        std::string text = "def f0(x) = x\n";
        for (int i = 1; i <= count; ++i) {
            text += "def f" + std::to_string(i) + "(x):\n    x = f" + std::to_string(i - 1) +
                    "(x)\n    return x\n";
        }
        return text + "lose if f" + std::to_string(count) + "(1) > 0\nmove m: win";
    };
    EXPECT_EQ(ask(defs(kMaxDepth / 2 - 10), {}).verdict.outcome, -1);
    EXPECT_THROW(program_of(defs(kMaxDepth)), LimitError);
}

}  // namespace
}  // namespace whowins::testing
