#include "rules/input/number_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "rules/input/plain_numbers.hpp"
#include "rules/input/sheet.hpp"
#include "rules/lang/pasted.hpp"

namespace whowins::rules {
namespace {

// Of a larger file, only this much is decoded before the fast reader is tried.
constexpr size_t kHeadBytes = 16 << 10;

void drop_first(Buffer<i64>& numbers) {
    std::shift_left(numbers.begin(), numbers.end(), 1);
    numbers.pop_back();
}

void add_cells(const Cells& cells, Span line, Buffer<i64>& numbers, Meter& meter) {
    while (const std::optional<Span> cell = cells.take_cell(line)) {
        meter.spend();
        need_length(numbers.size() + 1);
        numbers.push_back(cells.number_in(*cell));
    }
}

// Reads a list of rows, and refuses those that could also be meant otherwise.
class RowReader {
public:
    RowReader(const Source& source, const Type& row, Meter& meter)
        : cells_(source), sheet_(cells_), width_(row.is_tuple() ? row.fields().size() : 0) {
        const bool is_numbered = sheet_.has_row_numbers(width_);
        for (u32 at = sheet_.body(); cells_.has_line_at(at); at = cells_.line_at(at).end + 1) {
            Span line = cells_.line_at(at);
            Buffer<i64> numbers;
            if (Span rest = line; !cells_.take_cell(rest)) {
                if (cells_.view(line).find('#') == std::u32string_view::npos)
                    blanks_.emplace_back(line, rows_.size());
                continue;
            }
            lines_.push_back(line);
            if (is_numbered) cells_.take_cell(line);
            add_cells(cells_, line, numbers, meter);
            sheet_.need_no_empty_cell(lines_.back(), true);
            need_length(rows_.size() + 1);
            rows_.emplace_back(std::move(numbers));
        }
        if (rows_.size() > 1 && !sheet_.has_titles()) drop_sizes();
        if (width_ == 0 && !rows_.empty() && !is_numbered) need_one_meaning();
        for (size_t i = 0; i < rows_.size() && width_ != 0; ++i) {
            if (std::cmp_equal(rows_[i].size(), width_)) continue;
            source.fail(lines_[i],
                        fmt::format("this line is not {}: it has {}", row.with_article(),
                                    counted(rows_[i].size(), "number")),
                        "give each line one number for each part, and delete a line of sizes");
        }
    }

    Value take() { return Value(std::move(rows_)); }

private:
    bool have_one_width(size_t first) const {
        return std::all_of(rows_.begin() + static_cast<i64>(first), rows_.end(),
                           [&](const Value& row) { return row.size() == rows_.back().size(); });
    }

    // Whether the first `columns` numbers of each row from `first_row` on could name vertices, up
    // to `greatest`.
    bool are_vertices(size_t first_row, size_t columns, i64 greatest) const {
        return std::ranges::all_of(std::span(rows_).subspan(first_row), [&](const Value& row) {
            return std::ranges::all_of(row.numbers().first(std::min(columns, row.numbers().size())),
                                       [&](i64 v) { return 0 <= v && v <= greatest; });
        });
    }

    // A contest's input opens with the count of the rows, the sides of a grid, or the numbers of
    // the vertices and the edges of a graph.
    void drop_sizes() {
        const std::span<const i64> sizes = rows_[0].numbers();
        const i64 rest = std::ssize(rows_) - 1;
        const i64 width = rows_.back().size();
        if (have_one_width(1) && sizes[0] == rest && rows_[0].size() != width &&
            (sizes.size() == 1 || (sizes.size() == 2 && sizes[1] == width))) {
            rows_.erase(rows_.begin());
            lines_.erase(lines_.begin());
            return;
        }
        const bool is_apart = rows_[0].size() != width && have_one_width(1);
        const bool counts_items = sizes[0] == rest && (rest > 1 || is_apart);
        const bool is_within = sizes[0] > 1 && are_vertices(1, 2, sizes[0]);
        const bool counts_edges = sizes.size() > 1 && sizes[1] == rest && (is_within || is_apart);
        const bool sizes_a_tree =
            sizes[0] == rest + 1 && is_within && width > 1 && (rest > 1 || is_apart);
        if (sizes.size() > 3 || !(counts_items || counts_edges || sizes_a_tree)) return;
        cells_.source().fail(lines_[0],
                             "cannot tell whether this line is a row or gives sizes, as 'n m' does",
                             "delete a line of sizes; or if it is a row, write each row in "
                             "brackets, as in [3, 2]");
    }

