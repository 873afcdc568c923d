// How the free inputs come into a program: from standard input, or from a judge's arguments.
#pragma once

#include "tools/emit/code/writer.hpp"
#include "tools/emit/signature.hpp"

namespace whowins::tools::emit {

// Both bind the inputs, which are Constants.
void write_reading(Writer& writer, const std::vector<ExprPtr>& inputs);
// `arguments` names the parameter for each input.
void write_taking(Writer& writer, const std::vector<ExprPtr>& inputs,
                  const std::vector<Parameter>& arguments);

// For the opening comment, as in "n; the length of coins, then its elements".
std::string describe_reading(const std::string& name, const Type& type);

}  // namespace whowins::tools::emit
