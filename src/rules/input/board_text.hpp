// Boards that are typed as rows, such as "xo.|..x", and boards and words with a row to a line.
#pragma once

#include <optional>

#include "base/budget.hpp"
#include "rules/lang/source.hpp"
#include "rules/lang/value.hpp"

namespace whowins::rules {

// Each gives nothing if the text is to be read in another way. Each throws InputError for a cell
// that the type cannot hold, and for text that could be meant in two ways.
std::optional<Value> read_typed_board(std::u32string_view text, const Type& type, Meter& meter);
std::optional<Value> read_saved_board(const Source& source, const Type& type,
                                      const std::string& name, Meter& meter);

// A list[str] from words between commas.
Value read_typed_words(std::u32string_view text);

}  // namespace whowins::rules
