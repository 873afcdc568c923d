// A survey on one worker and on two.
#include "survey.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <span>

namespace whowins::bench {
namespace {

struct KnownPeriod {
    const char* game;
    int period;
    int preperiod;
};

// The published ones that a table of 10^5 values can prove.
constexpr KnownPeriod kOctalPeriods[] = {
    {"octal:0.77", 12, 71},     {"octal:0.07", 34, 53},      {"octal:0.137", 34, 52},
    {"octal:0.45", 20, 498},    {"octal:0.156", 349, 3479},  {"octal:0.356", 142, 7315},
    {"octal:0.644", 442, 3256}, {"octal:0.165", 1550, 5181}, {"octal:0.127", 4, 46578}};
constexpr KnownPeriod kSubtractionPeriods[] = {
    {"subtract:1,2", 3, 0}, {"subtract:1,3,4", 7, 0}, {"subtract:2,5,7", 22, 0}};

struct SurveyCase {
    const char* work;
    const char* family;
    size_t games;
    std::span<const KnownPeriod> periods;
    double target;  // How many times as fast two workers are; 0 for none.
};

constexpr SurveyCase kSurveyCases[] = {
    {"A survey of the 511 octal games 0.xxx, to 10^5", "octal:0.xxx", 511, kOctalPeriods, 1.8},
    {"A survey of the 32,767 subtraction sets within 15", "subtract:15", 32'767,
     kSubtractionPeriods, 0},
};

using SurveyRows = std::map<std::string, nlohmann::json>;

double time_survey(const Workbench& bench, const SurveyCase& one, int workers, SurveyRows& rows) {
    const std::string database = bench.path("survey.db");
    const std::string output = bench.path("rows");
    std::filesystem::remove(database);
    const TimedRun run = timed_run({WHOWINS_BINARY, "survey", one.family, "--db", database,
                                    "--bound=100000", fmt::format("--threads={}", workers)},
                                   "/dev/null", output);
    timed_run({WHOWINS_BINARY, "survey", "--db", database, "--export=jsonl"}, "/dev/null", output);
    std::ifstream lines(output);
    for (std::string line; std::getline(lines, line);) {
        const auto row = nlohmann::json::parse(line);
        rows[row.at("game").get<std::string>()] = row;
    }
    return run.seconds;
}

bool compare_workers(const Workbench& bench, const SurveyCase& one) {
    SurveyRows rows;
    SurveyRows rows_of_two;
    const double by_one = time_survey(bench, one, 1, rows);
    const double by_two = time_survey(bench, one, 2, rows_of_two);
    if (rows.size() != one.games || rows != rows_of_two)
        throw std::runtime_error(fmt::format("{}: rows are missing, or differ", one.work));
    for (const auto& [game, period, preperiod] : one.periods) {
        const nlohmann::json& row = rows.at(game);
        if (row["status"] != "proved" || row["period"] != period || row["preperiod"] != preperiod)
            throw std::runtime_error(fmt::format("{}: the period is wrong", game));
    }
    const bool met = by_one / by_two >= one.target;
    fmt::print("| {} | {:.1f} s | {:.1f} s | {:.2f}× | {}{} |\n", one.work, by_one, by_two,
               by_one / by_two, one.target > 0 ? fmt::format("{:g}×", one.target) : "",
               met ? "" : ": MISSED");
    return met;
}

}  // namespace

bool run_survey(const Workbench& bench, std::string_view only) {
    return print_table({"work", "one worker", "two", "as fast", "target"}, kSurveyCases, only,
                       [&](const SurveyCase& one) { return compare_workers(bench, one); });
}

}  // namespace whowins::bench
