#include "base/number_theory.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cmath>
#include <numeric>

#include "base/budget.hpp"

namespace whowins {
namespace {

// As Miller-Rabin bases, these decide every number below 2^64 (OEIS A014233).
constexpr std::array<u64, 12> kSmallPrimes = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
// The first four decide every number below this.
constexpr u64 kFourBasesBelow = 3215031751;

u64 multiply_mod(u64 a, u64 b, u64 modulus) {
    if (modulus >> 32 == 0) return a * b % modulus;
    return static_cast<u64>(static_cast<u128>(a) * b % modulus);
}

bool is_strong_probable_prime(u64 n, u64 base) {
    const int twos = std::countr_zero(n - 1);
    u64 power = 1;
    for (u64 exponent = (n - 1) >> twos; exponent > 0; exponent /= 2) {
        if (exponent % 2 != 0) power = multiply_mod(power, base, n);
        base = multiply_mod(base, base, n);
    }
    if (power == 1) return true;
    for (int i = 0; i < twos; ++i, power = multiply_mod(power, power, n)) {
        if (power == n - 1) return true;
    }
    return false;
}

// A proper factor by Pollard's rho.
u64 some_factor(u64 n) {
    assert(n % 2 == 1);
    for (u64 shift = 1;; ++shift) {
        const auto next = [&](u64 x) { return (multiply_mod(x, x, n) + shift) % n; };
        u64 factor = 1;
        for (u64 slow = 2, fast = 2; factor == 1;) {
            slow = next(slow);
            fast = next(next(fast));
            factor = std::gcd(std::max(slow, fast) - std::min(slow, fast), n);
        }
        if (factor != n) return factor;
    }
}

void add_prime_factors(i64 n, std::vector<i64>& factors) {
    if (n == 1) return;
    if (is_prime(n)) {
        factors.push_back(n);
        return;
    }
    const auto factor = static_cast<i64>(some_factor(n));
    add_prime_factors(factor, factors);
    add_prime_factors(n / factor, factors);
}

}  // namespace

i64 isqrt(i64 n) {
    assert(n >= 0);
    auto root = static_cast<u64>(std::sqrt(static_cast<double>(n)));
    while (root * root > static_cast<u64>(n)) --root;
    while ((root + 1) * (root + 1) <= static_cast<u64>(n)) ++root;
    return static_cast<i64>(root);
}

bool is_prime(i64 n) {
    if (n < 2) return false;
    const auto number = static_cast<u64>(n);
    for (const u64 prime : kSmallPrimes) {
        if (number % prime == 0) return number == prime;
    }
    if (number < kSmallPrimes.back() * kSmallPrimes.back()) return true;
    return std::all_of(kSmallPrimes.begin(),
                       number < kFourBasesBelow ? kSmallPrimes.begin() + 4 : kSmallPrimes.end(),
                       [&](u64 base) { return is_strong_probable_prime(number, base); });
}

std::vector<i64> divisors(i64 n) {
    assert(n >= 1);
    std::vector<i64> factors;
    for (const u64 small : kSmallPrimes) {
        for (const auto prime = static_cast<i64>(small); n % prime == 0; n /= prime) {
            factors.push_back(prime);
        }
    }
    add_prime_factors(n, factors);
    std::sort(factors.begin(), factors.end());
    std::vector<i64> found = {1};
    size_t from = 0;  // A repeated factor multiplies only what its last copy added.
    for (size_t i = 0; i < factors.size(); ++i) {
        const size_t to = found.size();
        if (i == 0 || factors[i] != factors[i - 1]) from = 0;
        for (; from < to; ++from) found.push_back(found[from] * factors[i]);
    }
    std::sort(found.begin(), found.end());
    return found;
}

i64 primes_at_most(i64 n) {
    const auto x = static_cast<double>(n);
    return n < 17 ? 6 : static_cast<i64>(1.26 * x / std::log(x));
}

std::vector<i64> primes(i64 n, Meter& meter) {
    constexpr i64 kSegment = 1 << 15;
    std::vector<i64> found;
    std::vector<char> composite;
    for (i64 low = 2; low <= n;) {
        // Below low * low, the primes found so far sieve the whole segment.
        const i64 size = std::min({kSegment, n - low + 1, low < kSegment ? low * (low - 1) : n});
        composite.assign(size, 0);
        for (const i64 prime : found) {
            if (prime * prime >= low + size) break;
            for (i64 at = (prime - low % prime) % prime; at < size; at += prime) composite[at] = 1;
        }
        for (i64 at = 0; at < size; ++at) {
            if (composite[at] == 0) found.push_back(low + at);
        }
        meter.spend(size);
        low += size;
    }
    return found;
}

}  // namespace whowins
