#pragma once

#include <string_view>

#include "solve/analyst.hpp"

namespace whowins::play {

// The move that the text names: "take(3)" or "take 3", with " in " and the part where a game has
// several. It walks no range, so there may be any number of moves. Nothing if the text does not
// begin with the name of a move; an InputError if it does, but names no legal one.
std::optional<LegalMove> read_move(Analyst& analyst, const Layout& layout, std::string_view text,
                                   size_t game = 0);

}  // namespace whowins::play