    void need_one_meaning() const {
        constexpr const char* kInBrackets =
            "write each row in brackets, as in [1, 2], with [] for an empty one";
        const auto lines = static_cast<i64>(rows_.size() + blanks_.size());
        const bool is_grid = have_one_width(0) && rows_[0].size() > 1;
        const bool may_be_graph = are_vertices(0, SIZE_MAX, lines);
        // Blank lines at the end matter only if a row names one of them.
        const bool names_the_end =
            may_be_graph && !are_vertices(0, SIZE_MAX, std::ssize(rows_) - 1);
        for (const auto& [line, rows_before] : blanks_) {
            const bool may_be_row = rows_before == 0              ? may_be_graph && !is_grid
                                    : rows_before == rows_.size() ? names_the_end && !is_grid
                                                                  : may_be_graph || !is_grid;
            if (!may_be_row) continue;
            cells_.source().fail(line, "cannot tell whether this blank line is an empty row",
                                 fmt::format("delete it if it is none; or else {}", kInBrackets));
        }
        const auto counts_itself = [](const Value& row) {
            return row.numbers()[0] == row.size() - 1;
        };
        if (rows_.size() > 1 && std::ranges::all_of(rows_, counts_itself)) {
            cells_.source().fail(
                lines_[0], "cannot tell whether the first number of each row counts the others",
                fmt::format("{}, and leave counts out", kInBrackets));
        }
        const auto is_digits = [&](Span line) {
            const std::u32string_view text = cells_.view(cells_.trimmed(line));
            return text.size() > 1 &&
                   text.size() == cells_.view(cells_.trimmed(lines_[0])).size() &&
                   std::ranges::all_of(text, is_digit);
        };
        if (std::ranges::all_of(lines_, is_digits)) {
            cells_.source().fail(
                lines_[0], "cannot tell whether this line is one number or a row of digits",
                "for a row of digits, end each line with '|'; for one number, write [12]");
        }
    }

    Cells cells_;
    Sheet sheet_;
    size_t width_;  // Of a tuple; 0 for a list.
    std::vector<Value> rows_;
    std::vector<Span> lines_;
    std::vector<std::pair<Span, size_t>> blanks_;  // Each with the count of the rows before it.
};

}  // namespace

std::optional<Buffer<i64>> read_long_list(const std::string& path, std::string_view bytes,
                                          const std::string& name, Budget& budget) {
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
    if (trim(bytes).starts_with('[')) return read_plain_numbers(bytes, budget);
    std::string_view head_bytes = bytes.substr(0, kHeadBytes);
    if (bytes.size() <= kHeadBytes || head_bytes.find('\0') != std::string_view::npos) return {};
    if (const size_t end = head_bytes.find_last_of("\r\n");
        end != std::string_view::npos && end > kHeadBytes / 2)
        head_bytes = head_bytes.substr(0, end);
    const Source head(path, decode_pasted(head_bytes));
    const Cells cells(head);
    const Sheet sheet(cells);
    if (head.text().find_first_of(U"=[({") != std::u32string::npos || sheet.column_for(name))
        return {};
    for (i64 titles = std::ranges::count(cells.view({0, sheet.body()}), U'\n'); titles > 0;
         --titles) {
        bytes.remove_prefix(std::min(bytes.find_first_of("\r\n"), bytes.size()));
        bytes.remove_prefix(bytes.starts_with("\r\n") ? 2 : std::min<size_t>(bytes.size(), 1));
    }
    // A mark that first appears further down may stand inside a number.
    const std::u32string_view body = std::u32string_view(head.text()).substr(sheet.body());
    std::optional<Buffer<i64>> numbers = read_plain_numbers(
        bytes, budget, {body.find(' ') != body.npos, body.find_first_of(U",;\t") != body.npos});
    if (numbers && sheet.opens_with_count(numbers->size())) drop_first(*numbers);
    return numbers;
}

Buffer<i64> read_number_list(const Source& source, const std::string& name, Meter& meter) {
    const Cells cells(source);
    const Sheet sheet(cells);
    const std::optional<size_t> column = sheet.column_for(name);
    const std::vector<Span>& head = sheet.rows();
    const bool opens_as_column = !head.empty() && cells.cells_of(head.front()).size() == 1 &&
                                 cells.cells_of(head.back()).size() == 1;
    Buffer<i64> numbers;
    for (u32 at = sheet.body(); cells.has_line_at(at); at = cells.line_at(at).end + 1) {
        meter.spend();
        const Span line = cells.line_at(at);
        // This is how CSV writes an empty cell of a table with one column.
        if (cells.view(line) == U"\"\"") cells.refuse_empty_cell(line);
        if (Span rest = line; !cells.take_cell(rest)) continue;
        if (column) {
            numbers.push_back(cells.number_in(sheet.cell_in(line, *column)));
            continue;
        }
        const size_t before = numbers.size();
        add_cells(cells, line, numbers, meter);
        sheet.need_no_empty_cell(line, line.begin == head.back().begin);
        if (opens_as_column && numbers.size() > before + 1 && line.begin > head.back().begin) {
            source.fail(
                line, "this line has several numbers, where those above have one",
                "write a number with no mark of thousands or decimals, or give each its own line");
        }
    }
    if (!column && sheet.opens_with_count(numbers.size())) drop_first(numbers);
    return numbers;
}

Value read_number_rows(const Source& source, const Type& row, Meter& meter) {
    return RowReader(source, row, meter).take();
}

}  // namespace whowins::rules
