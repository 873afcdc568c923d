// `table --value` and `table --count`.
#include <fmt/format.h>

#include <algorithm>

#include "apps/cli/commands.hpp"
#include "base/text.hpp"

namespace whowins::apps::cli {
namespace {

constexpr size_t kLongestValueInTable = 120;
constexpr std::array<std::string_view, 4> kValueColumns = {"class", "temperature", "mean", "value"};

// A value holds no quote and no backslash, so it needs no escaping.
class ValuePrinter {
public:
    ValuePrinter(TableFormat format, std::vector<TableAxis> axes, Console& console)
        : format_(format), axes_(std::move(axes)), console_(console) {
        for (const TableAxis& axis : axes_) {
            if (std::ranges::count(kValueColumns, axis.name) > 0) {
                throw InputError(fmt::format("the input {} has the name of a column of results",
                                             quote(axis.name)),
                                 "rename it in the rules");
            }
            names_.push_back(axis.name);
            widths_.push_back(std::max(
                {axis.name.size(), axis.label(0).size(), axis.label(axis.size - 1).size()}));
        }
        names_.insert(names_.end(), kValueColumns.begin(), kValueColumns.end());
        widths_.insert(widths_.end(), {5, 11, 8, 0});
    }

    void print(const ValueRow& row) {
        if (format_ != TableFormat::Jsonl && !std::exchange(has_header_, true)) print_cells(names_);
        const GameValue& value = row.value.value();
        std::vector<std::string> cells;
        cells.reserve(names_.size());
        for (size_t i = 0; i < axes_.size(); ++i) {
            cells.push_back(axes_[i].is_bool ? (row.inputs[i] != 0 ? "true" : "false")
                                             : std::to_string(row.inputs[i]));
        }
        const WallPoint foot = value.thermograph().left.back();
        for (const std::string& text :
             {std::string(1, value.outcome_class()), foot.temperature.text, foot.value.text})
            cells.push_back(format_ == TableFormat::Jsonl ? '"' + text + '"' : text);
        if (format_ == TableFormat::Text) {
            cells.push_back(value.brief(kLongestValueInTable));
        } else if (const std::optional<std::string> text = value.text()) {
            cells.push_back('"' + *text + '"');
        } else {
            cells.emplace_back(format_ == TableFormat::Jsonl ? "null" : "");
        }
        print_cells(std::move(cells));
    }

private:
    void print_cells(std::vector<std::string> cells) {
        for (size_t i = 0; i < cells.size(); ++i) {
            if (format_ == TableFormat::Text)
                cells[i] = fmt::format("{:>{}}", cells[i], widths_[i]);
            if (format_ == TableFormat::Jsonl)
                cells[i] = fmt::format("\"{}\":{}", names_[i], cells[i]);
        }
        const std::string line = join(cells, format_ == TableFormat::Text ? "  " : ",");
        console_.print(format_ == TableFormat::Jsonl ? "{" + line + "}\n" : line + "\n");
    }

    TableFormat format_;
    std::vector<TableAxis> axes_;
    Console& console_;
    std::vector<std::string> names_;
    std::vector<size_t> widths_;
    bool has_header_ = false;
};

}  // namespace

TableSummary print_values(const Request& request, Question& question, Console& console) {
    ValuePrinter printer(request.format, question.axes(), console);
    return question.tabulate_values([&](const ValueRow& row) {
        if (row.value) printer.print(row);
    });
}

TableSummary print_counts(const Request& request, Question& question, Console& console) {
    const std::vector<std::string_view> names =
        request.table.values ? std::vector<std::string_view>{"L", "R", "N", "P"}
                             : std::vector<std::string_view>{"win", "draw", "loss"};
    std::vector<u64> counts(names.size());
    TableSummary summary =
        request.table.values ? question.tabulate_values([&](const ValueRow& row) {
            if (row.value) ++counts[std::string_view("LRNP").find(row.value->outcome_class())];
        })
                             : question.tabulate([&](const TableRow& row) {
                                   if (row.verdict) ++counts[1 - row.verdict->outcome];
                               });
    const char* const column = request.table.values ? "class" : "outcome";
    if (request.format == TableFormat::Csv) console.print(fmt::format("{},count\n", column));
    for (size_t i = 0; i < names.size(); ++i) {
        console.print(
            request.format == TableFormat::Text ? fmt::format("{}: {}\n", names[i], counts[i])
            : request.format == TableFormat::Csv
                ? fmt::format("{},{}\n", names[i], counts[i])
                : fmt::format("{{\"{}\":\"{}\",\"count\":{}}}\n", column, names[i], counts[i]));
    }
    return summary;
}

}  // namespace whowins::apps::cli
