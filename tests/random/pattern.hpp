// What the generators share: texts with gaps that are filled at random, inside a property.
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace whowins::testing {

using Spellings = std::vector<std::pair<std::string, std::string>>;

// Puts each value in the place of its name, in order. Then each `?` becomes a number from 1 to
// `largest`, and each `~` a word that ends the game.
std::string spelt(std::string text, const Spellings& names = {}, int largest = 5);

// One time in `times`, one of the patterns, spelt; otherwise nothing.
std::string perhaps(int times, const std::vector<std::string>& patterns);

// Such as "[3,0,2]".
std::string random_numbers(int count, int low, int high);

}  // namespace whowins::testing
