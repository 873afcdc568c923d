#include "os/descendants.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "os/file.hpp"

namespace whowins::os {
namespace {

// In /proc/ID/stat, the name in brackets is followed by the state and the parent's id.
pid_t parent_of(const std::string& id) {
    const File file(open(("/proc/" + id + "/stat").c_str(), O_RDONLY | O_CLOEXEC));
    std::array<char, 256> line{};
    if (!file || read(file.descriptor(), line.data(), line.size() - 1) <= 0) return 0;
    const size_t bracket = std::string_view(line.data()).rfind(')');
    if (bracket == std::string_view::npos || bracket + 4 >= line.size()) return 0;
    return static_cast<pid_t>(std::strtol(&line[bracket + 4], nullptr, 10));
}

// A child's id is ours until we reap it, so no other process can be hit. False if none was.
bool kill_children() {
    DIR* processes = opendir("/proc");
    if (processes == nullptr) return false;
    bool killed = false;
    while (const dirent* entry = readdir(processes)) {
        const auto id = static_cast<pid_t>(std::strtol(entry->d_name, nullptr, 10));
        if (id > 0 && parent_of(entry->d_name) == getpid())
            killed = kill(id, SIGKILL) == 0 || killed;
    }
    closedir(processes);
    return killed;
}

}  // namespace

// When a child dies, its children become ours, so this goes on down to the last descendant.
void end_descendants() {
    for (pid_t reaped = 0; (reaped = waitpid(-1, nullptr, WNOHANG)) >= 0;) {
        if (reaped > 0) continue;
        if (!kill_children()) return;
        waitpid(-1, nullptr, 0);
    }
}

}  // namespace whowins::os
