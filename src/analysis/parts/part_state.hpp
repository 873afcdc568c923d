// Gives the rules of one part their own state.
#pragma once

#include <initializer_list>

#include "rules/lang/program.hpp"

namespace whowins::analysis {

// The first of the wishes that the rules do not have as a name, perhaps with a number after it.
std::string unused_name(const Source& source, std::initializer_list<const char*> wishes);

// Some value of the type, for a variable that is not read.
ExprPtr blank_of(const Type& type);

// Removes the state, and every setting that is about it.
void forget_state(Program& rules);
// Adds a state variable, which is a free input.
void declare_state(Program& rules, const std::string& name, const Type& type);

}  // namespace whowins::analysis
