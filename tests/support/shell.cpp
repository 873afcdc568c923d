#include "support/shell.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>

#include "support/paths.hpp"
#include "support/scratch.hpp"

namespace whowins::testing {

Finished shell(const std::string& command) {
    const Scratch scratch;
    const std::string script = scratch.write(
        "command",
        fmt::format("cd '{}'\nexport PATH='{}':$PATH WHOWINS_CACHE='{}'\n{}\n", project_root(),
                    std::filesystem::path(binary_path()).parent_path().string(), shared_cache(),
                    command));
    // Tests that run in the background would hand on that Ctrl-C is ignored.
    const int status = std::system(
        fmt::format("env --default-signal bash '{0}' </dev/null >'{0}.out' 2>'{0}.err'", script)
            .c_str());
    return {WEXITSTATUS(status), read_text(script + ".out"), read_text(script + ".err")};
}

Finished shell_in(const std::string& folder, const std::string& command) {
    return shell(fmt::format("cd '{}'\n{}", folder, command));
}

}  // namespace whowins::testing
