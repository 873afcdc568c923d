// What the head of a file of numbers says about the rest: its titles, its columns, and where it
// could be meant otherwise than it is read.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "input/cells.hpp"

namespace whowins {

// "FILE:LINE: sentence".
std::string note_at(const Source& source, Span at, const std::string& sentence);

class Sheet {
public:
    // It keeps the reference.
    explicit Sheet(const Cells& cells);

    // Where the line after the titles begins.
    u32 body() const { return titles_.empty() ? 0 : titles_.back().end + 1; }
    // What parts the fields of a row.
    char32_t delimiter() const { return delimiter_; }
    // Readings that the user may not have meant, so far.
    const std::vector<std::string>& notes() const { return notes_; }

    // For the list called `name`: the column that holds it, or nothing if all cells are elements.
    // Throws InputError if the file is a table that does not say which.
    std::optional<size_t> column_for(const std::string& name);
    // Throws InputError if a line of that table has more fields than names, or is a total.
    void need_row(Span line, const std::vector<Span>& fields) const;
    // For a list of rows of `width` numbers, or of any if that is 0: whether the first column only
    // numbers them. Throws InputError if the cells of a row cannot be told apart.
    bool has_row_numbers(size_t width);

private:
    bool is_title(Span line) const;
    void find_delimiter();
    // Those in which a row has something.
    std::vector<size_t> filled_columns() const;
    std::optional<size_t> column_named(const std::string& name) const;
    bool counts_rows() const;
    bool is_index(size_t column) const;
    // The cell after the first mark, if all such marks could stand inside numbers.
    std::optional<Span> mark_inside_numbers(char32_t mark) const;
    void doubt_list();
    void note(Span at, const std::string& sentence);

    const Cells& cells_;
    std::vector<Span> titles_;
    std::vector<Span> rows_;  // The first few that have cells.
    std::vector<Span> names_;
    char32_t delimiter_ = ',';
    std::vector<std::string> notes_;
};

}  // namespace whowins
