// What people bring from C++, Python and printed formulas, and what to write in its place. Nothing
// here decides whether rules are valid: it only words an error that is certain.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "rules/lang/lexer.hpp"

namespace whowins::rules {

// Throws InputError if a habit explains why the token `at` is not expected.
void refuse_habit(const Source& source, std::span<const Token> tokens, size_t at);

// Each of these is empty if it knows no hint.
std::string_view hint_for_function(std::string_view name);
std::string_view hint_for_variable(std::string_view name);
std::string_view hint_for_type(std::string_view name);
std::string_view hint_for_character(char32_t c);

std::string hint_for_method(std::string_view method, std::string_view object);

// Adds a note if the error's line ends in what looks like a comment of C++.
void note_slash_comment(InputError& error);

}  // namespace whowins::rules
