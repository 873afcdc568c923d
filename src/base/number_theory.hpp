#pragma once

#include <vector>

#include "base/integers.hpp"

namespace whowins {

class Meter;

i64 isqrt(i64 n);
bool is_prime(i64 n);
// In ascending order.
std::vector<i64> divisors(i64 n);
// Up to and including n.
std::vector<i64> primes(i64 n, Meter& meter);
// No fewer than there are primes up to n.
i64 primes_at_most(i64 n);

}  // namespace whowins
