// Text as people save it, and text for people to read.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/integers.hpp"

namespace whowins {

// Stands for bytes that are not valid in the file's encoding.
inline constexpr char32_t kBadCharacter = 0xFFFD;

std::u32string from_utf8(std::string_view bytes);
std::string to_utf8(std::u32string_view text);

// The characters of a file in UTF-8 or, after a byte order mark, UTF-16. The mark is dropped and
// every kind of line end becomes '\n'.
std::u32string decode_file(std::string_view bytes);

// The ASCII character that `c` is a typographic form of, such as '-' for a minus sign; else `c`.
char32_t plain_form(char32_t c);

constexpr bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }
bool is_letter(char32_t c);

std::string_view trim(std::string_view text);
// Each piece is trimmed.
std::vector<std::string> between_commas(std::string_view list);
std::string join(const std::vector<std::string>& words, std::string_view separator);

// A user's text, cut if it is long, with control characters made visible, between quotes.
std::string quote(std::string_view text);
std::string show_bytes(u64 bytes);
// With thousands set off by commas.
std::string show_count(u64 count);
// Rounded to two digits, as "1,200" or "3.4 * 10^9".
std::string show_about(double count);
// "1 move", "2 moves".
std::string counted(u64 count, std::string_view noun);

// "did you mean 'x'?" for the candidate nearest to `word`; `otherwise` if none is near.
std::string did_you_mean(std::string_view word, const std::vector<std::string>& candidates,
                         std::string otherwise = {});

}  // namespace whowins
