#include "support/paths.hpp"

namespace whowins::testing {

std::string project_root() { return WHOWINS_ROOT; }

std::string binary_path() { return WHOWINS_BINARY; }

}  // namespace whowins::testing
