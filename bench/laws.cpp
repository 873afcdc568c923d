// How long it takes to prove a law, and to answer by one.
#include "laws.hpp"

#include <fmt/format.h>

namespace whowins::bench {
namespace {

constexpr int kLawRuns = 3;

struct LawCase {
    const char* work;
    const char* command;
    const char* key;    // Of the JSON that it prints,
    const char* value;  // and what that has to be.
    double target;      // In seconds.
};

constexpr LawCase kLawCases[] = {
    {"The law of the Divisor Game", "law divisor", "status", "proved", 2},
    {"The law of Coins in a Line", "law coins", "status", "proved", 2},
    {"The law of steps of 1, 2 or k", "law tests/games/laws/one-two-k.game", "status", "proved",
     30},
    {"The law of Euclid's game", "law tests/games/laws/euclid.game", "status", "proved", 30},
    {"The law of Nim", "law nim", "status", "proved", 30},
    {"The Divisor Game by its law, n=10^18", "solve divisor n=10**18", "outcome", "win", 1},
    {"Nim by its law, 200,000 heaps of up to 10^9",
     "solve nim heaps=[(i*i*i%10**9)for(i)in(1..100000)]*2", "outcome", "loss", 2},
};

bool run(const Workbench& bench, const LawCase& one) {
    TimedRun best{1e9, 0};
    for (int i = 0; i < kLawRuns; ++i) {
        best.keep_best(bench.ask(one.command));
        if (bench.answer().at(one.key) != one.value)
            throw std::runtime_error(fmt::format("{}: the answer is wrong", one.work));
    }
    const bool met = best.seconds <= one.target;
    fmt::print("| {} | {:.2f} s | {:g} s{} |\n", one.work, best.seconds, one.target,
               met ? "" : ": MISSED");
    return met;
}

}  // namespace

bool run_laws(const Workbench& bench, std::string_view only) {
    return print_table({"work", "whowins", "target"}, kLawCases, only,
                       [&](const LawCase& one) { return run(bench, one); });
}

}  // namespace whowins::bench
