#include "apps/survey/export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>
#include <sstream>

#include "base/text.hpp"

namespace whowins::apps::survey {
namespace {

using OrderedJson = nlohmann::ordered_json;

// What a cell of a spreadsheet holds.
constexpr size_t kMaxCsvLaw = 32'000;
constexpr size_t kMaxShownLaw = 60;
constexpr std::array<std::string_view, 8> kExportedColumns = {
    "game", "status", "period", "preperiod", "looked", "law", "basis", "problem"};

// In the order of kExportedColumns.
std::array<OrderedJson, kExportedColumns.size()> exported_values(const Row& row) {
    const auto number = [](std::optional<i64> one) {
        return one ? OrderedJson(*one) : OrderedJson();
    };
    const auto text = [](const std::string& one) {
        return one.empty() ? OrderedJson() : OrderedJson(one);
    };
    return {text(row.game),     OrderedJson(kStatusNames.at(static_cast<size_t>(row.status))),
            number(row.period), number(row.preperiod),
            number(row.looked), text(row.law),
            text(row.basis),    text(row.problem)};
}

// The ints and bools that name a game of a rules file.
OrderedJson numbers_of(const Row& row, const Subject& subject) {
    OrderedJson numbers = OrderedJson::object();
    std::istringstream words(row.game);
    std::string word;
    for (const std::string& name : subject.numbers) {
        words >> word;
        const OrderedJson value =
            OrderedJson::parse(word.substr(word.find('=') + 1), nullptr, false);
        numbers[name] = value.is_discarded() ? OrderedJson() : value;
    }
    return numbers;
}

std::string json_line(const Row& row, const Subject& subject) {
    OrderedJson object = {{"game", row.game}};
    if (subject.has_rules()) object["inputs"] = numbers_of(row, subject);
    const auto values = exported_values(row);
    for (size_t i = 1; i < values.size(); ++i) object[std::string(kExportedColumns[i])] = values[i];
    return object.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

std::string csv_heading(const Subject& subject) {
    std::vector<std::string> names(kExportedColumns.begin(), kExportedColumns.end());
    auto place = names.begin();
    for (const std::string& name : subject.numbers) {
        const bool is_taken = std::ranges::count(kExportedColumns, name) > 0;
        place = names.insert(place + 1, csv_cell(is_taken ? "input." + name : name));
    }
    return join(names, ",");
}

std::string csv_line(Row row, const Subject& subject) {
    if (row.law.size() > kMaxCsvLaw) row.law = "(too long for a cell; --export jsonl has it)";
    std::vector<std::string> cells;
    const auto add = [&](const OrderedJson& value) {
        cells.push_back(value.is_string() ? csv_cell(value.get_ref<const std::string&>())
                        : value.is_null() ? ""
                                          : value.dump());
    };
    for (const OrderedJson& value : exported_values(row)) {
        add(value);
        if (cells.size() == 1) std::ranges::for_each(numbers_of(row, subject), add);
    }
    return join(cells, ",");
}

std::string text_line(const Row& row) {
    std::vector<std::string> parts;
    if (row.period) {
        parts.push_back(
            fmt::format("period {} from {}", show_count(*row.period), row.preperiod.value_or(0)));
    }
    if (!row.law.empty() && row.law.size() <= kMaxShownLaw) parts.push_back(row.law);
    if (row.looked && row.status != Status::Proved)
        parts.push_back("looked up to " + show_count(*row.looked));
    if (!row.problem.empty()) parts.push_back(row.problem);
    if (parts.empty()) parts.push_back(row.law.empty() ? row.basis : "a long law");
    return fmt::format("{:<15} {:<10}  {}", row.game,
                       kStatusNames.at(static_cast<size_t>(row.status)), join(parts, "; "));
}

}  // namespace

std::string csv_cell(std::string_view text) {
    std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
    // Some spreadsheets part cells at semicolons and tabs.
    return cell.find_first_of(",;\t\"\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

void export_rows(Store& store, ExportFormat format, FunctionRef<void(std::string_view)> print) {
    const Subject& subject = store.heading()->subject;
    if (format == ExportFormat::Csv) print(csv_heading(subject) + "\n");
    store.each_row([&](const Row& row) {
        print(format == ExportFormat::Csv     ? csv_line(row, subject)
              : format == ExportFormat::Jsonl ? json_line(row, subject)
                                              : text_line(row));
        print("\n");
    });
}

std::string summary_of(Store& store) {
    const Heading& heading = *store.heading();
    const Tally tally = store.tally();
    const u64 games = std::accumulate(tally.games.begin(), tally.games.end(), u64{0});
    std::string text =
        fmt::format("The database has the {}{} of {}.\n", heading.subject.misere ? "misère " : "",
                    heading.subject.grundy ? "Grundy values" : "outcomes", counted(games, "game"));
    for (size_t status = 0; status < kStatusNames.size(); ++status) {
        if (tally.games[status] == 0) continue;
        text += fmt::format("  {:<10} {:>{}}\n", kStatusNames[status],
                            show_count(tally.games[status]), show_count(games).size());
    }
    text += fmt::format("The latest survey, of {} with --bound {}, is {}.\n", heading.family,
                        heading.bound, heading.is_finished ? "finished" : "not finished");
    if (tally.cut_short > 0) {
        text += fmt::format(
            "{} reached a limit; a --game-time over {:g}, or more --memory, looks again.\n",
            counted(tally.cut_short, "game"), heading.seconds.value_or(kDefaultGameSeconds));
    }
    return text;
}

}  // namespace whowins::apps::survey
