#include "rules/lang/pasted.hpp"

#include <algorithm>
#include <optional>

#include "base/function_ref.hpp"
#include "base/text.hpp"

namespace whowins::rules {
namespace {

using Line = std::u32string_view;

constexpr Line kLineBlanks = U" \t\u00A0";
constexpr size_t kMaxLineNumberDigits = 9;

// A soft hyphen, spaces of no width, and marks of the direction of writing.
bool is_invisible(char32_t c) {
    return c == 0xAD || c == 0x200B || c == 0x200E || c == 0x200F || (c >= 0x202A && c <= 0x202E) ||
           (c >= 0x2060 && c <= 0x2069) || c == 0xFEFF;
}

Line without_indent(Line line) {
    return line.substr(std::min(line.find_first_not_of(kLineBlanks), line.size()));
}

void each_line(Line text, FunctionRef<void(Line)> visit) {
    while (!text.empty()) {
        const Line line = text.substr(0, text.find('\n'));
        visit(line);
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
}

// Keeps of each line what `kept` gives, which is an end of it.
void cut_lines(std::u32string& text, FunctionRef<Line(Line)> kept) {
    size_t size = 0;
    each_line(text, [&](Line line) {
        const bool is_ended = line.data() + line.size() != text.data() + text.size();
        for (const char32_t c : kept(line)) text[size++] = c;
        if (is_ended) text[size++] = '\n';
    });
    text.resize(size);
}

bool is_fence(Line line) {
    line = without_indent(line);
    return line.starts_with(U"```") && line.find('`', line.find_first_not_of('`')) == Line::npos;
}

// Takes the number from the front of the line.
std::optional<int> take_line_number(Line& line) {
    line = without_indent(line);
    int number = 0;
    size_t digits = 0;
    for (; digits < std::min(line.size(), kMaxLineNumberDigits) && is_digit(line[digits]); ++digits)
        number = number * 10 + static_cast<int>(line[digits] - '0');
    line.remove_prefix(digits);
    return digits > 0 ? std::optional(number) : std::nullopt;
}

// Rules never begin with a digit, so this changes none that can be read as they are. What stands
// between a number and its line is known from the first line with text, which is not indented.
void cut_line_numbers(std::u32string& text) {
    int last = -1;
    bool are_numbered = true;
    std::optional<std::u32string> gap;
    each_line(text, [&](Line line) {
        if (!are_numbered || without_indent(line).empty()) return;
        const std::optional<int> number = take_line_number(line);
        are_numbered = number > last;
        last = number.value_or(last);
        if (const size_t first = line.find_first_not_of(U" \t.:|)│→"); !gap && first != Line::npos)
            gap = line.substr(0, first);
    });
    if (!are_numbered || !gap) return;
    cut_lines(text, [&](Line line) {
        take_line_number(line);
        return line.substr(std::ranges::mismatch(line, *gap).in1 - line.begin());
    });
}

}  // namespace

std::u32string without_invisibles(std::u32string text) {
    std::erase_if(text, is_invisible);
    return text;
}

Line trimmed(Line text) {
    text = without_indent(text);
    return text.substr(0, text.find_last_not_of(kLineBlanks) + 1);
}

std::u32string decode_pasted(std::string_view bytes) {
    std::u32string text = without_invisibles(decode_file(bytes));
    if (text.ends_with(0x1A)) text.pop_back();  // The end of a file, as DOS marks it.
    if (text.find(U"```") != Line::npos)
        cut_lines(text, [](Line line) { return is_fence(line) ? Line() : line; });
    return text;
}

std::u32string decode_rules(std::string_view bytes) {
    std::u32string text = decode_pasted(bytes);
    for (char32_t& c : text) {
        if (c == 0xA0) c = ' ';
        if (c == '\v' || c == 0x2028 || c == 0x2029) c = '\n';
    }
    cut_line_numbers(text);
    return text;
}

void need_plain_text(const Source& source) {
    const Line text = source.text();
    if (text.starts_with(U"PK\x03\x04") || text.starts_with(U"{\\rtf") ||
        text.starts_with(U"%PDF-")) {
        throw InputError(quote(source.name()) + " is a document or a workbook, not plain text",
                         "save it as plain text, or as CSV");
    }
    if (const size_t zero = text.find(U'\0'); zero != Line::npos) {
        source.fail({static_cast<u32>(zero), static_cast<u32>(zero)},
                    "this is a zero byte, as in binary data or in UTF-16 with no byte order mark",
                    "save the file as UTF-8 text");
    }
}

void refuse_encoding(const Source& source, u32 at) {
    source.fail({at, at + 1}, "this character is not valid UTF-8 text",
                "the file may be in GBK, Latin-1 or another encoding: save it as UTF-8");
}

}  // namespace whowins::rules
