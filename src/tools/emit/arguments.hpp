// How the free inputs come into a judge's function.
#pragma once

#include "tools/emit/code/writer.hpp"
#include "tools/emit/signature.hpp"

namespace whowins::tools::emit {

// Binds the inputs, which are Constants. `arguments` names the parameter for each.
void write_taking(Writer& writer, const std::vector<ExprPtr>& inputs,
                  const std::vector<Parameter>& arguments);

}  // namespace whowins::tools::emit
