#include "input/board_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/function_ref.hpp"
#include "base/text.hpp"
#include "lang/pasted.hpp"

namespace whowins {
namespace {

using Text = std::u32string_view;
// Reports a character of the text, with a cause and a way out.
using Refuse = FunctionRef<void(const char32_t*, std::string, std::string)>;

bool has_any(Text text, Text any) {
    return std::any_of(text.begin(), text.end(),
                       [&](char32_t c) { return any.find(plain_form(c)) != Text::npos; });
}

Text unquoted(Text text) {
    const bool quoted = text.size() >= 2 && has_any(text.substr(0, 1), U"\"'") &&
                        plain_form(text.front()) == plain_form(text.back());
    return quoted ? text.substr(1, text.size() - 2) : text;
}

std::vector<Text> split(Text text, char32_t separator) {
    std::vector<Text> pieces;
    for (size_t end = 0; end != Text::npos; text.remove_prefix(end == Text::npos ? 0 : end + 1)) {
        end = text.find(separator);
        pieces.push_back(text.substr(0, end));
    }
    return pieces;
}

// The rows between bars. A lone row may end in one. Nothing if a row is empty.
std::optional<std::vector<Text>> rows_of(Text text) {
    std::vector<Text> rows = split(text, '|');
    if (rows.size() == 2 && rows.back().empty()) rows.pop_back();
    if (std::any_of(rows.begin(), rows.end(), [](Text row) { return row.empty(); })) return {};
    return rows;
}

bool is_rectangle(const std::vector<Text>& rows) {
    return std::all_of(rows.begin(), rows.end(),
                       [&](Text row) { return row.size() == rows[0].size(); });
}

i64 number_of(const char32_t& c, const Type& cell, Refuse refuse) {
    if (cell == kInt ? is_digit(c) : c == '0' || c == '1') return c - '0';
    if (cell == kBool && Text(U"tTfF").find(c) != Text::npos) return c == 't' || c == 'T' ? 1 : 0;
    refuse(&c,
           fmt::format("{} does not stand for {}", quote(to_utf8({&c, 1})), cell.with_article()),
           cell == kInt ? "write one digit for each cell, as in \"012|120\""
                        : "write 1 for true and 0 for false, as in \"110|011\"");
    return 0;
}

// Each `stride`-th character of a row is a cell.
Value board_of(const std::vector<Text>& rows, size_t stride, const Type& type, Refuse refuse) {
    const Type cell = type.element().element();
    std::vector<Value> board;
    for (const Text row : rows) {
        if (type.element() == kStr) {
            board.push_back(Value::of_text(row));
            continue;
        }
        std::vector<Value> texts;
        Buffer<i64> numbers;
        for (size_t at = 0; at < row.size(); at += stride) {
            if (cell == kStr) {
                texts.push_back(Value::of_text(row.substr(at, 1)));
            } else if (row[at] != ' ' || stride > 1) {
                numbers.push_back(number_of(row[at], cell, refuse));
            }
        }
        board.push_back(cell == kStr ? Value(std::move(texts)) : Value(std::move(numbers)));
    }
    return Value(std::move(board));
}

std::vector<Text> filled_lines(Text text) {
    std::vector<Text> lines = split(text, '\n');
    for (Text& line : lines) line = trimmed(line);
    std::erase_if(lines, [](Text line) { return line.find_first_not_of(U",;") == Text::npos; });
    return lines;
}

// Whether one separator stands between all the cells, as in "x o ." or "1,0,1".
bool is_spaced(Text row) {
    for (size_t at = 1; at < row.size(); at += 2) {
        if (row[at] != row[1] || !has_any(row.substr(at, 1), U" \t,;")) return false;
    }
    return row.size() % 2 == 1;
}

}  // namespace

std::optional<Value> read_typed_board(Text text, const Type& type) {
    if (text.starts_with('[')) return {};
    text = unquoted(text);
    const bool of_texts = type.base == Type::Base::Str;
    if (text.empty() || has_any(text, of_texts ? U"\"'" : U"\"'[(")) return {};
    const bool is_word_list = type.element() == kStr;
    // Without a bar, a list of strs is words between commas, and digits could be one number.
    if (text.find('|') == Text::npos && (is_word_list || type.base == Type::Base::Int)) return {};
    if (is_word_list && text.find(',') != Text::npos) return {};
    const std::optional<std::vector<Text>> rows = rows_of(text);
    if (is_word_list && !(rows && is_rectangle(*rows))) return {};
    if (!rows) throw InputError("a row is empty", "put one '|' between each two rows");
    return board_of(*rows, 1, type, [](const char32_t*, std::string cause, std::string hint) {
        throw InputError(std::move(cause), std::move(hint));
    });
}

std::optional<Value> read_saved_board(const Source& source, const Type& type) {
    const Text text = source.text();
    std::vector<Text> rows = filled_lines(text);
    if (rows.empty() || rows[0].starts_with('[')) return {};
    const bool is_word_list = type.element() == kStr;
    const bool all_have_bars =
        std::all_of(rows.begin(), rows.end(), [](Text row) { return row.find('|') != Text::npos; });
    if (rows.size() == 1 && all_have_bars) {
        const Text line = unquoted(rows[0]);
        if (is_word_list && has_any(line, U" \t,;\"'")) return {};
        if (!has_any(line, U"(")) rows = rows_of(line).value_or(rows);
        if (is_word_list && !is_rectangle(rows)) return {};
    } else if (is_word_list || (type.base == Type::Base::Int && !all_have_bars)) {
        return {};
    }
    // An expression that makes such a board has a bracket in it, and for strs quotes too.
    if (has_any(text, U"[") && (type.base != Type::Base::Str || has_any(text, U"\"'"))) return {};
    for (Text& row : rows) {
        row = unquoted(row);
        if (all_have_bars && !is_word_list && row.ends_with('|')) row.remove_suffix(1);
    }
    const bool spaced = std::all_of(rows.begin(), rows.end(), is_spaced);
    return board_of(rows, spaced ? 2 : 1, type,
                    [&](const char32_t* c, std::string cause, std::string hint) {
                        const auto at = static_cast<u32>(c - text.data());
                        source.fail({at, at + 1}, std::move(cause), std::move(hint));
                    });
}

bool looks_like_digit_board(Text text) {
    const std::vector<Text> rows = filled_lines(text);
    return rows.size() >= 2 && rows[0].size() >= 2 &&
           std::all_of(rows.begin(), rows.end(), [&](Text row) {
               return row.size() == rows[0].size() && std::all_of(row.begin(), row.end(), is_digit);
           });
}

}  // namespace whowins
