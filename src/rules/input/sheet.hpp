// What the head of a file of numbers says about the rest: its titles, its columns, and whether it
// has one meaning.
#pragma once

#include "rules/input/cells.hpp"

namespace whowins::rules {

// Each member throws InputError where the file could be meant in two ways.
class Sheet {
public:
    // It keeps the reference.
    explicit Sheet(const Cells& cells);

    // Where the line after the titles begins.
    u32 body() const { return titles_.empty() ? 0 : titles_.back().end + 1; }
    // The first few lines that have cells.
    const std::vector<Span>& rows() const { return rows_; }
    bool has_titles() const { return !titles_.empty(); }

    // For the list called `name`: the column that holds it, or nothing if all cells are elements.
    std::optional<size_t> column_for(const std::string& name) const;
    // The cell of a line in that column.
    Span cell_in(Span line, size_t column) const;
    // For a list that has all the cells: whether the first of its `size` numbers counts the rest.
    bool opens_with_count(u64 size) const;

    // For a list of rows of `width` numbers, or of any if that is 0: whether the first column only
    // numbers them.
    bool has_row_numbers(size_t width) const;
    void need_no_empty_cell(Span line, bool may_end_early) const;

private:
    bool is_title(Span line) const;
    bool counts_rows() const;
    // The cell after the first mark, if all such marks could stand inside numbers.
    std::optional<Span> mark_inside_numbers(char32_t mark) const;
    void need_plain_marks() const;

    const Cells& cells_;
    std::vector<Span> titles_;
    std::vector<Span> rows_;
    std::vector<Span> names_;
    std::vector<size_t> filled_;  // The columns in which one of those rows has something.
    char32_t delimiter_ = ',';
};

}  // namespace whowins::rules
