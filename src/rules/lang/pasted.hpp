// What a web page, a chat or an editor adds to a text, or does to it. Lines keep their numbers.
#pragma once

#include <string>
#include <string_view>

#include "rules/lang/source.hpp"

namespace whowins::rules {

// Without characters that have no width and no meaning, such as a zero-width space.
std::u32string without_invisibles(std::u32string text);

// Without spaces, non-breaking ones too, and tabs at its ends.
std::u32string_view trimmed(std::u32string_view text);

// The characters of a file, without invisible ones and with the lines of a Markdown fence empty.
std::u32string decode_pasted(std::string_view bytes);

// The same for rules, which also lose their line numbers and get plain spaces.
std::u32string decode_rules(std::string_view bytes);

// Throws InputError for the file of a spreadsheet or a word processor, and for other binary data.
void need_plain_text(const Source& source);

// Throws the InputError for a kBadCharacter.
[[noreturn]] void refuse_encoding(const Source& source, u32 at);

}  // namespace whowins::rules
