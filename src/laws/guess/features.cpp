#include "laws/guess/features.hpp"

#include <algorithm>
#include <cassert>

#include "base/hash.hpp"

namespace whowins::laws {
namespace {

constexpr size_t kMaxBases = 7;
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
    for (const Variable& variable : table.variables()) {
        if (variable.type.is_number()) continue;
        for (const Candidate& fold : folds_of(table, variable, 0))
            bases_.push_back(table.evaluate(fold));
    }
    std::erase_if(bases_, [](const Column& base) { return !base.is_valid(); });
    if (bases_.size() > kMaxBases) bases_.erase(bases_.begin() + kMaxBases, bases_.end());
    for (i64 number = 2; number <= kMaxFactor; ++number) small_numbers_.push_back(number);
    for (const i64 number : table.evidence().literals().numbers) {
        if (number > kMaxFactor && small_numbers_.size() < kMaxSmallNumbers)
            small_numbers_.push_back(number);
    }
}

// Two columns with one hash count as the same. At worst that loses a guess.
void Features::add(Column column) {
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
    for (const Variable& variable : table_.variables()) {
        if (variable.type.is_number()) continue;
        for (const Candidate& fold : folds_of(table_, variable, tier_)) add(table_.evaluate(fold));
    }
    if (tier_ == 2) {
        for (const Column& x : bases_) add_functions(x);
        each_pair([&](const Column& x, const Column& y, bool) {
            add_linear(x, y);
            add_divisions(x, y);
        });
        add_sums_of_games();
    }
    if (tier_ == 3) add_nested();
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
                               (x - 1) ^ (y - 1), (x + 1) ^ (y + 1)})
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
              (x - y - 1) % (z + 1), (x + y) % (z + 1), (x - y) % z})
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
        for (const Column& made : {trailing_zeros(x - y), bit_length(x / y), x - y * y,
                                   2 * x - y * (y + 1), x % (y + 1) % 3, x % (y + 1) % 2})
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
