#include "input/word_list.hpp"

#include <algorithm>
#include <vector>

#include "base/text.hpp"
#include "input/plain_numbers.hpp"
#include "lang/pasted.hpp"

namespace whowins {
namespace {

using Phrase = std::u32string_view;

// Those that are not empty, without blanks around them. With `heeds_quotes`, no mark inside quotes
// parts them.
std::vector<Phrase> pieces_of(Phrase text, Phrase marks, bool heeds_quotes = false) {
    std::vector<Phrase> pieces;
    bool quoted = false;
    for (size_t begin = 0, at = 0; at <= text.size(); ++at) {
        if (heeds_quotes && at < text.size() && text[at] == '"') quoted = !quoted;
        if (at < text.size() && (quoted || marks.find(plain_form(text[at])) == Phrase::npos))
            continue;
        const Phrase piece = trimmed(text.substr(begin, at - begin));
        if (!piece.empty()) pieces.push_back(piece);
        begin = at + 1;
    }
    return pieces;
}

Value text_in_cell(Phrase cell) {
    if (cell.size() < 2 || !cell.starts_with('"') || !cell.ends_with('"'))
        return Value::of_text(cell);
    std::u32string text;
    for (size_t at = 1; at + 1 < cell.size(); ++at) {
        text += cell[at];
        if (cell[at] == '"' && cell[at + 1] == '"') ++at;
    }
    return Value::of_text(text);
}

// A sheet with an unused column ends every line in its delimiter.
void drop_empty_cells(std::vector<Phrase>& lines) {
    for (const char32_t delimiter : {U',', U';'}) {
        const auto ends_so = [&](Phrase line) { return line.ends_with(delimiter); };
        if (!std::ranges::all_of(lines, ends_so)) continue;
        for (Phrase& line : lines) line = line.substr(0, line.find_last_not_of(delimiter) + 1);
    }
    std::erase(lines, Phrase());
}

}  // namespace

Value read_typed_words(Phrase text) {
    std::vector<Value> words;
    for (const Phrase word : pieces_of(text, U",")) words.push_back(Value::of_text(word));
    return Value(std::move(words));
}

Value read_saved_words(Phrase text, Meter& meter) {
    std::vector<Phrase> cells = pieces_of(text, U"\n");
    if (cells.size() == 1) {
        cells = pieces_of(cells[0], U" \t,;", true);
    } else {
        drop_empty_cells(cells);
    }
    need_length(cells.size());
    std::vector<Value> words;
    for (const Phrase cell : cells) {
        meter.spend(std::ssize(cell));
        if (cell != U"\"\"") words.push_back(text_in_cell(cell));
    }
    return Value(std::move(words));
}

}  // namespace whowins
