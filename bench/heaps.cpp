// Heap games: proofs of periods, many heaps, and how the time of a table grows.
#include "heaps.hpp"

#include <fmt/format.h>

#include <fstream>
#include <random>

namespace whowins::bench {
namespace {

struct Growth {
    const char* work;
    const char* game;
};

// With periods switched off, so that each value is worked out.
constexpr Growth kGrowths[] = {
    {"Values of octal .6", "octal:0.6"},
    {"Values of Grundy's game", "tests/games/contest/grundys-game.game"},
    {"Values of octal .16", "octal:0.16"},
    {"Values of subtract:2,5,7", "subtract:2,5,7"},
    {"Values of Nim", "nim"},
};

bool run(const Workbench& bench, const Growth& growth) {
    std::string row = fmt::format("| {} |", growth.work);
    TimedRun best;
    for (const int power : {5, 6, 7}) {
        const std::string command =
            fmt::format("solve {} {}=10**{} --grundy --without periods,laws", growth.game,
                        std::string_view(growth.game) == "nim" ? "heaps" : "n", power);
        best = {1e9, 0};
        for (int i = 0; i < (power < 7 ? kRuns : 1); ++i) best.keep_best(bench.ask(command));
        row += fmt::format(" {:.3f} s |", best.seconds);
    }
    fmt::print("{} {:.0f} MB |\n", row, best.megabytes);
    return true;
}

struct Question {
    const char* work;
    std::string command;
    nlohmann::json answer;  // Some of its fields.
    double target_seconds;  // 0 for none.
};

std::vector<Question> questions(const Workbench& bench) {
    constexpr int kHeaps = 200'000;
    std::mt19937 random(1);
    std::ofstream file(bench.path("heaps"));
    // Taking 1, 3 or 4 gives these values, with period 7.
    constexpr std::array kValues = {0, 1, 0, 1, 2, 3, 2};
    int sum = 0;
    for (int i = 0; i < kHeaps; ++i) {
        const auto heap = random() % 1'000'000'000;
        file << heap << '\n';
        sum ^= kValues.at(heap % 7);
    }
    return {{"Octal .16: its period, proved",
             "law octal:0.16 --grundy",
             {{"status", "proved"}, {"period", 149459}, {"preperiod", 105351}},
             5},
            {"Kayles, n=10^18", "solve kayles n=10**18 --grundy", {{"grundy", 1}}, 0},
            {"200,000 heaps below 10^9, taking 1, 3 or 4",
             "solve tests/games/contest/s-nim.game allowed=1,3,4 --grundy heaps=@" +
                 bench.path("heaps"),
             {{"grundy", sum}},
             0}};
}

bool run(const Workbench& bench, const Question& question) {
    TimedRun best{1e9, 0};
    for (int i = 0; i < kRuns; ++i) best.keep_best(bench.ask(question.command));
    const nlohmann::json answer = bench.answer();
    for (const auto& [key, value] : question.answer.items()) {
        if (answer.at(key) != value)
            throw std::runtime_error(fmt::format("{}: the {} is wrong", question.work, key));
    }
    const bool has_target = question.target_seconds > 0;
    const bool met = !has_target || best.seconds <= question.target_seconds;
    fmt::print("| {} | {:.3f} s | {:.0f} MB | {}{} |\n", question.work, best.seconds,
               best.megabytes, has_target ? fmt::format("{:g} s", question.target_seconds) : "",
               met ? "" : ": MISSED");
    return met;
}

}  // namespace

bool run_heaps(const Workbench& bench, std::string_view only) {
    const auto run_row = [&](const auto& row) { return run(bench, row); };
    const bool met =
        print_table({"work", "time", "memory", "target"}, questions(bench), only, run_row);
    return print_table({"work", "to 10^5", "to 10^6", "to 10^7", "memory"}, kGrowths, only,
                       run_row) &&
           met;
}

}  // namespace whowins::bench
