// No table shows what a rule such as `k <= 2**40` does. With a param in the number's place, one
// does.
#pragma once

#include "laws/law/family.hpp"

namespace whowins::laws {

struct Shrunk {
    Program rules;
    Replacements values;  // Of the new params, in the rules as they were.
};

// Nothing unless the moves and the endings have one or two large numbers, written out or as a
// constant or a default.
std::optional<Shrunk> with_large_numbers_free(const Family& family);

}  // namespace whowins::laws
