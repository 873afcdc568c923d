#include "rules/input/board_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "base/text.hpp"
#include "rules/input/cells.hpp"
#include "rules/input/plain_numbers.hpp"
#include "rules/lang/pasted.hpp"
#include "rules/lang/rows.hpp"

namespace whowins::rules {
namespace {

using Text = std::u32string_view;
using Row = std::vector<Span>;  // Its cells.

bool has_any(Text text, Text any) {
    return std::ranges::any_of(text,
                               [&](char32_t c) { return any.find(plain_form(c)) != Text::npos; });
}

class BoardReader {
public:
    BoardReader(const Source& source, const Type& type, Meter& meter)
        : cells_(source), meter_(meter), type_(type), is_word_list_(type.element() == kStr) {}

    Span unquoted(Span span) const {
        const Text text = cells_.view(span);
        const bool quoted = text.size() >= 2 && has_any(text.substr(0, 1), U"\"'") &&
                            plain_form(text.front()) == plain_form(text.back());
        return quoted ? Span{span.begin + 1, span.end - 1} : span;
    }

    // The rows between bars. A lone row may end in one. A list of strs has bars only between rows
    // of one length.
    std::optional<Value> between_bars(Span line) const {
        std::vector<Row> rows(1);
        for (u32 at = line.begin; at < line.end; ++at) {
            const char32_t c = cells_.source().text()[at];
            if (c == '|') rows.emplace_back();
            if (c != '|' && (c != ' ' || type_.base == Type::Base::Str))
                rows.back().push_back({at, at + 1});
        }
        if (rows.size() == 2 && rows.back().empty()) rows.pop_back();
        if (is_word_list_ && (!have_one_width(rows) || rows[0].empty())) return {};
        if (std::ranges::any_of(rows, &Row::empty))
            cells_.source().fail(line, "a row is empty", "put one '|' between each two rows");
        return board_of(rows);
    }

    std::optional<Value> saved(const std::string& name) {
        for (u32 at = 0; cells_.has_line_at(at); at = cells_.line_at(at).end + 1) {
            const Span line = cells_.line_at(at);
            if (cells_.view(line).find_first_not_of(U" \t,;\"\u00A0") != Text::npos)
                lines_.push_back(line);
        }
        const auto has_bar = [&](Span line) { return has_any(cells_.view(line), U"|"); };
        const bool has_bars = std::ranges::all_of(lines_, has_bar);
        if (lines_.empty() || (type_.base == Type::Base::Int && !has_bars)) return {};
        if (lines_.size() == 1 && has_bars && !has_any(cells_.view(lines_[0]), U",;")) {
            if (auto board = between_bars(unquoted(cells_.trimmed(lines_[0])))) return board;
        }
        if (lines_.size() == 1 && is_word_list_) return words_of(lines_[0]);

        const std::vector<Span> sizes = take_sizes();
        std::vector<Row> rows = has_bars && !is_word_list_ ? ended_by_bars() : cells_of_lines();
        if (sizes.empty()) {
            need_no_title(name, rows);
        } else {
            need_sizes(sizes, rows);
        }
        return board_of(rows);
    }

private:
    static bool have_one_width(std::span<const Row> rows) {
        return std::ranges::all_of(rows,
                                   [&](const Row& row) { return row.size() == rows[0].size(); });
    }

    static Row characters_of(Span span) {
        Row row;
        for (u32 at = span.begin; at < span.end; ++at) row.push_back({at, at + 1});
        return row;
    }

    // Unlike among numbers, a '#' is a cell here.
    Row between_blanks(Span line) const {
        Row row = cells_.fields_of(line, ' ');
        std::erase_if(row, [](Span word) { return word.begin == word.end; });
        return row;
    }

    Value words_of(Span line) const {
        const std::optional<char32_t> delimiter = cells_.delimiter_in({&line, 1});
        std::vector<Value> words;
        for (const Span word : delimiter ? cells_.fields_of(line, *delimiter)
                                         : between_blanks(without_empty_columns(line))) {
            if (word.begin == word.end) cells_.refuse_empty_cell(word);
            meter_.spend(word.end - word.begin);
            need_length(words.size() + 1);
            words.push_back(text_of({word}));
        }
        return Value(std::move(words));
    }

    Span without_empty_columns(Span line) const {
        line.end = line.begin + static_cast<u32>(cells_.view(line).find_last_not_of(U" \t,;") + 1);
        return cells_.trimmed(line);
    }

