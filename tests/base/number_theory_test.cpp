#include "base/number_theory.hpp"

#include <gtest/gtest.h>

#include "base/budget.hpp"
#include "rules/eval/divisor_walk.hpp"
#include "support/layers.hpp"

namespace whowins::testing {
namespace {

std::vector<i64> by_trial(i64 n) {
    std::vector<i64> found;
    for (i64 d = 1; d <= n; ++d) {
        if (n % d == 0) found.push_back(d);
    }
    return found;
}

TEST(NumberTheory, DivisorsAgreeWithTrialDivision) {
    Budget budget;
    Meter meter(budget);
    DivisorWalker walker;
    for (i64 n = 1; n < 5000; ++n) {
        const std::span<const i64> sieved = walker.divisors_of(n, meter);
        ASSERT_EQ(divisors(n), by_trial(n)) << n;
        ASSERT_EQ(std::vector(sieved.begin(), sieved.end()), by_trial(n)) << n;
    }
}

TEST(NumberTheory, TheSieveAgreesWithTheTest) {
    Budget budget;
    Meter meter(budget);
    std::vector<i64> tested;
    for (i64 n = -2; n <= 100'000; ++n) {
        if (is_prime(n)) tested.push_back(n);
        ASSERT_LE(std::ssize(tested), primes_at_most(n));
    }
    EXPECT_EQ(tested.size(), 9592U);
    EXPECT_EQ(primes(100'000, meter), tested);
}

TEST(NumberTheory, LargeNumbers) {
    EXPECT_TRUE(is_prime((i64{1} << 61) - 1));
    EXPECT_FALSE(is_prime(i64{151} * 751 * 28351));           // Fools the first four bases.
    EXPECT_FALSE(is_prime(i64{149491} * 747451 * 34233211));  // Fools the first nine.
    const i64 prime = 1'000'000'007;
    EXPECT_EQ(divisors(prime * prime), (std::vector<i64>{1, prime, prime * prime}));
    EXPECT_EQ(isqrt(prime * prime - 1), prime - 1);
    EXPECT_EQ(isqrt(kMaxInt), 3'037'000'499);
}

}  // namespace
}  // namespace whowins::testing
