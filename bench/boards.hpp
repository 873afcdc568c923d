#pragma once

#include <string_view>

#include "workbench.hpp"

namespace whowins::bench {

// Each prints its table, with the rows that hold the text. False if a target is missed.
bool run_beside_peers(const Workbench& bench, std::string_view only);
bool run_on_threads(const Workbench& bench, std::string_view only);

}  // namespace whowins::bench
