#pragma once

#include <optional>
#include <string_view>

#include "base/budget.hpp"
#include "base/buffer.hpp"

namespace whowins::rules {

// Throws LengthError if a list or a str cannot be this long.
void need_length(u64 elements);

// What may part numbers, beside line ends.
struct Separators {
    bool blanks = true;
    bool marks = true;  // Commas, semicolons and tabs.
    // If it is not 0, each line has so many numbers, with one `gap` between them and nothing else.
    u64 width = 0;
    char gap = ' ';
};

// The fast reader, for ints between blanks, commas, semicolons and line ends, perhaps all in one
// pair of brackets. It gives nothing for any other text, for a mark that follows no number, or for
// a number with a leading zero.
std::optional<Buffer<i64>> read_plain_numbers(std::string_view text, Budget& budget,
                                              Separators allowed = {});

}  // namespace whowins::rules
