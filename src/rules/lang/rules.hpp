// The way into the language: text to a Program. Faults are InputErrors and LimitErrors.
#pragma once

#include <string>
#include <string_view>

#include "rules/lang/program.hpp"

namespace whowins::rules {

// `name` is what errors call the text.
Program read_rules(std::string name, std::string_view bytes, Slips slips = Slips::Refused);

// The same game with the players exchanged. `game` came from read_rules().
Program negative_of(const Program& game);

// An expression over the names of a game.
struct Formula {
    // The rules with the same slots for constants and state, and the locals and defs of `expr`.
    Program program;
    ExprPtr expr;
};

// `rules` came from read_rules(), and `name` is what errors call the text.
// Each of `more` is a further constant of the formula's program, unless the rules have its name.
using MoreNames = std::vector<std::pair<std::string, Type>>;
Formula read_formula(const Program& rules, std::string name, std::string_view text,
                     const MoreNames& more = {});
// For a tree that was made over the rules' constants, state and defs. It may bind further locals.
Formula formula_over(Program rules, ExprPtr expr);

// A lone expression, as a Program with nothing but one Computed setting.
Program read_constant(std::string name, std::u32string text);

// The opening comment block, without its marks.
std::string read_description(std::u32string_view text);

}  // namespace whowins::rules
