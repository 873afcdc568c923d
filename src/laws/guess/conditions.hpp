// The plain conditions of the grammar, each with the rows where it holds.
#pragma once

#include "laws/guess/features.hpp"

namespace whowins::laws {

struct Condition {
    Candidate term;
    Rows rows;
    int cost = 0;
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

private:
    void add(const Rows& rows, int penalty, FunctionRef<Candidate()> term);
    void add(const Column& condition);
    void add_bounds(const Column& x, const std::vector<i64>& numbers);
    void add_remainders(const Column& x, i64 max_modulus);
    void add_residue_sets(const Column& x);
    void add_comparisons(const Column& x, const Column& y);
    std::vector<i64> bounds_for(const Column& x) const;

    const Table& table_;
    const Features& features_;
    std::vector<Condition> all_;
    std::unordered_map<Rows, size_t> by_rows_;
    size_t features_done_ = 0;
};

// Conditions that no small grammar has, with their numbers fitted to the table: curves, Beatty
// sequences, powers and Fibonacci numbers. Some may be invalid.
std::vector<Column> fitted_conditions(const Table& table, const Features& features);

}  // namespace whowins::laws
