#pragma once

#include <string>

namespace whowins::testing {

std::string project_root();
// The whowins that is under test.
std::string binary_path();

}  // namespace whowins::testing
