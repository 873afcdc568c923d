#pragma once

#include <string_view>

#include "workbench.hpp"

namespace whowins::bench {

// Prints its table, with the rows that hold the text. False if a target is missed. It needs
// Node.js and Chromium.
bool run_playground(const Workbench& bench, std::string_view only);

}  // namespace whowins::bench