    // A first line of one or two numbers, if it is unlike the last line.
    std::vector<Span> take_sizes() {
        std::vector<Span> sizes = cells_.cells_of(lines_[0]);
        const auto is_size = [&](Span cell) {
            return whole_number(cells_.view(cell)) == std::ssize(lines_) - 1;
        };
        const auto is_number = [&](Span cell) {
            return whole_number(cells_.view(cell)).has_value();
        };
        if (lines_.size() < 2 || sizes.size() > 2 || !std::ranges::all_of(sizes, is_number) ||
            std::ranges::none_of(sizes, is_size))
            return {};
        const std::vector<Span> last = cells_.cells_of(lines_.back());
        if (last.size() == sizes.size() && std::ranges::all_of(last, is_number) &&
            cells_.view(last[0]).size() == cells_.view(sizes[0]).size())
            refuse_sizes(sizes);
        lines_.erase(lines_.begin());
        return sizes;
    }

    void need_sizes(const std::vector<Span>& sizes, const std::vector<Row>& rows) const {
        if (whole_number(cells_.view(sizes[0])) != std::ssize(rows)) refuse_sizes(sizes);
        if (sizes.size() == 2 &&
            (!have_one_width(rows) || whole_number(cells_.view(sizes[1])) != std::ssize(rows[0])))
            refuse_sizes(sizes);
    }

    [[noreturn]] void refuse_sizes(const std::vector<Span>& sizes) const {
        cells_.source().fail(
            sizes[0], "cannot tell whether this line is a row or gives sizes",
            "delete a line of sizes; or if it is a row, write the whole list in brackets");
    }

    // A first line is suspect if it is the input's name, or if it alone has another width and
    // letters of its own. Of a list of plain words, that says nothing.
    void need_no_title(const std::string& name, const std::vector<Row>& rows) const {
        if (rows.size() < 2) return;
        const Text first = cells_.view(without_empty_columns(lines_[0]));
        const Text rest = cells_.view({lines_[1].begin, lines_.back().end});
        const auto is_own_letter = [&](char32_t c) {
            return is_letter(c) && rest.find(c) == Text::npos;
        };
        const bool is_board = !is_word_list_ || has_any(rest, U".#*_+-01");
        const bool is_apart = rows.size() > 2 && rows[0].size() != rows[1].size() &&
                              have_one_width(std::span(rows).subspan(1));
        if (to_utf8(first) != name &&
            !(is_board && is_apart && std::ranges::any_of(first, is_own_letter)))
            return;
        cells_.source().fail(lines_[0], "cannot tell whether this line is a title or a row",
                             "delete a title; or if it is a row, write the whole list in brackets");
    }

    std::vector<Row> ended_by_bars() const {
        std::vector<Row> rows;
        for (const Span line : lines_) {
            Row fields = cells_.fields_of(line, '|');
            const Text text = cells_.view(line);
            // A Markdown table has a bar between all its cells, and perhaps before them.
            if (fields.size() > 1 && trimmed(text).starts_with('|')) fields.erase(fields.begin());
            if (fields.size() <= 1)
                fields =
                    characters_of({line.begin, line.begin + static_cast<u32>(text.rfind('|'))});
            rows.push_back(std::move(fields));
        }
        return rows;
    }

    std::vector<Row> cells_of_lines() const {
        std::vector<Row> rows;
        rows.reserve(lines_.size());
        const std::optional<char32_t> delimiter = cells_.delimiter_in(lines_);
        for (const Span line : lines_) {
            meter_.spend(line.end - line.begin);
            rows.push_back(delimiter ? cells_.fields_of(line, *delimiter)
                                     : between_blanks(without_empty_columns(line)));
        }
        const auto is_single = [&](Span cell) { return cell.end - cell.begin <= 1; };
        const auto all_rows = [&](auto is_so) { return std::ranges::all_of(rows, is_so); };
        const bool has_letters =
            all_rows([&](const Row& row) { return std::ranges::all_of(row, is_single); });
        const bool is_parted = !all_rows([](const Row& row) { return row.size() == 1; });
        if (delimiter) need_full_rows(rows, *delimiter);
        if (delimiter && (has_letters || !is_word_list_)) return rows;

        // Blanks part the cells of a board if they stand between all of them.
        const bool is_spaced =
            is_parted && have_one_width(rows) && (has_letters || type_.base == Type::Base::Bool);
        if (!is_word_list_ && is_spaced) return rows;
        if (delimiter || is_spaced || (!is_word_list_ && is_parted)) {
            const auto parted =
                std::ranges::find_if(rows, [](const Row& row) { return row.size() > 1; });
            cells_.source().fail(
                {(*parted)[0].end, (*parted)[0].end + 1},
                "cannot tell whether this parts the cells or belongs to the row",
                "write the rows with nothing between their cells; or if it belongs "
                "to them, put each row in quotes");
        }
        for (size_t i = 0; i < rows.size(); ++i)
            rows[i] = characters_of(unquoted(without_empty_columns(lines_[i])));
        need_no_blank_at_edge(rows);
        return rows;
    }

