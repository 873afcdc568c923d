#pragma once

#include <string_view>

#include "workbench.hpp"

namespace whowins::bench {

// Prints its table, with the rows that hold the text. False if a target is missed.
bool run_survey(const Workbench& bench, std::string_view only);

}  // namespace whowins::bench
