#pragma once

#include <string>

#include "rules/lang/type.hpp"

namespace whowins::rules {

// A value of the type, as one would type it after `name=` in a shell.
std::string typed_example(const Type& type);

}  // namespace whowins::rules
