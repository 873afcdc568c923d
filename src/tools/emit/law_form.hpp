// Programs that rest on a law.
#pragma once

#include "laws/find/law.hpp"
#include "rules/lang/rules.hpp"
#include "tools/emit/frame.hpp"

namespace whowins::emit {

// The program that only works the law out. `formula` is that law, over rules that have the value of
// each input that is not free. Throws Unproved.
std::string write_law(Formula formula, const Finding& finding, int turn, bool grundy,
                      const Interface& interface, i64& effort);

// Whether a program had better work the first period out than have it written in.
bool is_better_folded(const Finding& finding, const Program& rules);

// Makes play start in the first period, at a position with the same answer. `subjects` are the
// inputs that the law is about. Throws Unproved.
void fold_start(Script& script, const Finding& finding, const std::vector<std::string>& subjects);

// What the opening comment says of it.
std::string describe_law(const Finding& finding);

}  // namespace whowins::emit
