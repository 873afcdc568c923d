#pragma once

#include <optional>
#include <string_view>

#include "base/budget.hpp"
#include "rules/lang/value.hpp"

namespace whowins::rules {

// The fast reader for lists and tuples of ints inside one another, as JSON and Python write them.
// It needs no memory but that of the value. It gives nothing for any other text or type.
std::optional<Value> read_nested_numbers(std::string_view text, const Type& type, Meter& meter);

}  // namespace whowins::rules
