#pragma once

#include <cstdint>
#include <string>
#include <variant>

namespace whowins::apps::survey {

// A value of SQL: NULL, an integer, a real or a text.
using Cell = std::variant<std::monostate, std::int64_t, double, std::string>;

}  // namespace whowins::apps::survey
