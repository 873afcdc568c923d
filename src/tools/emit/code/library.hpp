// The small helpers that an emitted program may need. It gets only those that it names.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "whowins/programs.hpp"

namespace whowins::tools::emit {

// In such a text, a line "## NAME..." begins the helper that defines those names, after all that it
// uses. A line that begins "@TAG " or "@!TAG " is kept only with, or without, that tag. "$WORD" is
// filled in.
std::string_view cpp_helpers();
std::string_view cpp_solvers();
std::string_view python_helpers();
std::string_view python_solvers();

struct Variant {
    std::set<std::string, std::less<>> tags;
    std::map<std::string, std::string> fillings;  // By "$WORD".
};

std::set<std::string, std::less<>> helper_names(Language language);

// The includes or imports, and the helpers, that the code needs.
std::string preamble_for(Language language, std::string_view code, const Variant& variant);

// Whether `word` is one of the words, which have a blank on either side.
inline bool is_among(std::string_view word, std::string_view words) {
    return words.find(" " + std::string(word) + " ") != std::string_view::npos;
}

}  // namespace whowins::tools::emit
