// How time and memory grow when rules or data become ten times as large.
#include "scaling.hpp"

#include <fmt/format.h>

#include <fstream>

namespace whowins::bench {
namespace {

constexpr int kScalingRuns = 3;
// Linear growth is 10 and quadratic growth 100. Between them is room for caches and sorting.
constexpr double kMostGrowth = 20;

// A file is its head, `size` repeats of a piece, and its tail. In the piece, {0} counts from 0 and
// {1} from 1. It is the rules' last part, or else the value of their input `xs`.
struct ScalingCase {
    const char* work;
    int size;
    const char* head;
    const char* piece;
    const char* tail = "";
    const char* type = nullptr;  // Of `xs`.
};

constexpr ScalingCase kScalingCases[] = {
    {"Lines of comments", 20'000, "", "# Line {0}.\n"},
    {"Moves", 500, "", "move m{0} if n == 9 + {0}: n -= 2\n"},
    {"Defs", 900, "", "def f{0}(x) = x + {0}\nlose if f{0}(n) < 0\n"},
    {"Symmetries, each after a def", 300, "",
     "def f{0}(x) = x\nlose if f{0}(n) < 0\nsymmetry: n = n\n"},
    {"Constants", 3000, "let c0 = 0\n", "let c{1} = c{0} + 1\n"},
    {"Params", 900, "", "param p{0}: int = 1\n"},
    {"Locals of one move", 2000, "move long if n == 9:\n", "  let c{0} = n\n", "  n -= 2\n"},
    {"Statements of one move", 2000, "move long if n == 9:\n", "  n += 1\n  n -= 1\n",
     "  n -= 2\n"},
    {"`expect` lines", 1000, "", "expect n=3: win\n"},
    {"`expect` lines that fail", 1000, "", "expect n=3: loss\n"},
    {"Numbers of a list on one line", 100'000, "let xs = [", "7,", "]\n"},
    {"Pairs of a list", 10'000, "let xs = [\n", "({0}, 1),\n", "]\n"},
    {"Characters of a str", 1'000'000, "let s = '", "x", "'\n"},
    {"Data: plain numbers", 1'000'000, "coins\n", "{0}\n", "", "list"},
    {"Data: one column of a table", 200'000, "owner,xs\r\n", "\"Lee, A\",{0}\r\n", "", "list"},
    {"Data: rows", 100'000, "", "{0} {1}\n", "", "list[tuple[int, int]]"},
    {"Data: pairs in JSON", 100'000, "[", "[{0}, {1}],", "]", "list[tuple[int, int]]"},
    {"Data: words", 100'000, "", "w{0}\n", "", "list[str]"},
};

// The game is won in three moves, whatever is added. Data has to be read whole to meet `require`.
TimedRun run_at_size(const Workbench& bench, const ScalingCase& one, int size) {
    const std::string rules = bench.path("scaling.rules");
    const std::string data = bench.path("scaling.data");
    {
        std::ofstream out(rules);
        out << "state n: int = 3\nmove step if n > 0: n -= 1\n";
        if (one.type != nullptr) {
            out << fmt::format("param xs: {}\nrequire len(xs) == {}\nexpect xs=@{}: win\n",
                               one.type, size, data);
            out = std::ofstream(data);
        } else {
            out << "expect: win\n";
        }
        out << one.head;
        for (int i = 0; i < size; ++i) out << fmt::format(fmt::runtime(one.piece), i, i + 1);
        out << one.tail;
    }
    const bool fails = std::string_view(one.piece).ends_with("loss\n");
    const std::string script =
        fmt::format(R"("$0" test "$1" 2>/dev/null; test $? = {})", fails ? 1 : 0);
    TimedRun best{1e9, 0};
    for (int i = 0; i < kScalingRuns; ++i)
        best.keep_best(timed_run({"/bin/sh", "-c", script, WHOWINS_BINARY, rules}, "/dev/null",
                                 bench.path("found")));
    return best;
}

bool run_scaling_case(const Workbench& bench, const ScalingCase& one) {
    const TimedRun small = run_at_size(bench, one, one.size);
    const TimedRun large = run_at_size(bench, one, 10 * one.size);
    const bool met = large.seconds <= kMostGrowth * small.seconds &&
                     large.megabytes <= kMostGrowth * small.megabytes;
    fmt::print("| {} | {} | {:.0f} ms, {:.0f} MB | {:.0f} ms, {:.0f} MB | {:.1f}×{} |\n", one.work,
               one.size, 1000 * small.seconds, small.megabytes, 1000 * large.seconds,
               large.megabytes, large.seconds / small.seconds, met ? "" : ": MISSED");
    return met;
}

}  // namespace

bool run_scaling(const Workbench& bench, std::string_view only) {
    return print_table({"what grows", "size", "at that size", "at ten times", "as long"},
                       kScalingCases, only,
                       [&](const ScalingCase& one) { return run_scaling_case(bench, one); });
}

}  // namespace whowins::bench
