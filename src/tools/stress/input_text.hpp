// What the user's program reads.
#pragma once

#include <string>
#include <vector>

#include "rules/eval/setup.hpp"
#include "rules/lang/rules.hpp"

namespace whowins::tools::stress {

// As an emitted program reads it: a collection is its length and then its elements, a str one word,
// a tuple its fields, and a bool 0 or 1. The last line is ended.
std::string judge_text(const Value& value, const Type& type);

// Text with expressions over the game's names in braces, such as "{len(coins)}\n{coins}".
class InputTemplate {
public:
    // Throws InputError.
    InputTemplate(const Program& rules, std::string_view text);

    // The last line is ended. Throws PlayError. It assumes that the Setup is of the same rules, and
    // settled.
    std::string fill(const Setup& setup, Meter& meter) const;

private:
    std::vector<std::string> texts_;  // Before each formula, and after the last.
    std::vector<Formula> formulas_;
};

}  // namespace whowins::tools::stress
