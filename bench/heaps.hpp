#pragma once

#include <string_view>

#include "workbench.hpp"

namespace whowins::bench {

// Prints its tables, with the rows that hold the text. False if a target is missed.
bool run_heaps(const Workbench& bench, std::string_view only);

}  // namespace whowins::bench
