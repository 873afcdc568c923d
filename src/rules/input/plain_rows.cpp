#include "rules/input/plain_rows.hpp"

#include <algorithm>
#include <charconv>

#include "rules/input/plain_numbers.hpp"

namespace whowins::rules {
namespace {

constexpr size_t kLongFile = 1 << 16;
// A shorter line could be a title, or a count of the rows.
constexpr size_t kNarrowestGrid = 64;

// Whether they are all letters, digits or marks to which no reader gives a meaning.
bool are_plain_cells(std::string_view row) {
    u8 is_other = 0;
    for (const char c : row) {
        const auto within = [c](char low, char high) {
            return static_cast<u8>(static_cast<u8>(c - low) <= high - low);
        };
        is_other |= 1 ^ (within('a', 'z') | within('?', 'Z') | within('0', '9') | within('-', '.') |
                         within('*', '+') | within('#', '&'));
    }
    return is_other == 0;
}

std::optional<Value> read_letter_rows(const std::shared_ptr<const Buffer<char>>& file,
                                      std::string_view text, std::string_view line_end,
                                      Meter& meter) {
    const size_t width = text.find(line_end);
    if (width < kNarrowestGrid || width == std::string_view::npos) return {};
    need_length(width);
    std::vector<Value> rows;
    while (!text.empty()) {
        meter.spend(static_cast<i64>(width / 8));
        const std::string_view row = text.substr(0, width);
        text.remove_prefix(row.size());
        if (row.size() < width || !are_plain_cells(row) ||
            !(text.empty() || text.starts_with(line_end)))
            return {};
        text.remove_prefix(std::min(text.size(), line_end.size()));
        rows.push_back(Value::of_letters(row, file));
    }
    need_length(rows.size());
    return Value(std::move(rows));
}

std::optional<Value> read_rows_of_numbers(std::string_view text, std::string_view line_end,
                                          const Type& row, Meter& meter) {
    const std::string_view first = text.substr(0, text.find(line_end));
    const size_t gap = first.find_first_of(" ,\t");
    if (gap == std::string_view::npos) return {};
    const i64 width = std::ranges::count(first, first[gap]) + 1;
    if (row.is_tuple() ? row.fields() != std::vector(width, kInt) : row != kIntList) return {};
    Buffer<i64> numbers;
    const char* const end = text.data() + text.size();
    for (const char* at = text.data(); at != end;) {
        meter.spend(width);
        for (i64 column = 1; column <= width; ++column) {
            i64 number = 0;
            const auto [stop, error] = std::from_chars(at, end, number);
            if (error != std::errc() || (at[*at == '-' ? 1 : 0] == '0' && stop > at + 1)) return {};
            const std::string_view after = column < width ? first.substr(gap, 1) : line_end;
            const bool is_last = column == width && stop == end;
            if (!is_last && !std::string_view(stop, end).starts_with(after)) return {};
            numbers.push_back(number);
            at = is_last ? end : stop + after.size();
        }
    }
    // The first row may give sizes, or each row its own length.
    const i64 rows = static_cast<i64>(numbers.size()) / width;
    if (numbers[0] == rows || numbers[0] == rows - 1 || numbers[1] == rows - 1) return {};
    bool counts_itself = true;
    for (i64 i = 0; i < rows && counts_itself; ++i) counts_itself = numbers[i * width] == width - 1;
    if (counts_itself) return {};
    need_length(rows);
    return Value::of_rows(std::move(numbers), width);
}

}  // namespace

std::optional<Value> read_plain_rows(const std::shared_ptr<const Buffer<char>>& file,
                                     const Type& type, Meter& meter) {
    std::string_view text(file->data(), file->size());
    if (text.size() < kLongFile || !type.is_list()) return {};
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    const size_t feed = text.find('\n');
    const std::string_view line_end =
        feed != std::string_view::npos && feed > 0 && text[feed - 1] == '\r' ? "\r\n" : "\n";
    return type.element() == kStr ? read_letter_rows(file, text, line_end, meter)
                                  : read_rows_of_numbers(text, line_end, type.element(), meter);
}

}  // namespace whowins::rules
