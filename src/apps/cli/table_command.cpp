#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "apps/cli/commands.hpp"
#include "apps/cli/table_picture.hpp"
#include "apps/cli/table_plot.hpp"
#include "base/text.hpp"

namespace whowins::apps::cli {
namespace {

// Beside a plot, a larger table is not printed as text.
constexpr u64 kRowsOnScreen = 256;
constexpr u64 kSideOnScreen = 25;

// One line for each row, for programs. Names of inputs are letters, digits and '_', so they need
// no escaping.
class RowPrinter {
public:
    RowPrinter(TableFormat format, Goal shown, const std::vector<TableAxis>& axes, Console& console)
        : format_(format), axes_(axes), console_(console) {
        if (format == TableFormat::Bfile && axes.size() != 1) {
            throw InputError("a b-file holds one sequence, but the table has several ranges",
                             "give one range, or use --format csv");
        }
        if (format == TableFormat::Bfile) {
            const TableAxis& axis = axes[0];
            for (u64 i = 1; i < axis.size && axis.step != 1; ++i)
                need_next(axis.at(i - 1), axis.at(i));
        }
        std::vector<std::string> columns = {"outcome"};
        if (shown == Goal::Score) columns.emplace_back("score");
        if (shown == Goal::Grundy) columns.emplace_back("grundy");
        for (const TableAxis& range : axes) {
            if (format != TableFormat::Bfile &&
                std::find(columns.begin(), columns.end(), range.name) != columns.end()) {
                throw InputError(fmt::format("the input {} has the name of a column of results",
                                             quote(range.name)),
                                 "rename it in the rules");
            }
            header_ += range.name + ",";
            labels_.push_back(
                format == TableFormat::Jsonl
                    ? fmt::format("{}\"{}\":", labels_.empty() ? '{' : ',', range.name)
                : labels_.empty() ? ""
                                  : ",");
        }
        header_ = format == TableFormat::Csv ? header_ + join(columns, ",") + "\n" : "";
    }

    void print(const std::vector<i64>& values, const Verdict& verdict) {
        if (format_ == TableFormat::Bfile) {
            // Rows that break a `require` line may have been left out.
            if (latest_) need_next(*latest_, values[0]);
            latest_ = values[0];
        }
        line_.assign(header_);
        header_.clear();
        for (size_t range = 0; range < values.size(); ++range) {
            line_ += labels_[range];
            if (axes_[range].is_bool && format_ != TableFormat::Bfile) {
                line_ += values[range] != 0 ? "true" : "false";
            } else {
                add_number("", values[range]);
            }
        }
        const bool json = format_ == TableFormat::Jsonl;
        if (format_ == TableFormat::Bfile) {
            add_number(" ", verdict.number());
        } else {
            line_.append(json ? R"(,"outcome":")" : ",")
                .append(verdict.outcome_name())
                .append(json ? "\"" : "");
            if (verdict.score) add_number(json ? ",\"score\":" : ",", *verdict.score);
            if (verdict.grundy) add_number(json ? ",\"grundy\":" : ",", *verdict.grundy);
        }
        console_.print(line_ += json ? "}\n" : "\n");
    }

private:
    void need_next(i64 before, i64 index) const {
        if (before < index && before + 1 == index) return;
        throw InputError(
            fmt::format("the indices of a b-file step by one, but {0}={1} follows {0}={2}",
                        axes_[0].name, index, before),
            "give a range such as 1..100 in which the rules allow every value, or use --format "
            "csv");
    }

    void add_number(std::string_view before, i64 number) {
        std::array<char, 20> digits;
        line_.append(before).append(
            digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr - digits.data());
    }

    TableFormat format_;
    const std::vector<TableAxis>& axes_;
    Console& console_;
    std::string header_;  // Until the first row.
    std::vector<std::string> labels_;
    std::string line_;
    std::optional<i64> latest_;  // The latest index of a b-file.
};

// Fills the table, and tells each row to the sink.
using Sink = std::function<void(const TableRow&)>;
using Fill = FunctionRef<TableSummary(const Sink&)>;

TableSummary print_rows(RowPrinter printer, Fill fill) {
    return fill([&](const TableRow& row) {
        if (row.verdict) printer.print(row.inputs, *row.verdict);
    });
}

TableSummary print_picture(TablePicture picture, Fill fill, Console& console) {
    try {
        TableSummary summary = fill([&](const TableRow& row) { picture.add(row.verdict); });
        picture.print(console);
        return summary;
    } catch (const LimitError&) {
        picture.print(console);
        throw;
    }
}

bool fits_screen(const std::vector<TableAxis>& axes) {
    if (axes.size() == 1) return axes[0].size <= kRowsOnScreen;
    return std::ranges::all_of(axes,
                               [](const TableAxis& range) { return range.size <= kSideOnScreen; });
}

TableSummary make_table(const Request& request, const Rules& rules, Question& question,
                        Console& console) {
    if (request.table.values || request.table.counts) {
        if (request.plot.path || request.format == TableFormat::Bfile) {
            throw InputError("a plot and a b-file show numbers, one for each row",
                             "leave --value and --count out, or use --format csv");
        }
        return (request.table.counts ? print_counts : print_values)(request, question, console);
    }
    const std::vector<TableAxis> axes = question.axes();
    const Goal shown = request.options.grundy ? Goal::Grundy
                       : rules.is_scoring()   ? Goal::Score
                                              : Goal::Outcome;
    std::optional<TablePlot> plot;
    if (request.plot.path) plot.emplace(request, rules.name(), axes, shown);
    const auto fill = [&](const Sink& sink) {
        if (!plot) return question.tabulate(sink);
        return question.tabulate([&](const TableRow& row) {
            plot->add(row.index, row.verdict);
            sink(row);
        });
    };
    TableSummary summary = request.format != TableFormat::Text
                               ? print_rows({request.format, shown, axes, console}, fill)
                           : !plot || fits_screen(axes)
                               ? print_picture({axes, shown}, fill, console)
                               : fill([](const TableRow&) {});
    if (plot) {
        console.flush();
        plot->write();
        console.note(
            fmt::format("drew {} in {}", counted(summary.rows, "row"), quote(*request.plot.path)));
    }
    return summary;
}

}  // namespace

ExitStatus run_table(const Request& request, Console& console) {
    const Rules rules = Rules::load(request.games.front(), request.limits);
    Question question(rules, request.inputs, request.options, request.limits);
    StatsReport stats(request, question, console);
    const TableSummary summary = make_table(request, rules, question, console);
    for (const MethodUsed method : summary.methods) stats.add_method(method);
    if (summary.refused > 0 &&
        (request.format != TableFormat::Text || request.table.values || request.table.counts)) {
        console.note(fmt::format("left out {} whose inputs break a 'require' line",
                                 counted(summary.refused, "row")));
    }
    return kAnswered;
}

}  // namespace whowins::apps::cli
