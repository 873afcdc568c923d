// Random games on the ends of a list, in many wordings and with near misses among them.
#pragma once

#include "random/random_game.hpp"

namespace whowins::testing {

RandomGame random_interval_game();
RandomGame random_word_game();
RandomGame random_cutting_game();

// Wordings of a move that only cuts ends off `xs`; one that suits no str; and wordings of a move
// that may do something else.
std::vector<std::string> list_cuts();
std::string filter_cut();
std::vector<std::string> near_list_cuts();
// The rules with such moves, over a str if `text` is set. The inputs are `xs` and `unit`.
std::string cutting_rules(const std::vector<std::string>& moves, bool text);

}  // namespace whowins::testing
