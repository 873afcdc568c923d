// The modules of survey/modules, which are built and installed beside the program.
#pragma once

#include <string>

namespace whowins::apps::survey {

// What the module's whowins_make() gives, for the caller to own. The module stays loaded. Throws
// InputError, which begins with `lack` and has the hint.
void* make_from_module(const std::string& file, const std::string& lack, const std::string& hint);

}  // namespace whowins::apps::survey
