// Seeded property tests. RapidCheck shrinks a failure by making each pick smaller, so the simplest
// alternative should come first.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace whowins::testing {

// Runs `property` on `count` cases. It returns what is wrong, or nothing. WHOWINS_TEST_SEED gives
// other cases, and WHOWINS_TEST_SCALE that many times more.
void for_all(int count, const std::function<std::string()>& property);

// WHOWINS_TEST_SCALE, which may be a fraction; by default 1.
double test_scale();
// The least that a count over the cases has to reach: `count`, or 0 if they are scaled down.
inline int enough(int count) { return test_scale() < 1 ? 0 : count; }

// Inside a property: a number from low to high, both included.
int pick(int low, int high);
inline bool one_in(int times) { return pick(1, times) == times; }
inline std::string pick_number(int low, int high) { return std::to_string(pick(low, high)); }
std::string pick_from(const std::vector<std::string>& alternatives);

}  // namespace whowins::testing
