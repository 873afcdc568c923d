// Lists of strs that are written without brackets.
#pragma once

#include <string_view>

#include "base/budget.hpp"
#include "lang/value.hpp"

namespace whowins {

// Words between commas.
Value read_typed_words(std::u32string_view text);

// A line for each, or one line of words. The quotes and the empty cells of CSV are left out.
Value read_saved_words(std::u32string_view text, Meter& meter);

}  // namespace whowins
