// Canonical forms as people write them, in the notation of CGSuite:
//
//   -3/4  *  *2  ^  v*  ^^*  ^3  1/2v   a number, then ups or downs, then a nimber
//   +-1  +-(*,^)  +-{2|1}               the options of Right are the negatives of those of Left
//   Tiny(2)  Miny(1/4)                  {0||0|-2} and {1/4|0||0}
//   {a,b|c}  {2|0||-1}                  more slashes bind less tightly
#pragma once

#include <string>
#include <string_view>

#include "solve/values/canonical_forms.hpp"

namespace whowins::solve {

struct FormText {
    std::string head;   // At most as many characters as were asked for.
    double length = 0;  // Of the whole text.
    size_t forms = 0;   // How many different ones it is made of.

    bool is_whole() const { return static_cast<double>(head.size()) == length; }
};

// Equal games have the same text in every store.
FormText write_form(CanonicalForms& forms, Form form, size_t most);
std::vector<FormText> write_forms(CanonicalForms& forms, std::span<const Form> all, size_t most);
// The options in the order in which they are written.
std::vector<Form> options_as_written(CanonicalForms& forms, Form form, int player);
// For messages. A long one is cut short with "...".
std::string name_of(CanonicalForms& forms, Form form);

// Whether the word begins as only a value does, and not as the name of a game.
bool looks_like_value(std::string_view word);
// It also reads sums, differences, brackets, ^[n], ^<n>, "up", "down" and the signs for those.
// Throws InputError.
Form read_form(CanonicalForms& forms, std::string_view text);

inline constexpr size_t kMaxMovesOfValue = 10'000;
// The text of rules whose start has this value. Throws LimitError past that many moves.
std::string rules_of_form(CanonicalForms& forms, Form form);

}  // namespace whowins::solve
