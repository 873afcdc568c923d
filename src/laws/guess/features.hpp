// The numbers of the grammar: what a law may compare, or give as a Grundy value.
#pragma once

#include <unordered_map>

#include "laws/guess/views.hpp"

namespace whowins::laws {

// The grammar is searched in tiers. Each has all that the one before has, and takes longer.
inline constexpr int kTiers = 3;

// Columns that are valid, not constant, and all different.
class Features {
public:
    // It keeps the reference.
    explicit Features(const Table& table);

    void add_tier();
    int tier() const { return tier_; }
    const std::vector<Column>& all() const { return all_; }
    // The variables that are numbers, and a few measures of each collection.
    const std::vector<Column>& bases() const { return bases_; }

private:
    void add(Column column);
    void add_folds();
    void add_beside_folds();
    void add_simple();
    void add_linear(const Column& x, const Column& y);
    void add_divisions(const Column& x, const Column& y);
    void add_functions(const Column& x);
    void add_number_theory(const Column& x);
    void add_sums_of_games();
    void add_nested();
    template <class Visit>
    void each_pair(const Visit& visit);

    const Table& table_;
    std::vector<Column> bases_;
    std::vector<Column> state_;   // The ints among the state.
    std::vector<Column> params_;  // And among the params.
    std::vector<View> lists_;
    std::vector<Viewing> views_;  // Of those lists, as far as this tier needs them.
    std::vector<Column> counts_;  // Of the elements in some classes.
    std::vector<i64> small_numbers_;
    std::vector<Column> all_;
    std::unordered_map<u64, size_t> by_hash_;
    int tier_ = 0;
};

}  // namespace whowins::laws
