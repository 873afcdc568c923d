// Times whowins beside baselines.cpp and its peers, as whole processes taking turns, and prints the
// tables of docs/benchmarks.md. The status is 1 if answers differ or a target is missed.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "boards.hpp"
#include "emitted.hpp"
#include "heaps.hpp"
#include "laws.hpp"
#include "playground.hpp"
#include "scaling.hpp"
#include "stress.hpp"
#include "survey.hpp"

namespace whowins::bench {
namespace {

struct Race {
    const char* work;
    const char* command;
    const char* rival;
    const char* rival_command;
    double target;  // Times as fast.
    int megabytes;
};

constexpr Race kRaces[] = {
    {"Can I Win, top=20, every total to 300", "table can-i-win top=20 total=0..300", "array memo",
     "can-i-win array 20 0 300", 20, 200},
    {"The same, as a running total",
     "table tests/games/contest/running-total.game top=20 goal=0..300", "array memo",
     "can-i-win array 20 0 300", 20, 200},
    {"Can I Win, top=30, total=400", "solve can-i-win top=30 total=400", "bit-parallel",
     "can-i-win bits 30 400 400", 1, 300},
    {"Can I Win, top=32, total=400", "solve can-i-win top=32 total=400", "bit-parallel",
     "can-i-win bits 32 400 400", 2, 700},
    {"Divisor Game, table to 10^5", "table divisor n=1..100000", "DP", "divisor 100000", 20, 100},
    {"Subtract a square, n=10^7", "solve subtract-a-square n=10000000", "sieve",
     "square-sieve 10000000", 1, 100},
    {"Valued coins, 10^7 coins from a file", "solve valued-coins coins=@10000000", "rolling DP",
     "valued-coins", 1, 200},
    {"Coins from either end, 30,000 coins", "solve tests/games/contest/deque.game a=@30000",
     "interval DP", "either-end", 1, 100},
    {"The same, with the end as an index", "solve tests/games/contest/removal-game.game xs=@30000",
     "interval DP", "either-end", 1, 100},
    {"Octal .6, values to 10^5", "solve octal:0.6 n=100000 --grundy", "plain mex", "octal 6 100000",
     10, 100},
    {"The same, as the catalog's Officers", "solve officers n=100000 --grundy", "plain mex",
     "octal 6 100000", 10, 100},
    {"Table: scores on a 5000×5000 grid", "solve tests/games/tables/grid-walk.game grid=@grid5000",
     "rolling DP", "grid-walk", 1, 200},
    {"Table: a graph of 2,000,000 edges",
     "solve tests/games/tables/edge-walk.game edges=@edges1000000", "retrograde analysis",
     "edge-walk", 2, 300},
    {"Table: scores over the subsets of 24", "solve tests/games/tables/timed-picks.game xs=@24",
     "mask DP", "timed-picks", 2, 200},
    {"Table: Stone Game II, 2,000 piles",
     "solve tests/games/contest/stone-game-ii.game piles=@2000", "cubic DP", "growing-takes", 10,
     200},
    {"Table: three counters of 500",
     "solve tests/games/tables/three-counters.game a=500 b=500 c=500 --without laws", "DP",
     "three-counters 500", 4, 200},
};

// Run with an empty cache each time.
struct Wait {
    const char* work;
    const char* command;
    double target_seconds;
    bool compiles;
};

constexpr Wait kWaits[] = {
    {"Can I Win, top=10, total=11", "solve can-i-win top=10 total=11", 0.05, false},
    {"Divisor Game, n=1000", "solve divisor n=1000", 0.05, false},
    {"Kayles, n=100", "solve kayles n=100 --grundy", 0.05, false},
    {"Tic-tac-toe", "solve tic-tac-toe", 0.05, false},
    {"Compiling Can I Win", "solve can-i-win top=4 total=6 --eager --method memo", 1.5, true},
    {"Compiling the Divisor Game", "solve divisor n=9 --eager", 1.5, true},
    {"Compiling Coins in a Line", "solve coins n=9 --eager --grundy --without heaps", 1.5, true},
    {"Compiling valued coins", "solve valued-coins coins=1,2,4 --eager", 1.5, true},
};

// A baseline may print only the last rows of a table.
void check_answers(const Workbench& bench, const char* work) {
    const std::vector<std::string> expected = words_of(std::ifstream(bench.path("expected")));
    const std::vector<std::string> found = bench.values();
    if (expected.empty() || found.size() < expected.size() ||
        !std::equal(expected.rbegin(), expected.rend(), found.rbegin())) {
        throw std::runtime_error(fmt::format("{}: the answers differ", work));
    }
}

bool run(const Workbench& bench, const Race& race) {
    std::vector<std::string> rival = words_of(std::istringstream(race.rival_command));
    rival.insert(rival.begin(), BASELINES_BINARY);
    const std::string command = race.command;
    const size_t count = command.find('@') + 1;
    const std::string input = count > 0 ? bench.data(command.substr(count)) : "/dev/null";
    bench.ask(command);  // Fills the cache.
    TimedRun ours{1e9, 0};
    double theirs = 1e9;
    double alone = 1e9;
    for (int i = 0; i < kRuns; ++i) {
        theirs = std::min(theirs, timed_run(rival, input, bench.path("expected")).seconds);
        alone = std::min(alone, bench.ask(command + " --threads 1").seconds);
        check_answers(bench, race.work);
        ours.keep_best(bench.ask(command));
        check_answers(bench, race.work);
    }
    const bool met = theirs / ours.seconds >= race.target && ours.megabytes <= race.megabytes;
    fmt::print(
        "| {} | {}, {:.3f} s | {:.3f} s | {:.1f}× | {:.1f}× | {:.0f} MB | {:g}×, {} MB{} |\n",
        race.work, race.rival, theirs, ours.seconds, theirs / ours.seconds, theirs / alone,
        ours.megabytes, race.target, race.megabytes, met ? "" : ": MISSED");
    return met;
}

bool run(const Workbench& bench, const Wait& wait) {
    double seconds = 1e9;
    for (int i = 0; i < kRuns; ++i) {
        std::filesystem::remove_all(bench.path("cache"));
        seconds = std::min(seconds, bench.ask(wait.command).seconds);
        if (bench.answer()["native"] != wait.compiles) {
            throw std::runtime_error(fmt::format("{}: native code was {}", wait.work,
                                                 wait.compiles ? "not used" : "used"));
        }
    }
    const bool met = seconds <= wait.target_seconds;
    fmt::print("| {} | {:.0f} ms | {:.0f} ms{} |\n", wait.work, 1000 * seconds,
               1000 * wait.target_seconds, met ? "" : ": MISSED");
    return met;
}

bool run_all(std::string_view only) {
    const Workbench bench;
    const auto run_row = [&](const auto& row) { return run(bench, row); };
    bool met =
        print_table({"work", "by hand", "whowins", "as fast", "on one thread", "memory", "target"},
                    kRaces, only, run_row);
    met = run_beside_peers(bench, only) && met;
    for (const auto run_more : {run_on_threads, run_heaps, run_laws, run_emitted,
                                run_stress_overhead, run_survey, run_playground, run_scaling})
        met = run_more(bench, only) && met;
    return print_table({"work, with an empty cache", "time", "target"}, kWaits, only, run_row) &&
           met;
}

}  // namespace
}  // namespace whowins::bench

int main(int argc, char** argv) {
    try {
        return whowins::bench::run_all(argc > 1 ? argv[1] : "") ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bench: %s\n", error.what());
        return 1;
    }
}
