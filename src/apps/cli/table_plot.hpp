#pragma once

#include "apps/cli/request.hpp"
#include "apps/plot/chart.hpp"

namespace whowins::apps::cli {

std::string title_of(const Request& request, const std::string& game);

// The file of --plot.
class PlotFile {
public:
    // Throws InputError if it cannot be written.
    explicit PlotFile(const Request& request);

    void write(const plot::Scene& scene) const;

private:
    std::string path_;
    bool is_png_;
};

// The picture of `table --plot`.
class TablePlot {
public:
    // Throws InputError if the table cannot be drawn, or the file cannot be written. It keeps the
    // reference to the axes.
    TablePlot(const Request& request, const std::string& game, const std::vector<TableAxis>& axes,
              Goal shown);

    void add(u64 row, const std::optional<Verdict>& verdict) {
        chart_->add(row, verdict ? std::optional(verdict->number()) : std::nullopt);
    }
    // It assumes that every row has been added.
    void write() const;

private:
    PlotFile file_;
    std::string title_;
    std::unique_ptr<plot::Chart> chart_;
};

}  // namespace whowins::apps::cli
