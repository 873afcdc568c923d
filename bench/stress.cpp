// What `stress` adds to each run of a program: its time for many runs, solving included, less that
// of as many bare runs of the same program.
#include "stress.hpp"

#include <fmt/format.h>

#include <array>
#include <fstream>
#include <limits>
#include <sstream>

namespace whowins::bench {
namespace {

constexpr int kInputs = 1000;
constexpr double kTargetMilliseconds = 2;

struct Row {
    const char* work;
    const char* words;
    const char* program;  // In awk.
    const char* sample;   // An input of about the usual size.
};

constexpr std::array<Row, 3> kRows = {{
    {"Stress: Coins in a Line", "coins n=0..999", R"({ print ($1 % 3 ? "First" : "Second") })",
     "500\n"},
    {"Stress: Divisor Game", "divisor n=1..1000", R"({ print ($1 % 2 ? "Bob" : "Alice") })",
     "500\n"},
    {"Stress: valued coins", "valued-coins",
     "NR == 2 { for (i = NF; i; i--) { one = $i - a; two = $i + $(i + 1) - b; b = a;"
     " a = i < NF && two > one ? two : one } } END { print a + 0 }",
     "5\n3 -1 4 1 -5\n"},
}};

bool run_row(const Workbench& bench, const Row& row) {
    const std::vector<std::string> program = {"/usr/bin/awk", row.program};
    std::vector<std::string> command =
        words_of(std::istringstream(fmt::format("stress {} --count {} --", row.words, kInputs)));
    command.insert(command.begin(), WHOWINS_BINARY);
    command.insert(command.end(), program.begin(), program.end());
    std::ofstream(bench.path("sample")) << row.sample;

    double bare = std::numeric_limits<double>::infinity();
    double stressed = bare;
    for (int run = 0; run < kRuns; ++run) {
        double sum = 0;
        for (int input = 0; input < kInputs; ++input)
            sum += timed_run(program, bench.path("sample"), bench.path("said")).seconds;
        bare = std::min(bare, sum);
        stressed = std::min(stressed, timed_run(command, "/dev/null", bench.path("said")).seconds);
    }
    const std::vector<std::string> said = words_of(std::ifstream(bench.path("said")));
    if (std::count(said.begin(), said.end(), "1,000") == 0)
        throw std::runtime_error(fmt::format("{} did not make all its runs", row.work));

    const double added = (stressed - bare) * 1000 / kInputs;
    const bool met = added < kTargetMilliseconds;
    fmt::print("| {} | {:.2f} ms | {:.2f} ms | {:+.2f} ms | under {:g} ms{} |\n", row.work,
               bare * 1000 / kInputs, stressed * 1000 / kInputs, added, kTargetMilliseconds,
               met ? "" : ", missed");
    return met;
}

}  // namespace

bool run_stress_overhead(const Workbench& bench, std::string_view only) {
    return print_table({"work", "a bare run", "a run in `stress`", "added", "target"}, kRows, only,
                       [&](const Row& row) { return run_row(bench, row); });
}

}  // namespace whowins::bench
