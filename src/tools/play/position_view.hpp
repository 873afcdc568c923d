#pragma once

#include <string>

#include "solve/answers/analyst.hpp"

namespace whowins::tools::play {

// What a player has to see: the params that are collections, and the state, with boards as grids.
// A str or a list whose length is a multiple of `columns` is a board too, unless that is 0. Each
// line is indented and ended. It assumes that the layout is of one game, whose rules as written are
// `rules`.
std::string view_of(const Layout& layout, Analyst& analyst, size_t columns);

}  // namespace whowins::tools::play
