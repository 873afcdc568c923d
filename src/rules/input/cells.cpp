#include "rules/input/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "rules/lang/pasted.hpp"

namespace whowins::rules {
namespace {

constexpr std::array<std::u32string_view, 9> kCellErrors = {U"#DIV/0!", U"#N/A",    U"#NAME?",
                                                            U"#NULL!",  U"#NUM!",   U"#REF!",
                                                            U"#SPILL!", U"#VALUE!", U"#ERROR!"};

bool is_blank(char32_t c) { return plain_form(c) == ' ' || c == '\t'; }

// Such as 1.23457E+11, which is how a spreadsheet saves a number too wide for its column.
bool looks_rounded(std::u32string_view cell) {
    const size_t exponent = cell.find(U"E+");
    return exponent != std::u32string_view::npos && cell.size() == exponent + 4 &&
           cell[exponent + 2] == '1' && cell.find('.') < exponent && exponent - cell.find('.') <= 6;
}

bool is_separator(char32_t c) {
    return is_blank(c) || plain_form(c) == ',' || plain_form(c) == ';';
}

}  // namespace

std::optional<i64> whole_number(std::u32string_view text) {
    constexpr i128 kTooLarge = i128{1} << 100;
    const auto take = [&](std::u32string_view any) {
        const bool taken =
            !text.empty() && any.find(plain_form(text.front())) != std::u32string_view::npos;
        if (taken) text.remove_prefix(1);
        return taken;
    };
    const auto take_digits = [&](i128& value) {
        int count = 0;
        for (; !text.empty() && is_digit(plain_form(text.front())); ++count) {
            value = std::min(value * 10 + (plain_form(text.front()) - '0'), kTooLarge);
            text.remove_prefix(1);
            if (text.size() > 1 && is_digit(text[1])) take(U"_");
        }
        return count;
    };
    const bool negative = take(U"-");
    if (!negative) take(U"+");
    i128 value = 0;
    i128 exponent = 0;
    if (take_digits(value) == 0) return {};
    const bool has_point = take(U".");
    const int decimals = has_point ? take_digits(value) : 0;
    const bool has_exponent = take(U"eE");
    if (has_exponent) take(U"+");
    // "1.000" is a thousand in much of the world.
    if ((has_exponent ? take_digits(exponent) == 0 : decimals == 3) || !text.empty() ||
        value == kTooLarge)
        return {};
    for (exponent = std::min<i128>(exponent, 100) - decimals; exponent < 0 && value % 10 == 0;
         ++exponent)
        value /= 10;
    for (; exponent > 0; --exponent) value = std::min(value * 10, kTooLarge);
    if (negative) value = -value;
    return exponent == 0 && fits_int(value) ? std::optional(static_cast<i64>(value)) : std::nullopt;
}

Span Cells::line_at(u32 at) const {
    return {at, static_cast<u32>(std::min(text_.find('\n', at), text_.size()))};
}

// Not a spreadsheet's #REF! or #N/A.
bool Cells::is_comment(u32 at) const {
    return plain_form(text_[at]) == '#' &&
           std::ranges::none_of(kCellErrors, [&](std::u32string_view error) {
               return text_.substr(at).starts_with(error);
           });
}

std::optional<Span> Cells::take_cell(Span& rest) const {
    u32& at = rest.begin;
    while (at < rest.end && !is_comment(at)) {
        if (is_separator(text_[at])) {
            ++at;
            continue;
        }
        const bool quoted = plain_form(text_[at]) == '"';
        const u32 begin = at += quoted ? 1 : 0;
        while (at < rest.end && (quoted ? plain_form(text_[at]) != '"'
                                        : !is_separator(text_[at]) && !is_comment(at)))
            ++at;
        const Span cell = trimmed({begin, at});
        if (quoted && at < rest.end) ++at;
        if (cell.end > cell.begin) return cell;
    }
    return {};
}

std::vector<Span> Cells::cells_of(Span line) const {
    std::vector<Span> cells;
    while (const std::optional<Span> cell = take_cell(line)) cells.push_back(*cell);
    return cells;
}

Span Cells::trimmed(Span span) const {
    while (span.begin < span.end && is_blank(text_[span.begin])) ++span.begin;
    while (span.begin < span.end && is_blank(text_[span.end - 1])) --span.end;
    return span;
}

std::vector<Span> Cells::fields_of(Span line, char32_t delimiter) const {
    std::vector<Span> fields;
    bool quoted = false;
    for (u32 begin = line.begin, at = begin; at <= line.end; ++at) {
        if (at < line.end && text_[at] == '"') quoted = !quoted;
        if (at < line.end && (quoted || plain_form(text_[at]) != delimiter)) continue;
        Span field = trimmed({begin, at});
        if (view(field).size() >= 2 && view(field).starts_with('"') && view(field).ends_with('"'))
            field = trimmed({field.begin + 1, field.end - 1});
        fields.push_back(field);
        begin = at + 1;
    }
    while (!fields.empty() && view(fields.back()).empty()) fields.pop_back();
    return fields;
}

std::optional<char32_t> Cells::delimiter_in(std::span<const Span> lines) const {
    for (const Span line : lines) {
        for (const char32_t c : {U'\t', U';', U','}) {
            if (fields_of(line, c).size() >= 2) return c;
        }
    }
    return {};
}

void Cells::refuse_empty_cell(Span at) const {
    source_.fail(at, "this cell is empty, so the others could be taken for the wrong places",
                 "fill it in, as with 0 or '.', or take it out of the file");
}

char32_t Cells::mark_between(Span left, Span right) const {
    return right.begin == left.end + 1 ? plain_form(text_[left.end]) : 0;
}

i64 Cells::number_in(Span cell) const {
    const std::u32string_view text = view(cell);
    const char32_t mark =
        cell.begin >= 2 && is_digit(text_[cell.begin - 2]) ? text_[cell.begin - 1] : 0;
    if (text.find(',') != std::u32string_view::npos ||
        (mark == ',' && text.size() == 3 && text[0] == '0' && is_digit(text[1]))) {
        source_.fail(cell, "this comma seems to stand inside a number",
                     "save the numbers without thousands marks or decimals");
    }
    if (text.size() == 3 && mark >= 0x80 && plain_form(mark) == ' ') {
        source_.fail(cell, "this space seems to set off thousands",
                     "save the numbers without thousands marks");
    }
    if (looks_rounded(text)) {
        source_.fail(cell, "a spreadsheet may have rounded this number",
                     "widen its column, and save it with all its digits");
    }
    if (const std::optional<i64> number = whole_number(text)) return *number;
    if (const size_t bad = text.find(kBadCharacter); bad != std::u32string_view::npos)
        refuse_encoding(source_, cell.begin + static_cast<u32>(bad));
    source_.fail(
        cell,
        fmt::format("{} is not a whole number that fits in 64 bits", quote(source_.text(cell))),
        "keep only ints in the file, with no thousands marks, between blanks, commas, semicolons "
        "or line ends");
}

}  // namespace whowins::rules
