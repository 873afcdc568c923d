// A state variable seen as a row of cells, one for each element that can be taken. It may be
// written as a set, a list of flags, an int used as a bit mask, or a list of what remains.
#pragma once

#include <functional>

#include "rules/lang/expr.hpp"

namespace whowins::analysis {

class Pool {
public:
    enum class Kind : u8 { Set, Flags, Mask, Remaining };

    Pool(ExprPtr variable, Kind kind) : variable_(std::move(variable)), kind_(kind) {}
    static std::vector<Kind> kinds_for(Type type);

    Kind kind() const { return kind_; }
    // Whether the elements are its members.
    bool has_members() const { return kind_ == Kind::Set || kind_ == Kind::Remaining; }
    // Whether it is the length of a list of flags, which never changes.
    bool is_fixed_length(const Expr& expr) const {
        return kind_ == Kind::Flags && expr.op == Op::Length && is_variable(expr.arg(0));
    }

    const ExprPtr& variable() const { return variable_; }
    bool is_variable(const Expr& expr) const { return same(expr, *variable_); }

    // An expression that reads one cell: which, and the same expression over a given cell.
    struct Read {
        ExprPtr element;
        std::function<ExprPtr(const ExprPtr& cell)> over;
    };
    std::optional<Read> match_read(const ExprPtr& expr) const;

    // The element, if `next` is the pool with that one cell changed, to something that depends on
    // no other. That holds only where changes_alone() says so.
    ExprPtr match_change(const Expr& next) const;
    // Whether that cell has changed, and no other: adding to a mask may carry, and a filter may
    // remove several copies.
    bool changes_alone(const Value& before, const Value& after, i64 name) const;

    // Whether `expr` is a sum with one term for each cell, and reads nothing else that varies.
    bool is_additive(const Expr& expr) const;

    // The one name of an element that can go by two, or nothing if the pool has no such cell.
    std::optional<i64> name_of(const Value& pool, i64 element) const;
    i64 cell(const Value& pool, i64 name) const;

private:
    ExprPtr variable_;
    Kind kind_;
};

}  // namespace whowins::analysis
