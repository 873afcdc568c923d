// The lines and cells of a file of values.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "rules/lang/source.hpp"

namespace whowins::rules {

// A whole number, however a spreadsheet or a script wrote it: "+5", "5.0", "1e3".
std::optional<i64> whole_number(std::u32string_view text);

class Cells {
public:
    // It keeps the reference.
    explicit Cells(const Source& source) : source_(source), text_(source.text()) {}

    const Source& source() const { return source_; }
    std::u32string_view view(Span span) const {
        return text_.substr(span.begin, span.end - span.begin);
    }

    bool has_line_at(u32 at) const { return at < text_.size(); }
    // Without its end, so the next line begins at `end + 1`.
    Span line_at(u32 at) const;

    // Takes the first cell off `rest`. Any blank, comma or semicolon parts cells, quotes join them,
    // and a '#' begins a comment.
    std::optional<Span> take_cell(Span& rest) const;
    std::vector<Span> cells_of(Span line) const;
    // As in CSV: only the delimiter parts fields, and they may be empty. Those at the end are not.
    std::vector<Span> fields_of(Span line, char32_t delimiter) const;
    // The tab, semicolon or comma that parts the fields of the first line that has several.
    std::optional<char32_t> delimiter_in(std::span<const Span> lines) const;
    [[noreturn]] void refuse_empty_cell(Span at) const;
    Span trimmed(Span span) const;
    // What stands between two cells if that is one character, in its plain form; otherwise 0.
    char32_t mark_between(Span left, Span right) const;

    // Throws InputError unless the cell is an int.
    i64 number_in(Span cell) const;

private:
    bool is_comment(u32 at) const;

    const Source& source_;
    std::u32string_view text_;
};

}  // namespace whowins::rules
