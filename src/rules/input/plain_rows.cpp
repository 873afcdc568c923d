#include "rules/input/plain_rows.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstring>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "rules/input/plain_numbers.hpp"

namespace whowins::rules {
namespace {

constexpr size_t kLongFile = 1 << 16;
// A shorter line could be a title, or a count of the rows.
constexpr size_t kNarrowestGrid = 64;

// Whether they are all letters, digits or marks to which no reader gives a meaning.
bool are_plain_cells(std::string_view row) {
    using Block = signed char __attribute__((vector_size(16)));
    Block are_plain = ~Block{};
    // The last block may overlap the one before.
    for (size_t at = 0; at < row.size(); at += sizeof(Block)) {
        Block c;
        std::memcpy(&c, row.data() + std::min(at, row.size() - sizeof c), sizeof c);
        const auto within = [c](signed char low, signed char high) {
            return (c >= low) & (c <= high);
        };
        are_plain &= within('a', 'z') | within('?', 'Z') | within('0', '9') | within('-', '.') |
                     within('*', '+') | within('#', '&');
    }
    const auto halves = std::bit_cast<std::array<i64, 2>>(are_plain);
    return (halves[0] & halves[1]) == -1;
}

std::optional<Value> read_letter_rows(const std::shared_ptr<const Buffer<char>>& file,
                                      std::string_view text, std::string_view line_end,
                                      Meter& meter) {
    const size_t width = text.find(line_end);
    if (width < kNarrowestGrid || width == std::string_view::npos) return {};
    need_length(width);
    const size_t stride = width + line_end.size();
    const size_t count = (text.size() + line_end.size()) / stride;
    if (count * stride != text.size() + (text.ends_with(line_end) ? 0 : line_end.size())) return {};
    need_length(count);
    std::atomic<bool> are_plain = true;
    parallel_for(count, meter.budget().threads(), [&](u64 row, int) {
        const std::string_view line = text.substr(row * stride, stride);
        if (!are_plain_cells(line.substr(0, width)) ||
            (line.size() > width && !line.ends_with(line_end)))
            are_plain = false;
    });
    if (!are_plain) return {};
    std::vector<Value> rows;
    rows.reserve(count);
    for (size_t row = 0; row < count; ++row) {
        meter.spend();
        rows.push_back(Value::of_letters(text.substr(row * stride, width), file));
    }
    return Value(std::move(rows));
}

std::optional<Value> read_rows_of_numbers(std::string_view text, std::string_view line_end,
                                          const Type& row, Meter& meter) {
    const std::string_view first = text.substr(0, text.find(line_end));
    const size_t gap = first.find_first_of(" ,\t");
    if (gap == std::string_view::npos) return {};
    const i64 width = std::ranges::count(first, first[gap]) + 1;
    if (row.is_tuple() ? row.fields() != std::vector(width, kInt) : row != kIntList) return {};
    if (!is_digit(text[0]) && text[0] != '-') return {};
    std::optional<Buffer<i64>> found = read_plain_numbers(
        text, meter.budget(), {.width = static_cast<u64>(width), .gap = first[gap]});
    if (!found) return {};
    Buffer<i64>& numbers = *found;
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
