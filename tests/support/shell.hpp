#pragma once

#include <string>

namespace whowins::testing {

struct Finished {
    int status = 0;
    std::string out;
    std::string err;
};

// Runs a bash command in the root of the project, where `whowins` is the program under test.
Finished shell(const std::string& command);
// The same in another folder.
Finished shell_in(const std::string& folder, const std::string& command);

}  // namespace whowins::testing
