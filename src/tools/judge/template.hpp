// Values as a judge writes them.
#pragma once

#include <string>
#include <vector>

#include "rules/eval/setup.hpp"
#include "rules/lang/rules.hpp"

namespace whowins::tools::judge {

// As a program reads it with no template: a collection is its length and then its elements, a str
// one word, a tuple its fields, and a bool 0 or 1. The last line is ended.
std::string judge_text(const Value& value, const Type& type);

// Text with expressions over the game's names in braces, such as "{len(coins)}\n{coins}".
struct Template {
    // `option` is what errors call it. Throws InputError.
    Template(const Program& rules, const char* option, std::string_view text,
             const MoreNames& more = {});

    // The last line is ended. Throws PlayError. The constants are those of the rules, and then a
    // value for each of the further names.
    std::string fill(const Constants& constants, const Position& start, Meter& meter) const;

    std::vector<std::string> texts;  // Before each formula, and after the last.
    std::vector<Formula> formulas;
};

}  // namespace whowins::tools::judge
