#include "laws/guess/features.hpp"

#include <algorithm>
#include <cassert>

#include "base/hash.hpp"
#include "laws/guess/folds.hpp"
#include "laws/guess/own_terms.hpp"
#include "laws/guess/sources.hpp"

namespace whowins::laws {
namespace {

constexpr size_t kMaxBases = 9;
constexpr size_t kMostCounts = 10;
constexpr int kCostOfOwnTerm = 1;
// The dearest fold of each tier.
constexpr std::array<int, kTiers + 1> kFoldCosts = {0, 4, 6, 8};
constexpr size_t kMaxSmallNumbers = 8;
constexpr i64 kMaxFactor = 4;
constexpr i64 kMaxInnerModulus = 6;

// Some features are short, but seldom the plainest way to say something, and hard for provers.
Column dearer(Column column, int surcharge) {
    column.term = column.term.priced(column.term.cost + surcharge);
    return column;
}

// For x > 0.
Column trailing_zeros(const Column& x) {
    Column opposite = combine(Op::Negate, x);
    opposite.term.cost = x.term.cost;
    return bit_length(x & opposite) - 1;
}

}  // namespace

Features::Features(const Table& table) : table_(table) {
    for (const Variable& variable : table.variables()) {
        if (!variable.type.is_number()) continue;
        Column column = table.column(variable);
        if (variable.type == kBool) {
            add({Candidate::choose(column.term, 1, 0), column.values});
            continue;
        }
        if (variable.input != nullptr) (variable.is_state() ? state_ : params_).push_back(column);
        bases_.push_back(std::move(column));
    }
    for (const Column& base : bases_) add(base);
    for (const ExprPtr& term : terms_of_rules(table.evidence().family(), table.variables()))
        add(table.evaluate({term, kCostOfOwnTerm}));
    Sources sources = sources_of(table);
    lists_ = std::move(sources.lists);
    for (Column& measure : sources.measures) {
        const size_t known = all_.size();
        add(measure);
        if (all_.size() > known) bases_.push_back(std::move(measure));
    }
    std::ranges::for_each(sources.others, [&](Column& other) { add(std::move(other)); });
    if (bases_.size() > kMaxBases) bases_.erase(bases_.begin() + kMaxBases, bases_.end());
    for (i64 number = 2; number <= kMaxFactor; ++number) small_numbers_.push_back(number);
    for (const i64 number : table.evidence().literals().numbers) {
        if (number > kMaxFactor && small_numbers_.size() < kMaxSmallNumbers)
            small_numbers_.push_back(number);
    }
}

// Two columns with one hash count as the same. At worst that loses a guess.
void Features::add(Column column) {
    if (column.is_valid() && column.term.expr->type == kBool)
        column.term = Candidate::choose(column.term, 1, 0).priced(column.term.cost);
    table_.meter().spend(std::ssize(column.values) / 16);
    const std::vector<i64>& values = column.values;
    if (std::ranges::adjacent_find(values, std::not_equal_to()) == values.end()) return;

    const u64 hash =
        hash_bytes({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(i64)});
    const auto [known, is_new] = by_hash_.try_emplace(hash, all_.size());
    if (is_new) {
        all_.push_back(std::move(column));
    } else if (column.term.cost < all_[known->second].term.cost) {
        all_[known->second].term = column.term;
    }
}

// In both orders; the flag says if it is that of the rules.
template <class Visit>
void Features::each_pair(const Visit& visit) {
    for (const Column& x : bases_) {
        for (const Column& y : bases_) {
            if (&x != &y) visit(x, y, &x < &y);
        }
    }
}

void Features::add_tier() {
    assert(tier_ < kTiers);
    ++tier_;
    if (tier_ == 1) add_simple();
    if (!lists_.empty()) {
        add_folds();
        if (tier_ == 2) add_beside_folds();
        return;
    }
    if (tier_ == 2) {
        for (const Column& x : bases_) add_functions(x);
        each_pair([&](const Column& x, const Column& y, bool) {
            add_linear(x, y);
            add_divisions(x, y);
        });
        add_sums_of_games();
        for (const Column& x :
             table_.evidence().literals().divides ? bases_ : std::vector<Column>())
            add_number_theory(x);
    }
    if (tier_ == 3) add_nested();
}

void Features::add_folds() {
    const int least = kFoldCosts.at(tier_ - 1);
    const int most = kFoldCosts.at(tier_);
    for (const View& list : lists_)
        std::ranges::move(views_of(table_, list, least - 1, most - 1), std::back_inserter(views_));
    for (const Viewing& viewing : views_)
        each_fold(table_, viewing, least, most, [&](Column fold) {
            const size_t known = all_.size();
            const Expr& term = *fold.term.expr;
            const bool is_count = term.op == Op::Sum && term.arg(0).arg(1).op == Op::Equal &&
                                  viewing.view.term.cost == 1;
            add(std::move(fold));
            if (is_count && all_.size() > known && counts_.size() < kMostCounts)
                counts_.push_back(all_.back());
        });
}

// There are so many folds that the bases get only the likeliest of their terms.
void Features::add_beside_folds() {
    for (const Column& x : counts_) {
        for (const Column& y : counts_) {
            if (&x >= &y) continue;
            for (const Column& made : {x - y, abs(x - y), min(x, y)})
                add({made.term.priced(std::max(x.term.cost, y.term.cost) + 2), made.values});
        }
    }
    for (const Column& x : bases_) {
        for (const Column& made : {2 * x, x / 2, x % 2, (x + 1) / 2, x * (x - 1) / 2}) add(made);
    }
    each_pair([&](const Column& x, const Column& y, bool) {
        for (const Column& made :
             {x - 2 * y, x / y, combine(Op::MaxOfTwo, x - y, 0), x - y * (y - 1) / 2})
            add(made);
    });
}

void Features::add_simple() {
    for (const Column& x : bases_) add(x);
    each_pair([&](const Column& x, const Column& y, bool is_in_order) {
        for (const Column& made : {x - y, x % y, x % (y + 1)}) add(made);
        if (!is_in_order) return;
        for (const Column& made : {x + y, abs(x - y), min(x, y), max(x, y), x ^ y}) add(made);
    });
    if (state_.size() < 3) return;
    for (const Op form : {Op::Add, Op::BitXor}) {
        Column total = state_[0];
        for (size_t i = 1; i < state_.size(); ++i) total = combine(form, total, state_[i]);
        // As cheap as a fold over a list.
        add({total.term.priced(2), total.values});
    }
}

void Features::add_linear(const Column& x, const Column& y) {
    for (const i64 factor : small_numbers_) {
        add(x - factor * y);
        add(x + factor * y);
        add(min(x, y / factor));
        add(x - y / factor);
    }
    add(2 * x - 3 * y);
    for (const Column& made : {dearer(x * y, 6), dearer(x & y, 2), dearer(gcd(x, y), 7),
                               (x - 1) ^ (y - 1), (x + 1) ^ (y + 1), bit_length(x) - bit_length(y)})
        add(made);
    for (const Column& z : bases_) {
        if (&z == &x || &z == &y || &y < &x) continue;
        for (const Column& made : {x + y - z, x + y + z, x ^ y ^ z, (x - y) ^ z, (y - x) ^ z})
            add(made);
    }
}

void Features::add_divisions(const Column& x, const Column& y) {
    for (const Column& divisor : {y, y + 1, y + 2, y - 1, 2 * y, 2 * y + 1, 2 * y + 2}) {
        for (const Column& dividend : {x, x - 1, x + 1}) add(dividend % divisor);
        add(x / divisor);
    }
    add((x - 1) / y);
    for (const Column& z : bases_) {
        if (&z == &x || &z == &y || bases_.size() > 4) continue;
        for (const Column& made :
             {x % (y + z), (x - 1) % (y + z), x % (y + z) / y, (x - y) % (z + 1),
              (x - y - 1) % (z + 1), dearer((x + y) % (z + 1), 3), (x - y) % z})
            add(made);
    }
}

void Features::add_functions(const Column& x) {
    for (i64 modulus = 2; modulus <= kMaxInnerModulus; ++modulus) add(x % modulus);
    for (const i64 number : small_numbers_) {
        add(x / number);
        if (number <= kMaxFactor) continue;
        add(x % number);
        add(x % (number + 1));
    }
    for (const Column& made : {2 * x, (x + 1) / 2, x & (x - 1), x & (x + 1), x ^ (x / 2)})
        add(made);
    for (const Column& shifted : {x, x + 1, x - 1}) {
        for (const Column& made : {popcount(shifted), bit_length(shifted), isqrt(shifted)})
            add(dearer(made, 4));
        add(trailing_zeros(shifted));
    }
    add((isqrt(8 * x + 1) - 1) / 2);  // How many triangular numbers there are up to x.
    add(table_.evaluate(Candidate::unary(Op::Total, Candidate::unary(Op::Digits, x.term, kIntList))
                            .priced(x.term.cost + 3)));
}

void Features::add_number_theory(const Column& x) {
    const ExprPtr of_x = table_.evidence().family().call("factors", {x.term.expr});
    const View factors = table_.view({of_x, x.term.cost + 2});
    const ExprPtr each = table_.element();
    const auto add_measure = [&](int cost, const std::function<ExprPtr(const ExprPtr&)>& make) {
        const View measure = table_.derive(factors, cost, make);
        Column column{measure.term, {}};
        for (const Value& row : measure.rows) column.values.push_back(row.number());
        add(std::move(column));
    };
    add_measure(0, &length_of);
    add_measure(2, [](const ExprPtr& all) { return length_of(make(Op::ToSet, kSet, {}, {all})); });
    add_measure(2, [&](const ExprPtr& all) {
        return fold_over(Op::Sum, each, all, apply(Op::Modulo, each, make_int(2)));
    });
    for (const Op op : {Op::Min, Op::Max})
        add_measure(2, [&](const ExprPtr& all) {
            return or_default(fold_over(op, each, all, each), make_int(1));
        });
}

// Where each int of the state is a game of its own, the values add.
void Features::add_sums_of_games() {
    if (state_.size() < 2) return;
    const auto add_sum = [&](const auto& value_of) {
        Column total = value_of(state_[0]);
        for (size_t i = 1; i < state_.size(); ++i) total = total ^ value_of(state_[i]);
        add(total);
    };
    for (i64 modulus = 2; modulus <= kMaxInnerModulus; ++modulus)
        add_sum([&](const Column& x) { return x % modulus; });
    for (const i64 number : small_numbers_) {
        add_sum([&](const Column& x) { return x % (number + 1); });
        add_sum([&](const Column& x) { return x / number; });
    }
    for (const Column& param : params_) add_sum([&](const Column& x) { return x % (param + 1); });
    add_sum([](const Column& x) { return x - 1; });
    add_sum(trailing_zeros);
}

void Features::add_nested() {
    each_pair([&](const Column& x, const Column& y, bool is_in_order) {
        for (i64 first = 2; first <= kMaxInnerModulus && is_in_order && bases_.size() <= 3;
             ++first) {
            for (i64 second = 2; second <= kMaxInnerModulus; ++second) {
                add((x % first) ^ (y % second));
                if (first <= kMaxFactor && second <= kMaxFactor) add(min(x / first, y / second));
            }
        }
        for (const Column& made :
             {trailing_zeros(x - y), bit_length(x / y), x - y * y, 2 * x - y * (y + 1),
              x * (x + 1) % y, x * (x + 1) / 2 % y, x % (y + 1) % 3, x % (y + 1) % 2})
            add(made);
        if (!is_in_order) return;
        const Column low = min(x, y);
        const Column high = max(x, y);
        for (const Column& made :
             {high / low, high % low, high - 2 * low, high - 3 * low, trailing_zeros(x + y),
              trailing_zeros(gcd(x, y)), popcount(x ^ y), (x + y) / 2, (x + y) / 3, abs(x - y) / 2,
              (x + y) % 3, (x + y) % 2})
            add(made);
    });
}

}  // namespace whowins::laws
