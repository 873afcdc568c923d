// Boards and values: beside the recorded times of the programs that were written for them, and on
// one thread against two.
#include "boards.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace whowins::bench {
namespace {

constexpr int kLongRuns = 3;

// The peers were timed on a machine where `baselines octal 6 100000` took this long.
constexpr double kYardstickSeconds = 0.875;

std::string repeated(const std::string& text, int times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

struct Duel {
    const char* work;
    std::string command;
    const char* key;
    const char* answer;
    const char* peer;
    double seconds;  // Of the peer, on one thread.
    double target;   // Times as fast.
    int threads = 1;
};

std::vector<Duel> value_duels() {
    const auto cgt = [](const char* work, std::string game, const char* temperature,
                        double seconds) {
        return Duel{
            work, "value " + std::move(game), "temperature", temperature, "cgt-tools", seconds, 20};
    };
    return {cgt("Value of Domineering 5×5", "domineering rows=5 cols=5", "-1", 3.29),
            cgt("Value of Domineering 2×17", "domineering rows=2 cols=17", "1", 9.16),
            cgt("Value of Domineering 4×7", "domineering rows=4 cols=7", "-1", 21.2),
            cgt("Value of Amazons 3×4", "amazons board=X...|....|...O", "37/8", 8.17),
            cgt("Value of Toads and Frogs, 6 a side on 17",
                "toads-and-frogs strip=TTTTTT.....FFFFFF", "0", 20.9),
            {"Value of misère Kayles, its closed quotient", "quotient octal:0.77", "order", "40",
             "a plain program", 3.8, 7.6}};
}

std::vector<Duel> board_duels() {
    const auto mcgs = [](const char* work, std::string game, const char* outcome, double seconds) {
        return Duel{work,    "solve " + std::move(game), "outcome", outcome, "MCGS",
                    seconds, seconds < 1 ? 2.0 : 5.0};
    };
    const std::string four = "solve connect-four ";
    const std::string kalah = "solve tests/games/boards/kalah.game seeds=3";
    return {mcgs("Domineering 6×6", "domineering rows=6 cols=6", "win", 4.9),
            mcgs("Domineering 2×24", "domineering rows=2 cols=24", "loss", 0.76),
            mcgs("Clobber 2×12", "clobber rows=2 cols=12", "loss", 10.4),
            mcgs("Clobber 1×40", "clobber rows=1 cols=40", "win", 4.53),
            mcgs("NoGo 1×20", "nogo board=" + repeated(".", 20) + "|", "win", 0.44),
            mcgs("NoGo 4×4", "nogo board=" + repeated("....|", 3) + "....", "loss", 7.65),
            {"Connect Four 7×5", four + "width=7 height=5", "outcome", "draw", "Pons", 4.44, 1},
            {"Connect Four 7×5", four + "width=7 height=5", "outcome", "draw", "Pons", 4.44, 2, 2},
            {"Connect Four 6×6", four + "width=6 height=6", "outcome", "loss", "Pons", 13.7, 2, 2},
            {"Kalah, 6 houses of 3", kalah, "score", "2", "MTD(f)", 1.1, 1.1},
            {"Kalah, 6 houses of 3", kalah, "score", "2", "MTD(f)", 1.1, 1.1, 2}};
}

bool run(const Workbench& bench, const Duel& duel) {
    TimedRun ours{1e9, 0};
    TimedRun yardstick{1e9, 0};
    for (int i = 0; i < kLongRuns; ++i) {
        yardstick.keep_best(
            timed_run({BASELINES_BINARY, "octal", "6", "100000"}, "/dev/null", bench.path("peer")));
        ours.keep_best(bench.ask(fmt::format("{} --threads {}", duel.command, duel.threads)));
        const nlohmann::json found = bench.answer().at(duel.key);
        if ((found.is_string() ? found.get<std::string>() : found.dump()) != duel.answer)
            throw std::runtime_error(
                fmt::format("{}: {} is the wrong answer", duel.work, found.dump()));
    }
    const double theirs = duel.seconds * yardstick.seconds / kYardstickSeconds;
    const bool met = theirs / ours.seconds >= duel.target;
    fmt::print("| {} | {}, {:.2f} s | {} | {:.3f} s | {:.3g}× | {:.0f} MB | {:g}×{} |\n", duel.work,
               duel.peer, theirs, duel.threads, ours.seconds, theirs / ours.seconds, ours.megabytes,
               duel.target, met ? "" : ": MISSED");
    return met;
}

struct LongSearch {
    const char* work;
    const char* command;
};

constexpr double kTargetOfTwoThreads = 1.8;
constexpr LongSearch kLongSearches[] = {
    {"Connect Four 7×5", "solve connect-four width=7 height=5"},
    {"Domineering 7×7", "solve domineering rows=7 cols=7"},
    {"Clobber 5×5", "solve clobber rows=5 cols=5"},
    {"Cram 5×7, its Grundy value", "solve cram rows=5 cols=7 --grundy"},
    {"Chomp 3×200, its Grundy value", "solve chomp rows=3 cols=200 --grundy"},
    {"Misère Kayles, n=61, by search", "solve misere-kayles n=61 --without quotients"},
    {"The value of Domineering 5×6", "value domineering rows=5 cols=6"},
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
    bool met = true;
    for (const std::vector<Duel>& duels : {board_duels(), value_duels()}) {
        met = print_table({"work", "peer", "threads", "whowins", "as fast", "memory", "target"},
                          duels, only, [&](const Duel& duel) { return run(bench, duel); }) &&
              met;
    }
    return met;
}

bool run_on_threads(const Workbench& bench, std::string_view only) {
    return print_table({"long search", "one thread", "two threads", "as fast", "target"},
                       kLongSearches, only,
                       [&](const LongSearch& search) { return run(bench, search); });
}

}  // namespace whowins::bench
