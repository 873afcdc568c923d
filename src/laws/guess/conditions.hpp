// The plain conditions of the grammar, each with the rows where it holds.
#pragma once

#include "laws/guess/features.hpp"

namespace whowins::laws {

struct Condition {
    Candidate term;
    Rows rows;
    int cost = 0;

    bool is_of_parity() const {
        const Expr& test = *term.expr;
        return test.op == Op::Equal && test.arg(0).op == Op::Modulo &&
               test.arg(0).arg(1).is_number(2);
    }
};

// All different, and none the opposite of another.
class Conditions {
public:
    // It keeps the references.
    Conditions(const Table& table, const Features& features) : table_(table), features_(features) {}

    // Adds those on the latest tier of the features.
    void add_tier();
    // The cheapest first.
    const std::vector<Condition>& all() const { return all_; }

    // The one that holds at just these rows, or at just the others. Null if there is none.
    const Condition* find(const Rows& rows) const {
        const auto found = by_rows_.find(rows[0] ? rows ^ table_.all() : rows);
        return found != by_rows_.end() ? &all_[found->second] : nullptr;
    }

private:
    void add(const Rows& rows, int penalty, FunctionRef<Candidate()> term);
    void add(const Column& condition);
    void add_bounds(const Column& x, const std::vector<i64>& numbers);
    void add_remainders(const Column& x, i64 max_modulus);
    void add_residue_sets(const Column& x);
    void add_comparisons(const Column& x, const Column& y);
    void add_powers_of_two(const Column& x);
    std::vector<i64> bounds_for(const Column& x) const;

    const Table& table_;
    const Features& features_;
    std::vector<Condition> all_;
    std::unordered_map<Rows, size_t> by_rows_;
    size_t features_done_ = 0;
    int least_cost_ = 0;  // Of the conditions on the feature in hand.
};

// Conditions that no small grammar has, with their numbers fitted to the table: curves, Beatty
// sequences, powers and Fibonacci numbers. Some may be invalid.
std::vector<Column> fitted_conditions(const Table& table, const Features& features);

}  // namespace whowins::laws
