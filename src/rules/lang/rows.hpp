// Boards as rows, such as "xo.|..x".
#pragma once

#include <optional>
#include <string>

#include "rules/lang/value.hpp"

namespace whowins::rules {

// Whether it is list[str], or a list of lists of strs, ints or bools.
bool has_rows(const Type& type);

// In quotes. Nothing unless the value is a rectangle of at least 2 by 2 characters, digits or
// bools that reads back as itself, with the quotes or without.
std::optional<std::string> show_rows(const Value& value, const Type& type, size_t max_characters);

}  // namespace whowins::rules
