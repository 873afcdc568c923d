// A file of bare numbers is always read as all of them, with a note where it may be meant
// otherwise. Titles show that it is a table, and then a doubt is an error.
#include "input/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/text.hpp"

namespace whowins {
namespace {

constexpr size_t kMaxTitleLines = 20;
constexpr size_t kRowsLookedAt = 50;
constexpr u32 kLongestLookedAt = 4096;

std::u32string lower_case(std::u32string_view text) {
    std::u32string lower(text);
    for (char32_t& c : lower) c |= c < 0x80 && is_letter(c) ? 0x20 : 0;
    return lower;
}

bool is_among(std::u32string_view text, std::initializer_list<std::u32string_view> words) {
    return std::ranges::count(words, lower_case(text)) > 0;
}

// A word, in whatever encoding, but no spoilt number and nothing that stands for a missing one.
bool is_title_word(std::u32string_view text) {
    const auto is_figure = [](char32_t c) { return is_digit(plain_form(c)); };
    const bool has_word = std::ranges::any_of(text, is_letter) ||
                          (text.find(kBadCharacter) != std::u32string_view::npos &&
                           std::ranges::none_of(text, is_figure));
    return has_word && !is_figure(text[0]) && plain_form(text[0]) != '-' &&
           plain_form(text[0]) != '+' && text[0] != '#' &&
           !is_among(text, {U"nan", U"inf", U"infinity", U"na", U"n/a", U"null", U"none"});
}

}  // namespace

std::string note_at(const Source& source, Span at, const std::string& sentence) {
    return fmt::format("{}:{}: {}", source.name(), source.place(at).line, sentence);
}

Sheet::Sheet(const Cells& cells) : cells_(cells) {
    for (u32 at = 0; cells.has_line_at(at) && rows_.size() < kRowsLookedAt;) {
        Span line = cells.line_at(at);
        at = line.end + 1;
        if (Span rest = line; !cells.take_cell(rest)) continue;
        if (rows_.empty() && titles_.size() < kMaxTitleLines && is_title(line)) {
            titles_.push_back(line);
            continue;
        }
        line.end = std::min(line.end, line.begin + kLongestLookedAt);
        rows_.push_back(line);
    }
    // With no numbers under them, they are what is wrong with the file.
    if (rows_.empty()) titles_.clear();
    // For columns with no names, pandas writes ",0,1" above rows that it numbers.
    if (titles_.empty() && rows_.size() >= 3 && cells.view(rows_[0]).starts_with(U",0") &&
        cells.view(rows_[1]).starts_with(U"0,") && cells.view(rows_[2]).starts_with(U"1,")) {
        titles_.push_back(cells.line_at(rows_[0].begin));
        rows_.erase(rows_.begin());
    }
    for (const Span title : titles_)
        note(title, quote(cells.source().text(title)) + " is taken for a title and left out");
    find_delimiter();
}

// The first title may hold as many numbers as words, and a later one has words only.
bool Sheet::is_title(Span line) const {
    if (line.end - line.begin > kLongestLookedAt) return false;
    const std::vector<Span> cells = cells_.cells_of(line);
    const auto words =
        std::ranges::count_if(cells, [&](Span cell) { return !whole_number(cells_.view(cell)); });
    return is_title_word(cells_.view(cells[0])) &&
           (titles_.empty() ? 2 : 1) * words >= std::ssize(cells);
}

void Sheet::find_delimiter() {
    const auto has = [&](const std::vector<Span>& lines, char32_t c) {
        return !lines.empty() && cells_.fields_of(lines.back(), c).size() >= 2;
    };
    for (const char32_t c : {U'\t', U';', U','}) {
        if (!has(titles_, c) && !(titles_.empty() && has(rows_, c))) continue;
        delimiter_ = c;
        break;
    }
    if (!titles_.empty()) names_ = cells_.fields_of(titles_.back(), delimiter_);
}

void Sheet::note(Span at, const std::string& sentence) {
    notes_.push_back(note_at(cells_.source(), at, sentence));
}

std::vector<size_t> Sheet::filled_columns() const {
    std::set<size_t> filled;
    for (const Span row : rows_) {
        const std::vector<Span> fields = cells_.fields_of(row, delimiter_);
        for (size_t column = 0; column < fields.size(); ++column) {
            if (!cells_.view(fields[column]).empty()) filled.insert(column);
        }
    }
    return {filled.begin(), filled.end()};
}

// A row of units may stand under the names.
std::optional<size_t> Sheet::column_named(const std::string& name) const {
    const std::u32string wanted = lower_case(from_utf8(name));
    for (const Span title : titles_) {
        const std::vector<Span> fields = cells_.fields_of(title, delimiter_);
        const auto is_it = [&](Span field) { return lower_case(cells_.view(field)) == wanted; };
        if (fields.size() >= std::max<size_t>(names_.size(), 2) &&
            std::ranges::count_if(fields, is_it) == 1)
            return std::ranges::find_if(fields, is_it) - fields.begin();
    }
    return {};
}

// Whether their first cells go 0, 1, 2, ... or 1, 2, 3, ...
bool Sheet::counts_rows() const {
    std::optional<i64> last;
    for (Span row : rows_) {
        const i64 number =
            whole_number(cells_.view(cells_.take_cell(row).value_or(row))).value_or(-1);
        if (last ? number != *last + 1 : number != 0 && number != 1) return false;
        last = number;
    }
    return last.has_value();
}

bool Sheet::is_index(size_t column) const {
    return column < names_.size() && counts_rows() &&
           is_among(cells_.view(names_[column]),
                    {U"", U"i", U"id", U"index", U"no", U"no.", U"row", U"序号", U"编号"});
}

std::optional<size_t> Sheet::column_for(const std::string& name) {
    const std::vector<size_t> filled = filled_columns();
    if (filled.size() < 2 || filled.back() >= names_.size()) {
        doubt_list();
        return {};
    }
    std::optional<size_t> column = column_named(name);
    if (!column && rows_.size() == 1) return {};
    if (!column && filled.size() == 2 && is_index(filled[0])) column = filled[1];
    if (!column) {
        cells_.source().fail(
            titles_.back(),
            fmt::format("this table has {} columns, but {} is one list", filled.size(),
                        quote(name)),
            fmt::format("head its column {}, or delete this line to read all the numbers",
                        quote(name)));
    }
    note(titles_.back(), fmt::format("only column {} is read", *column + 1));
    return column;
}

void Sheet::need_row(Span line, const std::vector<Span>& fields) const {
    if (fields.size() > names_.size()) {
        cells_.source().fail(fields.back(), "this row has more cells than the table has columns",
                             "save the numbers without thousands marks or decimals");
    }
    if (!fields.empty() && is_among(cells_.view(fields[0]), {U"total", U"sum", U"合计", U"总计"}))
        cells_.source().fail(line, "this row seems to be a total, not an element", "delete it");
}

// A run of cells with the mark between them could be one number if it is like 1,234,567, or for a
// comma like 1,5. One run alone is just a short list.
std::optional<Span> Sheet::mark_inside_numbers(char32_t mark) const {
    std::optional<Span> first;
    size_t runs = 0;
    for (const Span row : rows_) {
        const std::vector<Span> cells = cells_.cells_of(row);
        for (size_t begin = 0, end = 1; begin < cells.size(); begin = end++, ++runs) {
            bool is_thousands = true;
            for (; end < cells.size() && cells_.mark_between(cells[end - 1], cells[end]) == mark;
                 ++end) {
                if (!std::ranges::all_of(cells_.view(cells[end]), is_digit)) return {};
                is_thousands = is_thousands && cells_.view(cells[end]).size() == 3;
            }
            if (end - begin == 1) continue;
            is_thousands =
                is_thousands && std::ranges::count_if(cells_.view(cells[begin]), is_digit) <= 3;
            if (!is_thousands && (mark != ',' || end - begin > 2)) return {};
            if (!first) first = cells[begin + 1];
        }
    }
    return runs >= 2 ? first : std::nullopt;
}

void Sheet::doubt_list() {
    const bool are_pairs =
        std::ranges::all_of(rows_, [&](Span row) { return cells_.cells_of(row).size() == 2; });
    if (rows_.size() >= 3 && are_pairs && counts_rows()) {
        note(rows_[0], "the first column seems to number the rows, but it is read as elements too");
        return;
    }
    if (const std::optional<Span> cell = mark_inside_numbers(',')) {
        if (!titles_.empty()) {
            cells_.source().fail(
                *cell, "cannot tell whether this comma stands between numbers or inside one",
                "save whole numbers without thousands marks, one to a line");
        }
        note(*cell,
             "each comma is read as standing between two numbers, not as a mark of decimals or "
             "thousands");
    } else if (const std::optional<Span> group = mark_inside_numbers(' ')) {
        note(*group,
             "each space is read as standing between two numbers, not as a mark of thousands");
    }
}

bool Sheet::has_row_numbers(size_t width) {
    const std::optional<Span> comma = delimiter_ == ',' ? std::nullopt : mark_inside_numbers(',');
    if (comma && !names_.empty()) {
        cells_.source().fail(*comma, "this comma seems to stand inside a number",
                             "save the numbers without thousands marks or decimals");
    }
    if (comma && delimiter_ == ';')
        note(*comma, "each comma is read as standing between two numbers");
    const bool numbered =
        is_index(0) && filled_columns().size() >= 2 &&
        (width == 0 ? cells_.view(names_[0]).empty() : names_.size() == width + 1);
    if (numbered) note(titles_.back(), "the first column numbers the rows, and is left out");
    return numbered;
}

}  // namespace whowins
