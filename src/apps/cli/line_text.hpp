#pragma once

#include "apps/cli/console.hpp"
#include "solve/answers/solve.hpp"

namespace whowins::cli {

// "take(1)", or in a sum "take(1) in game 2".
std::string move_text(const Answer& answer, const std::string& name, size_t game);

// The answer's game of best play, a move to a line. `is_cut` says that it may go on.
void print_line(const Answer& answer, bool is_cut, Console& console);

template <class Item>
size_t widest_name(const Answer& answer, const std::vector<Item>& items) {
    size_t width = 0;
    for (const Item& item : items)
        width = std::max(width, move_text(answer, item.name, item.game).size());
    return width;
}

}  // namespace whowins::cli
