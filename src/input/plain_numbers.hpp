#pragma once

#include <optional>
#include <string_view>

#include "base/budget.hpp"
#include "base/buffer.hpp"

namespace whowins {

// Throws LengthError if a list or a str cannot be this long.
void need_length(u64 elements);

// The fast reader, for ints between blanks, commas, semicolons and line ends, perhaps all in one
// pair of brackets. It gives nothing for any other text, or for a number with a leading zero.
std::optional<Buffer<i64>> read_plain_numbers(std::string_view text, Budget& budget);

}  // namespace whowins
