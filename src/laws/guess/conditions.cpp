#include "laws/guess/conditions.hpp"

#include <algorithm>

namespace whowins::laws {
namespace {

// A feature of at most this cost gets more conditions.
constexpr int kCheap = 4;
// Any two features of at most this cost are compared.
constexpr int kComparable = 6;
constexpr size_t kMaxComparable = 90;
constexpr size_t kMaxComparableFolds = 200;
constexpr i64 kMaxSetModulus = 48;
constexpr size_t kMinRowsPerResidue = 4;
constexpr int kMaxSetCost = 10;
constexpr int kPenaltyOfUnlike = 8;

std::vector<Rows> by_residue(const Column& x, i64 modulus) {
    std::vector<Rows> rows(modulus);
    for (size_t row = 0; row < x.values.size(); ++row) {
        const i64 rest = x.values[row] % modulus;
        rows[rest < 0 ? rest + modulus : rest].set(row);
    }
    return rows;
}

// A xor, a remainder or a truth is no amount. To compare one with an amount is short, but explains
// nothing.
bool is_flag(const Column& x) {
    const Expr& term = *x.term.expr;
    return term.op == Op::Xor || term.op == Op::BitXor ||
           (term.op == Op::Modulo && term.arg(1).op == Op::Literal) ||
           (term.op == Op::Choose && term.arg(1).op == Op::Literal);
}

// `x - y == 1` reads better as `x == y + 1`.
Candidate compare(Op form, const Candidate& x, i64 number) {
    const Expr& term = *x.expr;
    if (form == Op::Equal && is_indicator(term))
        return {number == 0 ? opposite(term.args[0]) : term.args[0], x.cost};
    if (x.expr->op != Op::Subtract || x.expr->arg(1).op == Op::Literal)
        return Candidate::binary(form, x, number);
    return Candidate::binary(form, {x.expr->args[0], x.cost - 2},
                             Candidate(x.expr->args[1], 1) + number);
}

}  // namespace

void Conditions::add(const Rows& rows, int penalty, FunctionRef<Candidate()> term) {
    table_.meter().spend(kMaxRows / 16);
    if (rows.none() || rows == table_.all()) return;
    const auto [known, is_new] =
        by_rows_.try_emplace(rows[0] ? rows ^ table_.all() : rows, all_.size());
    if (!is_new && all_[known->second].cost <= least_cost_) return;
    Condition made{term(), rows};
    made.cost = made.term.cost + penalty;
    if (is_new) {
        all_.push_back(std::move(made));
    } else if (made.cost < all_[known->second].cost) {
        all_[known->second] = std::move(made);
    }
}

void Conditions::add(const Column& condition) {
    if (condition.is_valid()) add(rows_of(condition), 0, [&] { return condition.term; });
}

void Conditions::add_bounds(const Column& x, const std::vector<i64>& numbers) {
    for (const i64 number : numbers) {
        add(rows_where(x.values.size(), [&](size_t row) { return x.values[row] == number; }), 0,
            [&] { return compare(Op::Equal, x.term, number); });
        add(rows_where(x.values.size(), [&](size_t row) { return x.values[row] < number; }), 0,
            [&] { return compare(Op::Less, x.term, number); });
        add(rows_where(x.values.size(), [&](size_t row) { return x.values[row] <= number; }), 0,
            [&] { return compare(Op::LessEqual, x.term, number); });
    }
}

void Conditions::add_remainders(const Column& x, i64 max_modulus) {
    for (i64 modulus = 2; modulus <= max_modulus; ++modulus) {
        const std::vector<Rows> rows = by_residue(x, modulus);
        const int penalty = modulus > 4 ? 1 : 0;
        for (i64 rest = 0; rest < modulus; ++rest)
            add(rows[rest], penalty, [&] { return equal(x.term % modulus, rest); });
        if (x.term.cost > kCheap) continue;
        // Runs of residues, which may go round.
        for (i64 first = 0; first < modulus; ++first) {
            Rows run = rows[first];
            for (i64 length = 2; length + 1 < modulus; ++length) {
                run |= rows[(first + length - 1) % modulus];
                add(run, penalty + 1, [&] { return less((x.term - first) % modulus, length); });
            }
        }
    }
}

// The residues at which there are losses, and those at which there are only losses.
void Conditions::add_residue_sets(const Column& x) {
    const Rows marked = rows_of(table_.wanted());
    for (i64 modulus = 4; modulus <= kMaxSetModulus; ++modulus) {
        const std::vector<Rows> rows = by_residue(x, modulus);
        if (std::ranges::any_of(rows,
                                [](const Rows& some) { return some.count() < kMinRowsPerResidue; }))
            continue;
        for (const bool is_pure : {false, true}) {
            std::vector<i64> members;
            Rows all;
            for (i64 rest = 0; rest < modulus; ++rest) {
                if (is_pure ? (rows[rest] & ~marked).any() : (rows[rest] & marked).none()) continue;
                members.push_back(rest);
                all |= rows[rest];
            }
            const int discount = std::min(0, kMaxSetCost - static_cast<int>(members.size()));
            add(all, discount, [&] { return among(x.term % modulus, members); });
        }
    }
}

void Conditions::add_comparisons(const Column& x, const Column& y) {
    const int penalty = is_flag(x) != is_flag(y) ? kPenaltyOfUnlike : 0;
    const int of_order = is_flag(x) || is_flag(y) ? kPenaltyOfUnlike : 0;
    const i64* const a = x.values.data();
    const i64* const b = y.values.data();
    const Rows same = rows_where(x.values.size(), [&](size_t row) { return a[row] == b[row]; });
    const Rows below = rows_where(x.values.size(), [&](size_t row) { return a[row] < b[row]; });
    add(same, penalty, [&] { return equal(x.term, y.term); });
    add(below, of_order, [&] { return less(x.term, y.term); });
    add(same | below, of_order, [&] { return at_most(x.term, y.term); });
}

// Any, the even ones and the odd ones.
void Conditions::add_powers_of_two(const Column& x) {
    const Column is_power = combine(Op::Equal, popcount(x), 1);
    add({is_power.term.priced(x.term.cost + 4), is_power.values});
    for (const i64 rest : {0, 1}) {
        const Column has_length = combine(Op::Equal, bit_length(x) % 2, rest);
        add({both(is_power.term, has_length.term).priced(x.term.cost + 7),
             (is_power * has_length).values});
    }
}

std::vector<i64> Conditions::bounds_for(const Column& x) const {
    std::vector<i64> numbers = {0, 1};
    if (x.term.cost <= kComparable) numbers.insert(numbers.end(), {2, -1, 3});
    if (x.term.cost > kCheap) return numbers;
    numbers.insert(numbers.end(), {-2, 4, 5, 6, 7, 8});
    for (const i64 number : table_.evidence().literals().numbers) {
        if (std::abs(number) <= 7) continue;
        for (const i64 near : {0, 1, -1, 2, -2}) numbers.push_back(number + near);
    }
    return numbers;
}

void Conditions::add_tier() {
    const std::vector<Column>& features = features_.all();
    const int tier = features_.tier();
    const bool is_shaped = table_.evidence().family().is_shaped();
    for (const Variable& variable : table_.variables()) {
        if (variable.type == kBool) add(table_.column(variable));
    }
    if (tier == 2 && !is_shaped)
        std::ranges::for_each(features_.bases(), [&](const Column& x) { add_powers_of_two(x); });
    std::vector<const Column*> comparable;
    for (size_t i = 0; i < features.size(); ++i) {
        const Column& x = features[i];
        const bool is_cheap = x.term.cost <= kCheap;
        const bool is_new = i >= features_done_;
        least_cost_ = x.term.cost;
        if (is_new) {
            add_bounds(x, bounds_for(x));
            add_remainders(x, is_shaped ? 4 : !is_cheap ? 3 : tier == 1 ? 8 : 4);
        }
        if (tier == 2 && !is_shaped && i < features_done_ && is_cheap) add_residue_sets(x);
        if (x.term.cost > (is_shaped ? kCheap : kComparable) ||
            comparable.size() == (is_shaped ? kMaxComparableFolds : kMaxComparable)) {
            for (const Column& base : features_.bases()) {
                if (is_new && (!is_shaped || base.term.cost == 1 || x.term.cost <= kComparable))
                    add_comparisons(x, base);
            }
            continue;
        }
        for (const Column* y : comparable) {
            if (is_new)
                y->term.cost < x.term.cost ? add_comparisons(x, *y) : add_comparisons(*y, x);
        }
        comparable.push_back(&x);
    }
    features_done_ = features.size();
    least_cost_ = 0;
    if (tier == kTiers && !is_shaped && !table_.is_of_scores()) {
        for (const Column& condition : fitted_conditions(table_, features_)) add(condition);
    }
    // Among equals, the one that came first stays first.
    std::ranges::stable_sort(all_, {}, &Condition::cost);
    for (size_t i = 0; i < all_.size(); ++i)
        by_rows_[all_[i].rows[0] ? all_[i].rows ^ table_.all() : all_[i].rows] = i;
}

}  // namespace whowins::laws
