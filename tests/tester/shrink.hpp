#pragma once

#include <functional>

#include "tester/trial.hpp"

namespace whowins::testing::tester {

// A trial that still fails, with fewer switches, lines, operations and elements, and with smaller
// numbers. It ends when no one step is left that keeps it failing, or after `seconds`.
Trial shrink(Trial trial, const std::function<bool(const Trial&)>& still_fails, double seconds);

}  // namespace whowins::testing::tester
