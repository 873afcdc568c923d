// The numbers and texts that rules mention, which a law is likely to mention too.
#pragma once

#include <string>
#include <vector>

#include "laws/law/family.hpp"
#include "rules/lang/rules.hpp"

namespace whowins::laws {

struct Literals {
    std::vector<i64> numbers;  // Ascending. They include the values of the inputs that are held.
    std::vector<Value> texts;
    bool divides = false;  // Whether they speak of divisors or of primes.
};

Literals literals_of(const Family& family);
std::vector<i64> numbers_in(const Formula& formula);
}  // namespace whowins::laws
