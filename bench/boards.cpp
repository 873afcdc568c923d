// Board games: beside the solvers that were written for them, and on one thread against all.
#include "boards.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <optional>

namespace whowins::bench {
namespace {

constexpr int kLongRuns = 3;

struct PeerRun {
    double seconds = 0;  // Of its search alone.
    std::string answer;
};

std::string rows_of(int count, const std::string& even, const std::string& odd) {
    std::string board = even;
    for (int row = 1; row < count; ++row) board += "|" + (row % 2 == 0 ? even : odd);
    return board;
}

std::string empty_board(int rows, int columns) {
    return rows_of(rows, std::string(columns, '.'), std::string(columns, '.'));
}

// MCGS reports the time of its search.
PeerRun run_mcgs(const Workbench& bench, const std::string& program, const std::string& question) {
    timed_run({program, "--no-use-db", question}, "/dev/null", bench.path("peer"));
    const std::vector<std::string> words = words_of(std::ifstream(bench.path("peer")));
    const auto after = [&](const char* label) {
        return words.at(std::find(words.begin(), words.end(), label) - words.begin() + 1);
    };
    const std::string got = after("Got:");
    return {std::stod(after("(ms):")) / 1000, got == "Win" ? "win" : got == "Loss" ? "loss" : got};
}

// Pons's solver reads a position from each line, and reports no time. So what it takes to start and
// read nothing is subtracted.
PeerRun run_pons(const Workbench& bench, const std::string& program, const std::string& question) {
    std::ofstream(bench.path("position")) << question << '\n';
    const double start = timed_run({program, "-w"}, "/dev/null", bench.path("peer")).seconds;
    const double all =
        timed_run({program, "-w"}, bench.path("position"), bench.path("peer")).seconds;
    const int score = std::stoi(words_of(std::ifstream(bench.path("peer"))).at(0));
    return {all - start, score > 0 ? "win" : score < 0 ? "loss" : "draw"};
}

struct Duel {
    const char* work;
    const char* command;
    const char* answer;
    const char* peer;
    const char* variable;  // It holds the peer's path.
    PeerRun (*run)(const Workbench&, const std::string&, const std::string&);
    std::string question;
    double target;  // Times as fast.
};

std::vector<Duel> duels() {
    const auto mcgs = [](const char* work, const char* command, const char* answer,
                         std::string question) {
        return Duel{work, command, answer, "MCGS", "WHOWINS_MCGS", run_mcgs, std::move(question),
                    10};
    };
    return {
        mcgs("Domineering 6×6", "solve domineering rows=6 cols=6", "win",
             "[domineering] " + empty_board(6, 6) + " {B}"),
        mcgs("Domineering 5×7", "solve domineering rows=5 cols=7", "loss",
             "[domineering] " + empty_board(5, 7) + " {B}"),
        mcgs("Clobber 4×5", "solve clobber rows=4 cols=5", "win",
             "[clobber] " + rows_of(4, "XOXOX", "OXOXO") + " {B}"),
        mcgs("Cram 3×9, its Grundy value", "solve cram rows=3 cols=9 --grundy", "1",
             "[impartial domineering] " + empty_board(3, 9) + " {N}"),
        mcgs("Kayles, n=2000, its Grundy value", "solve kayles n=2000 --grundy", "1",
             "[kayles] 2000 {N}"),
        {"Connect Four 6×5", "solve connect-four width=6 height=5", "draw", "Pons",
         "WHOWINS_PONS_6X5", run_pons, "", 0.1},
        {"Connect Four 7×5", "solve connect-four width=7 height=5", "draw", "Pons",
         "WHOWINS_PONS_7X5", run_pons, "", 0.1},
    };
}

bool run(const Workbench& bench, const Duel& duel) {
    const char* program = std::getenv(duel.variable);
    const auto check = [&](const std::string& answer) {
        if (answer != duel.answer)
            throw std::runtime_error(fmt::format("{}: {} is the wrong answer", duel.work, answer));
    };
    TimedRun ours{1e9, 0};
    double alone = 1e9;
    double theirs = 1e9;
    for (int i = 0; i < kLongRuns; ++i) {
        if (program != nullptr) {
            const PeerRun peer = duel.run(bench, program, duel.question);
            check(peer.answer);
            theirs = std::min(theirs, peer.seconds);
        }
        alone = std::min(alone, bench.ask(duel.command + std::string(" --threads 1")).seconds);
        check(bench.values().at(0));
        ours.keep_best(bench.ask(duel.command));
        check(bench.values().at(0));
    }
    if (program == nullptr) {
        fmt::print("| {} | not run: set {} | {:.3f} s | | | {:.0f} MB | {:g}× |\n", duel.work,
                   duel.variable, ours.seconds, ours.megabytes, duel.target);
        return true;
    }
    const bool met = theirs / ours.seconds >= duel.target;
    fmt::print("| {} | {}, {:.2f} s | {:.3f} s | {:.3g}× | {:.3g}× | {:.0f} MB | {:g}×{} |\n",
               duel.work, duel.peer, theirs, ours.seconds, theirs / ours.seconds, theirs / alone,
               ours.megabytes, duel.target, met ? "" : ": MISSED");
    return met;
}

struct LongSearch {
    const char* work;
    const char* command;
};

constexpr double kTargetOfTwoThreads = 1.6;
constexpr LongSearch kLongSearches[] = {
    {"Connect Four 7×5", "solve connect-four width=7 height=5"},
    {"Domineering 7×7", "solve domineering rows=7 cols=7"},
    {"Clobber 5×5", "solve clobber rows=5 cols=5"},
    {"Cram 5×7, its Grundy value", "solve cram rows=5 cols=7 --grundy"},
    {"Chomp 3×200, its Grundy value", "solve chomp rows=3 cols=200 --grundy"},
    {"Misère Kayles, n=61", "solve misere-kayles n=61"},
};

bool run(const Workbench& bench, const LongSearch& search) {
    double one = 1e9;
    double two = 1e9;
    for (int i = 0; i < kLongRuns; ++i) {
        one = std::min(one, bench.ask(search.command + std::string(" --threads 1")).seconds);
        const nlohmann::json alone = bench.answer();
        two = std::min(two, bench.ask(search.command + std::string(" --threads 2")).seconds);
        if (bench.answer() != alone)
            throw std::runtime_error(fmt::format("{}: the answers differ", search.work));
    }
    const bool met = one / two >= kTargetOfTwoThreads;
    fmt::print("| {} | {:.2f} s | {:.2f} s | {:.2f}× | {:g}×{} |\n", search.work, one, two,
               one / two, kTargetOfTwoThreads, met ? "" : ": MISSED");
    return met;
}

}  // namespace

bool run_beside_peers(const Workbench& bench, std::string_view only) {
    return print_table({"work", "peer", "whowins", "as fast", "on one thread", "memory", "target"},
                       duels(), only, [&](const Duel& duel) { return run(bench, duel); });
}

bool run_on_threads(const Workbench& bench, std::string_view only) {
    return print_table({"long search", "one thread", "two threads", "as fast", "target"},
                       kLongSearches, only,
                       [&](const LongSearch& search) { return run(bench, search); });
}

}  // namespace whowins::bench
