// The storage of a table, and the code for its cells.
#pragma once

#include "tools/emit/forms/forms.hpp"

namespace whowins::tools::emit {

class TableCells {
public:
    TableCells(Writer& writer, Worth worth, Table table);

    void allocate();
    // In the outermost loop of a rolling table: makes room for the next row.
    void roll();

    std::string type() const { return table_.has_short_scores ? "int" : stored_type(worth_); }
    size_t deciding() const { return table_.order.deciding; }
    ExprPtr range(size_t slot) const { return range_of(sides_[slot].low, sides_[slot].high); }
    // How many cells there are along that axis.
    ExprPtr width(size_t slot) const;

    // While the table is filled: the cell of a position that is at most one move ahead, and its
    // row.
    std::string after_move(const Next& position);
    std::string row_after_move(const Next& position);
    // The subscript within a row.
    std::string column(const ExprPtr& number);
    // Afterwards: the cell of a position, and whether it is there.
    std::string from_start(const Next& position);
    ExprPtr holds(const Next& position) const;

    std::string describe_size() const;

private:
    void keep_bounds(size_t slot);
    ExprPtr origin_of(size_t slot) const;
    Next within_margins(Next position) const;
    ExprPtr steps_from(const ExprPtr& from, const Next& position) const;
    std::string cell(const Next& position, const ExprPtr& from, size_t axes);
    bool holds_numbers() const { return step_ > 0 && axes_.size() == 1; }

    Writer& writer_;
    Script& script_;
    Worth worth_;
    Table table_;
    std::vector<Box::Side> sides_;
    std::vector<FillOrder::Axis> axes_;
    Next position_;
    i64 step_;  // The longest, in a rolling table; else 0.
    std::string name_;
};

}  // namespace whowins::tools::emit
