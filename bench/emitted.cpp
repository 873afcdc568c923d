// The C++ that `emit` writes for the seed games beside baselines.cpp, and how long `emit` takes.
#include "emitted.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sstream>
#include <stdexcept>

namespace whowins::bench {
namespace {

constexpr double kMostTimesAsLong = 1.5;
constexpr double kMostSeconds = 10;

constexpr const char* kCoinsByHand = R"(#include <cstdio>
int main() {
    long long n = 0;
    if (std::scanf("%lld", &n) != 1) return 1;
    bool wins = false, before = true;
    for (long long i = 1; i <= n; ++i) {
        const bool now = !wins || !before;
        before = wins;
        wins = now;
    }
    std::puts(wins ? "win" : "loss");
}
)";

struct Contest {
    const char* work;
    const char* command;  // After "emit".
    const char* input;    // The length of the data, if there is any.
    const char* data;     // Its kind, or null.
    const char* rival;
    const char* rival_command;  // Of baselines.cpp; or null, for kCoinsByHand.
};

constexpr Contest kContests[] = {
    {"Emitted Can I Win, top=24 total=300", "can-i-win", "24 300", nullptr, "array memo",
     "can-i-win array 24 300 300"},
    {"Emitted Can I Win, top=24 total=200", "can-i-win", "24 200", nullptr, "array memo",
     "can-i-win array 24 200 200"},
    {"Emitted Divisor Game, n=50,000", "divisor", "50000", nullptr, "DP", "divisor 50000"},
    {"Emitted Divisor Game with no law, n=50,000", "divisor --without laws", "50000", nullptr, "DP",
     "divisor 50000"},
    {"Emitted Coins in a Line, n=10^8", "coins", "100000000", nullptr, "rolling DP", nullptr},
    {"Emitted Coins in a Line with no law, n=10^8", "coins --without laws", "100000000", nullptr,
     "rolling DP", nullptr},
    {"Emitted valued coins, 10^7 coins", "valued-coins", "10000000", "10000000", "rolling DP",
     "valued-coins"},
    {"Emitted table: scores on a 5000×5000 grid", "tests/games/tables/grid-walk.game", "5000",
     "grid5000", "rolling DP", "grid-walk"},
    {"Emitted table: a graph of 2,000,000 edges", "tests/games/tables/edge-walk.game", "2000000",
     "edges1000000", "retrograde analysis", "edge-walk"},
    {"Emitted table: scores over the subsets of 24", "tests/games/tables/timed-picks.game", "24",
     "24", "mask DP", "timed-picks"},
    {"Emitted table: Stone Game II, 2,000 piles", "tests/games/contest/stone-game-ii.game", "2000",
     "2000", "cubic DP", "growing-takes"},
    {"Emitted table: three counters of 500",
     "tests/games/tables/three-counters.game --without laws", "500 500 500", nullptr, "DP",
     "three-counters 500"},
};

struct Emission {
    const char* work;
    const char* command;
};

constexpr Emission kEmissions[] = {
    {"Emitting Coins in a Line, by its law", "emit coins"},
    {"Emitting Can I Win", "emit can-i-win"},
    {"Emitting Chomp, which has no law", "emit chomp"},
    {"Emitting Officers, which has no known period", "emit officers"},
};

std::vector<std::string> words_in(const std::string& path) { return words_of(std::ifstream(path)); }

// As a judge would compile it.
std::string compiled(const Workbench& bench, const std::string& name) {
    timed_run({"/usr/bin/env", "g++", "-std=c++17", "-O2", bench.path(name + ".cpp"), "-o",
               bench.path(name)},
              "/dev/null", bench.path("compiled"));
    return bench.path(name);
}

std::string emitted(const Workbench& bench, const Contest& contest) {
    std::vector<std::string> command = words_of(std::istringstream(contest.command));
    if (command[0].ends_with(".game")) command[0].insert(0, WHOWINS_ROOT "/");
    command.insert(command.begin(), {WHOWINS_BINARY, "emit"});
    timed_run(command, "/dev/null", bench.path("emitted.cpp"));
    return compiled(bench, "emitted");
}

std::vector<std::string> rival_of(const Workbench& bench, const Contest& contest) {
    if (contest.rival_command == nullptr) {
        std::ofstream(bench.path("by_hand.cpp")) << kCoinsByHand;
        return {compiled(bench, "by_hand")};
    }
    std::vector<std::string> command = words_of(std::istringstream(contest.rival_command));
    command.insert(command.begin(), BASELINES_BINARY);
    return command;
}

bool run(const Workbench& bench, const Contest& contest) {
    const std::string program = emitted(bench, contest);
    const std::string rival_input =
        contest.data == nullptr ? bench.path("input") : bench.data(contest.data);
    {
        std::ofstream input(bench.path("input"));
        input << contest.input << '\n';
        if (contest.data != nullptr) input << std::ifstream(rival_input).rdbuf();
    }
    const std::vector<std::string> rival = rival_of(bench, contest);
    double ours = 1e9;
    double theirs = 1e9;
    for (int i = 0; i < kRuns; ++i) {
        theirs = std::min(theirs, timed_run(rival, rival_input, bench.path("expected")).seconds);
        ours =
            std::min(ours, timed_run({program}, bench.path("input"), bench.path("found")).seconds);
        if (words_in(bench.path("found")) != words_in(bench.path("expected")))
            throw std::runtime_error(fmt::format("{}: the answers differ", contest.work));
    }
    const bool met = ours <= kMostTimesAsLong * theirs;
    fmt::print("| {} | {}, {:.3f} s | {:.3f} s | {:.2f}× | {:g}×{} |\n", contest.work,
               contest.rival, theirs, ours, ours / theirs, kMostTimesAsLong, met ? "" : ": MISSED");
    return met;
}

bool run(const Workbench& bench, const Emission& emission) {
    const double seconds = bench.ask(emission.command).seconds;
    const bool met = seconds <= kMostSeconds;
    fmt::print("| {} | {:.2f} s | {:g} s{} |\n", emission.work, seconds, kMostSeconds,
               met ? "" : ": MISSED");
    return met;
}

}  // namespace

bool run_emitted(const Workbench& bench, std::string_view only) {
    const auto run_one = [&](const auto& row) { return run(bench, row); };
    const bool are_quick =
        print_table({"work", "by hand", "emitted", "as long", "at most"}, kContests, only, run_one);
    return print_table({"work", "time", "at most"}, kEmissions, only, run_one) && are_quick;
}

}  // namespace whowins::bench
