#pragma once

#include <string_view>

#include "solve/answers/analyst.hpp"

namespace whowins::tools::play {

// The move that the text names: "take(3)" or "take 3", with " in " and the part where a game has
// several. It walks no range, so there may be any number of moves. Nothing if the text does not
// begin with the name of a move; an InputError if it does, but names no legal one.
std::optional<LegalMove> read_move(Analyst& analyst, const Layout& layout, std::string_view text,
                                   size_t game = 0);
// The same in any game of a sum. The text may end in " in game " and its number, and has to if the
// move is legal in several.
std::optional<LegalMove> read_move_in_sum(Analyst& analyst, const Layout& layout,
                                          std::string_view text);
// As that function reads it.
std::string full_name(const Analyst& analyst, const LegalMove& option);

// As read_move() for one game, in the part with this index.
std::optional<LegalMove> read_move_in(size_t part, Analyst& analyst, const Layout& layout,
                                      std::string_view text);

// The move's name without its part.
std::string bare_name(const LegalMove& option);

// The declared state variables as a move that ends the game leaves them, such as the board with
// its winning line. Nothing if they cannot be worked out.
std::optional<std::vector<Value>> state_at_end(Analyst& analyst, const Layout& layout,
                                               const LegalMove& option);

}  // namespace whowins::tools::play
