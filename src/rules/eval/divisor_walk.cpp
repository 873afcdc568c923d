#include "rules/eval/divisor_walk.hpp"

#include <algorithm>
#include <cassert>
#include <initializer_list>
#include <numeric>

#include "base/number_theory.hpp"

namespace whowins::rules {
namespace {

constexpr i64 kBlock = 2048;
constexpr int kStreak = 8;
constexpr i64 kLargestSieved = i64{1} << 32;
// Trying this few numbers is quicker than factoring one above kHardToFactor.
constexpr i64 kShortRange = 64;
constexpr i64 kHardToFactor = 1 << 20;

bool all_within(std::initializer_list<i64> numbers, i64 largest) {
    return std::all_of(numbers.begin(), numbers.end(),
                       [&](i64 n) { return -largest <= n && n <= largest; });
}

}  // namespace

void DivisorWalker::sieve_block(i64 first, Meter& meter) {
    const i64 end = first + kBlock;
    // Every pair d * q with d <= q, by rising d.
    const auto each_pair = [&](const auto& visit) {
        for (i64 d = 1; d * d < end; ++d) {
            for (i64 q = std::max(d, (first + d - 1) / d); d * q < end; ++q)
                visit(d * q - first, d, q);
        }
    };
    meter.spend(kBlock + isqrt(end));
    block_first_ = first;
    starts_.assign(kBlock + 1, 0);
    each_pair([&](i64 at, i64 d, i64 q) { starts_[at + 1] += d == q ? 1 : 2; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    sieved_.resize(starts_.back());
    std::vector<u32> placed(kBlock);
    each_pair([&](i64 at, i64 d, i64 q) {
        sieved_[starts_[at] + placed[at]] = d;
        sieved_[starts_[at + 1] - ++placed[at]] = q;
    });
}

std::span<const i64> DivisorWalker::divisors_of(i64 n, Meter& meter) {
    assert(n >= 1);
    if (n != last_asked_)
        streak_ = std::abs(n - last_asked_) == 1 ? std::min(streak_ + 1, kStreak) : 0;
    last_asked_ = n;
    const i64 first = n - n % kBlock;
    if (starts_.empty() || first != block_first_) {
        if (streak_ < kStreak || n > kLargestSieved) {
            meter.spend(100);
            factored_ = divisors(n);
            return factored_;
        }
        sieve_block(first, meter);
    }
    return std::span(sieved_).subspan(starts_[n - first],
                                      starts_[n - first + 1] - starts_[n - first]);
}

std::optional<std::span<const i64>> DivisorWalker::walk(i64 first, i64 last, i64 x, i64 origin,
                                                        i64 largest, Meter& meter) {
    if (x == 0 || !all_within({first, last, x, origin}, largest)) return {};
    if (std::abs(x) > kHardToFactor && static_cast<i128>(last) - first < kShortRange) return {};
    std::span<const i64> positive = divisors_of(std::abs(x), meter);
    if (origin == 0 && first > 0) {
        while (!positive.empty() && positive.front() < first) positive = positive.subspan(1);
        while (!positive.empty() && positive.back() > last)
            positive = positive.first(positive.size() - 1);
        return positive;
    }
    walk_.clear();
    const auto offer = [&](i128 k) {
        if (first <= k && k <= last) walk_.push_back(static_cast<i64>(k));
    };
    std::for_each(positive.rbegin(), positive.rend(),
                  [&](i64 d) { offer(static_cast<i128>(origin) - d); });
    offer(origin);
    for (const i64 d : positive) offer(static_cast<i128>(origin) + d);
    return walk_;
}

Progression multiple_walk(i64 first, i64 last, i64 x, i64 largest) {
    const i64 step = x != 0 && all_within({first, last, x}, largest) ? std::abs(x) : 1;
    const i128 lowest = -floor_div(-static_cast<i128>(first), step) * step;
    if (lowest > last) return {};
    return Progression::until(static_cast<i64>(lowest), static_cast<i128>(last) + 1, step);
}

}  // namespace whowins::rules
