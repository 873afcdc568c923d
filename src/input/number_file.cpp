#include "input/number_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "input/plain_numbers.hpp"
#include "input/sheet.hpp"
#include "lang/pasted.hpp"

namespace whowins {
namespace {

// Of a larger file, only this much is decoded before the fast reader is tried.
constexpr size_t kHeadBytes = 16 << 10;

bool is_expression(std::u32string_view text) {
    const size_t first = text.find_first_not_of(U" \t\n");
    if (first == std::u32string_view::npos) return false;
    const std::u32string_view line = text.substr(first, text.find('\n', first) - first);
    const bool alone =
        text.find_first_not_of(U" \t\n", first + line.size()) == std::u32string_view::npos;
    return plain_form(line[0]) == '[' || plain_form(line[0]) == '{' ||
           (alone && (line.find('(') != std::u32string_view::npos ||
                      line.find(U"..") != std::u32string_view::npos));
}

// Such as 1.23457E+11, which is how a spreadsheet saves a number too wide for its column.
bool looks_rounded(std::u32string_view cell) {
    const size_t exponent = cell.find(U"E+");
    return exponent != std::u32string_view::npos && exponent >= 2 && cell.size() == exponent + 4 &&
           cell[exponent + 2] == '1' && cell.find('.') < exponent && exponent - cell.find('.') <= 6;
}

// Reads the body of a sheet, cell by cell.
class BodyReader {
public:
    BodyReader(const Source& source, Meter& meter, const Notify& notify)
        : cells_(source), sheet_(cells_), meter_(meter), notify_(notify) {}

    Buffer<i64> list(const std::string& name) {
        const std::optional<size_t> column = sheet_.column_for(name);
        tell_notes();
        Buffer<i64> numbers;
        each_line([&](Span line) {
            if (column) {
                add_field(line, *column, numbers);
            } else {
                add_cells(line, numbers);
            }
        });
        return numbers;
    }

    Value rows(const Type& row) {
        const size_t width = row.is_tuple() ? row.fields().size() : 0;
        const bool numbered = sheet_.has_row_numbers(width);
        tell_notes();
        std::vector<Value> rows;
        each_line([&](Span line) {
            Span rest = line;
            if (numbered) cells_.take_cell(rest);
            Buffer<i64> numbers;
            add_cells(rest, numbers);
            if (width != 0 && numbers.size() != width) {
                cells_.source().fail(
                    line,
                    fmt::format("this line is not {}: it has {}", row.with_article(),
                                counted(numbers.size(), "number")),
                    "give each line one number for each part");
            }
            if (width == 0) note_gap(line);
            need_length(rows.size() + 1);
            rows.emplace_back(std::move(numbers));
        });
        return Value(std::move(rows));
    }

private:
    // Those that have cells.
    void each_line(FunctionRef<void(Span)> visit) {
        for (u32 at = sheet_.body(); cells_.has_line_at(at);) {
            meter_.spend();
            const Span line = cells_.line_at(at);
            if (Span rest = line; cells_.take_cell(rest)) visit(line);
            at = line.end + 1;
        }
    }

    void add(Span cell, Buffer<i64>& numbers) {
        meter_.spend();
        need_length(numbers.size() + 1);
        numbers.push_back(cells_.number_in(cell));
        if (looks_rounded(cells_.view(cell))) {
            note_once(noted_rounding_, cell,
                      "a spreadsheet may have rounded numbers such as " +
                          quote(cells_.source().text(cell)));
        }
    }

    void add_cells(Span line, Buffer<i64>& numbers) {
        while (const std::optional<Span> cell = cells_.take_cell(line)) add(*cell, numbers);
    }

    void add_field(Span line, size_t column, Buffer<i64>& numbers) {
        const std::vector<Span> fields = cells_.fields_of(line, sheet_.delimiter());
        sheet_.need_row(line, fields);
        if (column < fields.size() && !cells_.view(fields[column]).empty())
            add(fields[column], numbers);
    }

    void note_gap(Span line) {
        if (noted_gap_) return;
        const std::vector<Span> fields = cells_.fields_of(line, sheet_.delimiter());
        const auto is_empty = [&](Span field) { return cells_.view(field).empty(); };
        if (std::any_of(std::ranges::find_if_not(fields, is_empty), fields.end(), is_empty))
            note_once(noted_gap_, line,
                      "empty cells are skipped, so the numbers after them move to the left");
    }

