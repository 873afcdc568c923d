// Games that a word defines: `octal:0.137` and `subtract:1,3,4`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/integers.hpp"
#include "base/layers.hpp"

namespace whowins::rules {

inline constexpr size_t kMaxSubtractionSteps = 100'000;

// With no blanks around it, and typographic forms as ASCII.
std::string plain_word(std::string_view text);

// Those of a list such as "1..5,10", in ascending order. Throws InputError.
std::vector<i64> subtraction_amounts(const std::string& list);

// The rules, as a file would have them; nothing if the word is of neither form. Throws InputError.
std::optional<std::string> rules_of_family(std::string_view word);

}  // namespace whowins::rules
