#include "rules/input/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace whowins::rules {
namespace {

constexpr size_t kMaxTitleLines = 20;
constexpr size_t kRowsLookedAt = 1000;
constexpr u32 kLongestLookedAt = 4096;
// As in the `n m k` of a contest's input.
constexpr size_t kMostSizes = 3;

std::u32string lower_case(std::u32string_view text) {
    std::u32string lower(text);
    for (char32_t& c : lower) c |= c < 0x80 && is_letter(c) ? 0x20 : 0;
    return lower;
}

bool is_among(std::u32string_view text, std::initializer_list<std::u32string_view> words) {
    return std::ranges::count(words, lower_case(text)) > 0;
}

bool names_an_index(std::u32string_view name) {
    return is_among(name, {U"", U"i", U"id", U"index", U"no", U"no.", U"row", U"序号", U"编号"});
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
    std::vector<Span> lines = rows_;
    if (has_titles()) lines.insert(lines.begin(), titles_.back());
    delimiter_ = cells.delimiter_in(lines).value_or(',');
    if (has_titles()) names_ = cells.fields_of(titles_.back(), delimiter_);
    std::set<size_t> filled;
    for (const Span row : rows_) {
        const std::vector<Span> fields = cells.fields_of(row, delimiter_);
        for (size_t column = 0; column < fields.size(); ++column) {
            if (!cells.view(fields[column]).empty()) filled.insert(column);
        }
    }
    filled_.assign(filled.begin(), filled.end());
}

// The first title may hold a number, such as a year, if it has more words. Later ones have none.
bool Sheet::is_title(Span line) const {
    if (line.end - line.begin > kLongestLookedAt) return false;
    const std::vector<Span> cells = cells_.cells_of(line);
    const auto numbers = std::ranges::count_if(
        cells, [&](Span cell) { return whole_number(cells_.view(cell)).has_value(); });
    return is_title_word(cells_.view(cells[0])) &&
           (numbers == 0 || (titles_.empty() && numbers == 1 && cells.size() > 2));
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

std::optional<size_t> Sheet::column_for(const std::string& name) const {
    if (filled_.size() < 2 || filled_.back() >= names_.size()) return {};
    // A row of units may stand under the names.
    for (const Span title : titles_) {
        const std::vector<Span> fields = cells_.fields_of(title, delimiter_);
        const auto is_it = [&](Span field) {
            return lower_case(cells_.view(field)) == lower_case(from_utf8(name));
        };
        if (fields.size() >= names_.size() && std::ranges::count_if(fields, is_it) == 1)
            return std::ranges::find_if(fields, is_it) - fields.begin();
    }
    if (rows_.size() == 1) return {};
    if (filled_.size() == 2 && counts_rows() && names_an_index(cells_.view(names_[filled_[0]])))
        return filled_[1];
    cells_.source().fail(
        titles_.back(),
        fmt::format("this table has {} columns, but {} is one list", filled_.size(), quote(name)),
        fmt::format("head its column {}, or delete this line to read all the numbers",
                    quote(name)));
}

Span Sheet::cell_in(Span line, size_t column) const {
    const std::vector<Span> fields = cells_.fields_of(line, delimiter_);
    if (fields.size() > names_.size()) {
        cells_.source().fail(fields.back(), "this row has more cells than the table has columns",
                             "save the numbers without thousands marks or decimals");
    }
    if (is_among(cells_.view(fields[0]), {U"total", U"sum", U"合计", U"总计"}))
        cells_.source().fail(line, "this row seems to be a total, not an element", "delete it");
    if (column >= fields.size() || cells_.view(fields[column]).empty())
        cells_.refuse_empty_cell(column < fields.size() ? fields[column]
                                                        : Span{line.end, line.end});
    return fields[column];
}

// Columns to the left of a table are no gap. A line that ends in a delimiter may just go on in the
// next.
void Sheet::need_no_empty_cell(Span line, bool may_end_early) const {
    const std::vector<Span> fields = cells_.fields_of(line, delimiter_);
    for (size_t column = rows_.size() > 1 ? filled_.front() : 0; column < fields.size(); ++column) {
        if (cells_.view(fields[column]).empty()) cells_.refuse_empty_cell(fields[column]);
    }
    const auto is_open = [&](Span row) { return cells_.view(row).ends_with(delimiter_); };
    if (!may_end_early && is_open(line) && fields.size() <= filled_.back() &&
        !std::all_of(rows_.begin(), rows_.end() - 1, is_open))
        cells_.refuse_empty_cell({line.end, line.end});
}

// A run of cells with the mark between them could be one number if it is like 1,234,567, or for a
// comma like 1,5. Alone in its file, 1,5 or 100,200 is just a short list.
std::optional<Span> Sheet::mark_inside_numbers(char32_t mark) const {
    std::optional<Span> first;
    size_t runs = 0;
    bool has_thousands = false;
    for (const Span row : rows_) {
        const std::vector<Span> cells = cells_.cells_of(row);
        for (size_t begin = 0, end = 1; begin < cells.size(); begin = end++, ++runs) {
            const auto lead = std::ranges::count_if(cells_.view(cells[begin]), is_digit);
            bool is_thousands = lead <= 3 && cells_.view(cells[begin]) != U"0";
            for (; end < cells.size() && cells_.mark_between(cells[end - 1], cells[end]) == mark;
                 ++end) {
                if (!std::ranges::all_of(cells_.view(cells[end]), is_digit)) return {};
                is_thousands = is_thousands && cells_.view(cells[end]).size() == 3;
            }
            if (end - begin == 1) continue;
            if (!is_thousands && (mark != ',' || end - begin > 2)) return {};
            has_thousands = has_thousands || (is_thousands && lead < 3);
            if (!first) first = cells[begin + 1];
        }
    }
    return (mark == ',' ? has_thousands || runs >= 2 : has_thousands && runs >= 2) ? first
                                                                                   : std::nullopt;
}

void Sheet::need_plain_marks() const {
    for (const char32_t mark : {U',', U' '}) {
        const std::optional<Span> cell = mark_inside_numbers(mark);
        if (!cell) continue;
        cells_.source().fail(
            {cell->begin - 1, cell->begin},
            fmt::format("cannot tell whether this {} stands between two numbers or inside one",
                        mark == ',' ? "comma" : "blank"),
            "write one number as 1234, with no mark of thousands or decimals, and two as 1, 234");
    }
}

bool Sheet::opens_with_count(u64 size) const {
    if (rows_.empty()) return false;
    const std::vector<Span> first = cells_.cells_of(rows_[0]);
    const auto is = [&](Span cell, u64 number) {
        return whole_number(cells_.view(cell)) == static_cast<i64>(number);
    };
    const auto any_row = [&](auto is_so) {
        return std::ranges::any_of(rows_,
                                   [&](Span row) { return is_so(cells_.cells_of(row).size()); });
    };
    const bool is_short = any_row([&](size_t cells) { return cells > first.size(); });
    const bool has_marks = cells_.delimiter_in(rows_).value_or('\t') != '\t';
    if (first.size() == 1 && is_short && is(first[0], size - 1)) return true;

    need_plain_marks();
    const auto refuse = [&](const char* cause, const char* hint) {
        cells_.source().fail(first[0], cause, hint);
    };
    if (rows_.size() >= 3 && counts_rows() && !any_row([](size_t cells) { return cells != 2; })) {
        refuse("cannot tell whether this column numbers the rows or holds elements",
               "if it numbers them, put a header such as 'id,value' above; if not, put all the "
               "numbers in brackets, as in [1, 9, 2, 8]");
    }
    const auto counts_rest = [&](Span cell) { return is(cell, size - first.size()); };
    const bool may_be_sizes =
        first.size() <= kMostSizes && rows_.size() > 1 &&
        (is_short || (!has_titles() && std::ranges::any_of(first, counts_rest)));
    if (may_be_sizes || (!has_titles() && !has_marks && is(first[0], size - 1))) {
        refuse("cannot tell whether this is an element or a size, such as the count of the others",
               "delete a size; or if all are elements, put them in brackets, as in [3, 1, 2, 4]");
    }
    return false;
}

bool Sheet::has_row_numbers(size_t width) const {
    if (delimiter_ != ',' && mark_inside_numbers(',')) need_plain_marks();
    if (names_.empty() || filled_.size() < 2 || !counts_rows() ||
        !names_an_index(cells_.view(names_[0])))
        return false;
    if (width == 0 && !cells_.view(names_[0]).empty()) {
        cells_.source().fail(names_[0], "cannot tell whether this column belongs to the rows",
                             "delete the column if it only numbers them, or else this line");
    }
    return width == 0 || names_.size() == width + 1;
}

}  // namespace whowins::rules
