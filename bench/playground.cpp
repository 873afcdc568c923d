// How long a person waits for the playground. web/bench/speed.ts takes the times in a browser, and
// checks the answers.
#include "playground.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>

namespace whowins::bench {
namespace {

struct PageCase {
    const char* work;
    const char* key;  // Of the JSON that speed.ts prints.
    double target;    // In seconds.
};

constexpr PageCase kPageCases[] = {
    {"Playground: from a key to the answer and the picture, coins", "coins", 0.2},
    {"Playground: the same, divisor", "divisor", 0.2},
    {"Playground: the same, kayles", "kayles", 0.2},
    {"Playground: the same, can-i-win", "can-i-win", 0.2},
    {"Playground: the same, valued-coins", "valued-coins", 0.2},
    {"Playground: the same for coins, beside a long solve", "beside", 0.2},
    {"Playground: a 500 by 500 map of Wythoff's game", "map", 1},
    {"Playground: twenty clients at once, to the last answer", "clients", 1},
};

nlohmann::json time_page(const Workbench& bench) {
    const std::string build = std::filesystem::path(WHOWINS_BINARY).parent_path();
    const std::string output = bench.path("playground.json");
    timed_run({"/usr/bin/env", "WHOWINS_BUILD=" + build, WHOWINS_ROOT "/scripts/run-web",
               "bench/speed.ts"},
              "/dev/null", output);
    return nlohmann::json::parse(std::ifstream(output));
}

}  // namespace

bool run_playground(const Workbench& bench, std::string_view only) {
    nlohmann::json times;
    return print_table({"work", "whowins", "target"}, kPageCases, only, [&](const PageCase& one) {
        if (times.is_null()) times = time_page(bench);
        const double seconds = times.at(one.key);
        const bool met = seconds <= one.target;
        fmt::print("| {} | {:.2f} s | {:g} s{} |\n", one.work, seconds, one.target,
                   met ? "" : ": MISSED");
        return met;
    });
}

}  // namespace whowins::bench
