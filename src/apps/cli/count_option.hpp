#pragma once

#include <string>

#include "base/integers.hpp"

namespace whowins::apps::cli {

// The value of an option, written like that of an int input. Throws InputError unless it is from
// `least` to `most`.
u64 parse_count(const std::string& text, const char* option, i64 least, i64 most);

}  // namespace whowins::apps::cli