    void note_once(bool& noted, Span at, const std::string& sentence) const {
        if (!std::exchange(noted, true) && notify_) notify_(note_at(cells_.source(), at, sentence));
    }

    void tell_notes() const {
        if (notify_) std::ranges::for_each(sheet_.notes(), notify_);
    }

    Cells cells_;
    Sheet sheet_;
    Meter& meter_;
    const Notify& notify_;
    bool noted_rounding_ = false;
    bool noted_gap_ = false;
};

std::string_view without_lines(std::string_view bytes, i64 count) {
    for (; count > 0; --count) {
        bytes.remove_prefix(std::min(bytes.find_first_of("\r\n"), bytes.size()));
        bytes.remove_prefix(bytes.starts_with("\r\n") ? 2 : std::min<size_t>(bytes.size(), 1));
    }
    return bytes;
}

// The fast reader, after what the head of a large file shows.
std::optional<Buffer<i64>> read_after_head(const std::string& path, std::string_view bytes,
                                           const std::string& name, Meter& meter,
                                           const Notify& notify) {
    std::string_view head_bytes = bytes.substr(0, kHeadBytes);
    if (bytes.size() <= kHeadBytes || head_bytes.find('\0') != std::string_view::npos) return {};
    if (const size_t end = head_bytes.find_last_of("\r\n");
        end != std::string_view::npos && end > kHeadBytes / 2)
        head_bytes = head_bytes.substr(0, end);
    const Source head(path, decode_pasted(head_bytes));
    if (is_expression(head.text())) return {};
    const Cells cells(head);
    Sheet sheet(cells);
    if (sheet.column_for(name)) return {};
    const i64 titles = std::ranges::count(cells.view({0, sheet.body()}), U'\n');
    auto numbers = read_plain_numbers(without_lines(bytes, titles), meter.budget());
    if (numbers && notify) std::ranges::for_each(sheet.notes(), notify);
    return numbers;
}

// As a contest's input has it: a line with one number, and then that many on lines of several.
bool starts_with_count(std::string_view bytes, const Buffer<i64>& numbers) {
    if (numbers.size() < 3 || numbers[0] != std::ssize(numbers) - 1) return false;
    bytes = trim(bytes);
    const std::string_view second = trim(without_lines(bytes, 1)).substr(0, kHeadBytes);
    return trim(bytes.substr(0, bytes.find_first_of("\r\n"))) == std::to_string(numbers[0]) &&
           trim(second.substr(0, second.find_first_of("\r\n"))).find(' ') != std::string_view::npos;
}

std::optional<Buffer<i64>> read_numbers(const std::string& path, std::string_view bytes,
                                        const std::string& name, Meter& meter,
                                        const Notify& notify) {
    if (trim(bytes).starts_with('[')) return read_plain_numbers(bytes, meter.budget());
    if (auto numbers = read_after_head(path, bytes, name, meter, notify)) return numbers;
    meter.budget().need_room(bytes.size() * sizeof(char32_t));
    const Source source(path, decode_pasted(bytes));
    need_plain_text(source);
    if (is_expression(source.text())) return {};
    return BodyReader(source, meter, notify).list(name);
}

}  // namespace

std::optional<Buffer<i64>> read_number_file(const std::string& path, std::string_view bytes,
                                            const std::string& name, Meter& meter,
                                            const Notify& notify) {
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
    std::optional<Buffer<i64>> numbers = read_numbers(path, bytes, name, meter, notify);
    if (numbers && notify && starts_with_count(bytes, *numbers))
        notify(path +
               ":1: this number seems to count the others, but it is read as an element too");
    return numbers;
}

Value read_number_rows(const Source& source, const Type& row, Meter& meter, const Notify& notify) {
    return BodyReader(source, meter, notify).rows(row);
}

bool has_thousands_commas(std::string_view text) {
    for (size_t at = text.find(",0"); at != std::string_view::npos; at = text.find(",0", at + 1)) {
        if (at + 3 < text.size() && is_digit(text[at + 2]) && is_digit(text[at + 3])) return true;
    }
    return false;
}

}  // namespace whowins
