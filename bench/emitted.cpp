// The C++ that `emit` writes for the seed games beside baselines.cpp, and how long `emit` takes.
#include "emitted.hpp"

#include <fmt/core.h>

#include <fstream>
#include <sstream>
#include <stdexcept>

namespace whowins::bench {
namespace {

constexpr double kMostTimesAsLong = 2;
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
    const char* input;    // Or null, for `coins` coins.
    int coins;
    const char* rival;
    const char* rival_command;  // Of baselines.cpp; or null, for kCoinsByHand.
};

constexpr Contest kContests[] = {
    {"Emitted Can I Win, top=24 total=300", "can-i-win", "24 300", 0, "array memo",
     "can-i-win array 24 300 300"},
    {"Emitted Can I Win, top=24 total=200", "can-i-win", "24 200", 0, "array memo",
     "can-i-win array 24 200 200"},
    {"Emitted Divisor Game, n=50,000", "divisor", "50000", 0, "DP", "divisor 50000"},
    {"Emitted Divisor Game with no law, n=50,000", "divisor --without laws", "50000", 0, "DP",
     "divisor 50000"},
    {"Emitted Coins in a Line, n=10^8", "coins", "100000000", 0, "rolling DP", nullptr},
    {"Emitted Coins in a Line with no law, n=10^8", "coins --without laws", "100000000", 0,
     "rolling DP", nullptr},
    {"Emitted valued coins, 10^7 coins", "valued-coins", nullptr, 10'000'000, "rolling DP",
     "valued-coins"},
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
        contest.input != nullptr ? bench.path("input") : bench.coins(contest.coins);
    {
        std::ofstream input(bench.path("input"));
        if (contest.input != nullptr) input << contest.input << '\n';
        if (contest.input == nullptr)
            input << contest.coins << '\n' << std::ifstream(rival_input).rdbuf();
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
