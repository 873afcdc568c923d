// Games that a word defines: `octal:0.137` and `subtract:1,3,4`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace whowins {

// The rules, as a file would have them; nothing if the word is of neither form. Throws InputError.
std::optional<std::string> rules_of_family(std::string_view word);

}  // namespace whowins
