#include "os/spawn.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>

namespace whowins::os {
namespace {

std::vector<char*> pointers(std::vector<std::string>& words) {
    std::vector<char*> list;
    list.reserve(words.size() + 1);
    for (std::string& word : words) list.push_back(word.data());
    list.push_back(nullptr);
    return list;
}

// These two give an error number, or 0, as the calls of <spawn.h> do.
int spawn_with(pid_t& id, Launch& launch, const posix_spawn_file_actions_t& actions) {
    posix_spawnattr_t attributes;
    if (const int error = posix_spawnattr_init(&attributes)) return error;
    // A signal that is ignored or blocked would stay so in the new program.
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setpgroup(&attributes, launch.group);
    if (!launch.is_ours)
        posix_spawnattr_setflags(
            &attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    const int error =
        posix_spawn(&id, launch.path.c_str(), &actions, &attributes, pointers(launch.words).data(),
                    pointers(launch.environment).data());
    posix_spawnattr_destroy(&attributes);
    return error;
}

int add_actions(posix_spawn_file_actions_t& actions, const Launch& launch,
                std::vector<File>& copies) {
    const int count = static_cast<int>(launch.descriptors.size());
    for (int target = 0; target < count; ++target) {
        int source = launch.descriptors[target];
        if (source == kOurs) continue;
        // A descriptor that is itself a target might be overwritten before its turn.
        if (source < count)
            source = copies.emplace_back(fcntl(source, F_DUPFD_CLOEXEC, count)).descriptor();
        if (source < 0) return errno;
        if (const int error = posix_spawn_file_actions_adddup2(&actions, source, target))
            return error;
    }
    // Libraries open sockets that a child would inherit.
    if (const int error = posix_spawn_file_actions_addclosefrom_np(&actions, count)) return error;
    return launch.folder.empty()
               ? 0
               : posix_spawn_file_actions_addchdir_np(&actions, launch.folder.c_str());
}

}  // namespace

pid_t spawn(Launch launch) {
    pid_t id = 0;
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error == 0) {
        std::vector<File> copies;
        error = add_actions(actions, launch, copies);
        if (error == 0) error = spawn_with(id, launch, actions);
        posix_spawn_file_actions_destroy(&actions);
    }
    errno = error;
    return error == 0 ? id : 0;
}

void reap(pid_t child) {
    while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
    }
}

std::vector<std::string> our_environment() {
    std::vector<std::string> environment;
    for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry)
        environment.emplace_back(*entry);
    return environment;
}

File file_holding(std::string_view bytes) {
    File file(memfd_create("input", MFD_CLOEXEC));
    if (!file || !file.write(bytes) || lseek(file.descriptor(), 0, SEEK_SET) != 0) return File();
    return file;
}

Pipe::Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return;
    reading = File(ends[0]);
    writing = File(ends[1]);
}

}  // namespace whowins::os
