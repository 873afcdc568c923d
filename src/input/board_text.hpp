// Boards that are typed as rows, such as "xo.|..x", or saved with a row to a line.
#pragma once

#include <optional>
#include <string_view>

#include "lang/source.hpp"
#include "lang/value.hpp"

namespace whowins {

// Each gives nothing if the text is to be read in another way, and throws InputError for rows with
// a cell that the type cannot hold. Needs: has_rows(type).
std::optional<Value> read_typed_board(std::u32string_view text, const Type& type);
std::optional<Value> read_saved_board(const Source& source, const Type& type);

// Whether the lines are rows of digits of one length, which could be numbers or a board.
bool looks_like_digit_board(std::u32string_view text);

}  // namespace whowins