    // A row that stops short with a delimiter has an empty cell at its end.
    void need_full_rows(const std::vector<Row>& rows, char32_t delimiter) const {
        const size_t width = std::ranges::max(rows, {}, &Row::size).size();
        for (size_t i = 0; i < rows.size(); ++i) {
            if (rows[i].size() < width && cells_.view(lines_[i]).ends_with(delimiter))
                cells_.refuse_empty_cell({lines_[i].end, lines_[i].end});
        }
        const auto ends_so = [&](Span line) { return cells_.view(line).ends_with(delimiter); };
        if (rows.size() == width + 1 && std::ranges::all_of(lines_, ends_so))
            cells_.refuse_empty_cell({lines_[0].end, lines_[0].end});
    }

    void need_no_blank_at_edge(const std::vector<Row>& rows) const {
        const auto is_as_long = [&](Span line) {
            return cells_.view(line).size() == cells_.view(lines_[0]).size();
        };
        if (have_one_width(rows) || !std::ranges::all_of(lines_, is_as_long)) return;
        for (const Span line : lines_) {
            if (!cells_.view(line).starts_with(' ') && !cells_.view(line).ends_with(' ')) continue;
            cells_.source().fail(line,
                                 "cannot tell whether the blanks at the edge of this row are cells",
                                 "delete them; or if they are cells, put each row in quotes");
        }
    }

    Value text_of(const Row& pieces) const {
        std::u32string text;
        for (const Span piece : pieces) text += cells_.view(unquoted(piece));
        // CSV writes a quote twice.
        const bool is_quoted =
            pieces[0].begin > 0 && cells_.source().text()[pieces[0].begin - 1] == '"';
        for (size_t at = 0; is_quoted && (at = text.find(U"\"\"", at)) != Text::npos;)
            text.erase(at++, 1);
        return Value::of_text(text);
    }

    i64 number_of(Span cell) const {
        const Text text = cells_.view(cell);
        const Type type = type_.element().element();
        const auto is_among = [&](std::initializer_list<Text> words) {
            return std::ranges::count(words, text) > 0;
        };
        if (const auto number = whole_number(text); number && type == kInt) return *number;
        if (type == kBool && is_among({U"1", U"t", U"T", U"#", U"true", U"True", U"TRUE"}))
            return 1;
        if (type == kBool && is_among({U"0", U"f", U"F", U".", U"false", U"False", U"FALSE"}))
            return 0;
        cells_.source().fail(
            cell,
            fmt::format("{} does not stand for {}", quote(to_utf8(text)), type.with_article()),
            type == kInt ? "write one digit for each cell, as in \"012|120\""
                         : "write 1 or # for true and 0 or . for false, as in \"110|011\"");
    }

    Value board_of(const std::vector<Row>& rows) const {
        need_length(rows.size());
        std::vector<Value> board;
        for (const Row& row : rows) {
            meter_.spend(std::ssize(row));
            std::vector<Value> texts;
            Buffer<i64> numbers;
            for (const Span cell : row) {
                if (cell.begin == cell.end) cells_.refuse_empty_cell(cell);
                if (type_.base != Type::Base::Str) numbers.push_back(number_of(cell));
                if (type_.base == Type::Base::Str && !is_word_list_)
                    texts.push_back(text_of({cell}));
            }
            board.push_back(row.empty()     ? Value()
                            : is_word_list_ ? text_of(row)
                            : texts.empty() ? Value(std::move(numbers))
                                            : Value(std::move(texts)));
        }
        return Value(std::move(board));
    }

    Cells cells_;
    Meter& meter_;
    Type type_;
    bool is_word_list_;
    std::vector<Span> lines_;  // Those that are not empty.
};

}  // namespace

std::optional<Value> read_typed_board(Text text, const Type& type, Meter& meter) {
    assert(has_rows(type));
    if (text.starts_with('[')) return {};
    const Source source("the value", std::u32string(text));
    const BoardReader reader(source, type, meter);
    const Span line = reader.unquoted({0, static_cast<u32>(text.size())});
    text = text.substr(line.begin, line.end - line.begin);
    const bool is_word_list = type.element() == kStr;
    if (text.empty() || has_any(text, type.base == Type::Base::Str ? U"\"'" : U"\"'[(")) return {};
    // Without a bar, a list of strs is words between commas, and digits could be one number.
    if (!has_any(text, U"|") && (is_word_list || type.base == Type::Base::Int)) return {};
    if (!has_any(text, U",")) return reader.between_bars(line);
    if (is_word_list) return {};
    throw InputError("cannot tell whether its commas are cells");
}

std::optional<Value> read_saved_board(const Source& source, const Type& type,
                                      const std::string& name, Meter& meter) {
    return BoardReader(source, type, meter).saved(name);
}

Value read_typed_words(Text text) {
    const Source source("the value", std::u32string(text));
    const Cells cells(source);
    std::vector<Value> words;
    for (const Span word : cells.fields_of({0, static_cast<u32>(text.size())}, ',')) {
        if (word.begin == word.end) cells.refuse_empty_cell(word);
        words.push_back(Value::of_text(cells.view(word)));
    }
    return Value(std::move(words));
}

}  // namespace whowins::rules
