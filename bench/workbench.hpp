#pragma once

#include <istream>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "timed_run.hpp"

namespace whowins::bench {

inline constexpr int kRuns = 5;

std::vector<std::string> words_of(std::istream&& text);

// A temporary folder, with a cache of its own and the files that the benchmarks read.
class Workbench {
public:
    Workbench();
    Workbench(const Workbench&) = delete;
    Workbench& operator=(const Workbench&) = delete;
    ~Workbench();

    std::string path(const std::string& name) const { return folder_ + "/" + name; }
    // A file of this many seeded random coins.
    std::string coins(int count) const;
    // "N" is that many coins, "gridN" a grid of signs with that side, and "edgesN" a graph with two
    // short edges from each of that many vertices.
    std::string data(const std::string& kind) const;

    // Runs whowins. In the command, "@KIND" stands for that file of data, and a word that ends in
    // ".game" for that file of the project.
    TimedRun ask(const std::string& text) const;
    // Of the latest run, which was of `solve`.
    nlohmann::json answer() const;
    // Of the latest run, for `solve` or for each row of a table: the Grundy value, or else the
    // score, or else the outcome.
    std::vector<std::string> values() const;

private:
    std::string folder_;
};

// Prints a table with the rows whose `work` holds the text. `run` prints one, and says whether it
// met its target.
template <class Rows, class Run>
bool print_table(std::initializer_list<const char*> columns, const Rows& rows,
                 std::string_view only, const Run& run) {
    std::string header = "|";
    std::string rule = "|";
    for (const char* column : columns) {
        header += std::string(" ") + column + " |";
        rule += " --- |";
    }
    header += "\n" + rule + "\n";
    bool met = true;
    for (const auto& row : rows) {
        if (std::string_view(row.work).find(only) == std::string_view::npos) continue;
        std::fputs(std::exchange(header, "").c_str(), stdout);
        met = run(row) && met;
        std::fflush(stdout);
    }
    if (header.empty()) std::puts("");
    return met;
}

}  // namespace whowins::bench
