#include "native/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "base/text.hpp"

namespace whowins {
namespace {

constexpr int kWaitMilliseconds = 10;
constexpr size_t kKeptOutput = 1 << 16;

std::vector<char*> pointers(std::vector<std::string>& words) {
    std::vector<char*> list;
    list.reserve(words.size() + 1);
    for (std::string& word : words) list.push_back(word.data());
    list.push_back(nullptr);
    return list;
}

std::vector<std::string> environment_in(const std::string& folder) {
    std::vector<std::string> environment;
    if (!folder.empty()) environment.push_back("TMPDIR=" + folder);
    for (char** entry = environ; *entry != nullptr; ++entry) {
        if (folder.empty() || !std::string_view(*entry).starts_with("TMPDIR="))
            environment.emplace_back(*entry);
    }
    return environment;
}

// A file in memory, so that handing a child its input neither blocks nor leaves anything behind.
File file_holding(std::string_view bytes) {
    if (bytes.empty()) return File(open("/dev/null", O_RDONLY | O_CLOEXEC));
    File file(memfd_create("input", MFD_CLOEXEC));
    if (!file || !file.write(bytes) || lseek(file.descriptor(), 0, SEEK_SET) != 0) return File();
    return file;
}

std::string telling_line(const std::string& output) {
    const size_t error = output.find("error");
    const size_t begin = error == std::string::npos ? 0 : output.rfind('\n', error) + 1;
    const std::string line = output.substr(begin, output.find('\n', begin) - begin);
    return line.empty() ? "it failed without a word" : "it said " + quote(line);
}

}  // namespace

std::string find_program(const std::string& name) {
    const auto runnable = [](const std::string& path) -> std::string {
        std::error_code error;
        if (!std::filesystem::is_regular_file(path, error) || access(path.c_str(), X_OK) != 0)
            return {};
        return std::filesystem::absolute(path, error);
    };
    if (name.find('/') != std::string::npos) return runnable(name);
    const char* path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "/usr/bin:/bin");
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (folder.empty()) continue;
        if (std::string found = runnable(fmt::format("{}/{}", folder, name)); !found.empty())
            return found;
    }
    return {};
}

Process::~Process() {
    if (id_ <= 0) return;
    kill(-id_, SIGKILL);
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

bool Process::start(std::vector<std::string> command, const std::string& folder,
                    std::string_view input) {
    const File source = file_holding(input);
    std::array<int, 2> ends{};
    if (!source || pipe2(ends.data(), O_CLOEXEC) != 0) return false;
    reading_ = File(ends[0]);
    const File writing(ends[1]);
    std::vector<std::string> environment = environment_in(folder);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, source.descriptor(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, writing.descriptor(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, writing.descriptor(), STDERR_FILENO);
    if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t id = 0;
    const int error = posix_spawn(&id, command[0].c_str(), &actions, &attributes,
                                  pointers(command).data(), pointers(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error == 0) id_ = id;
    errno = error;
    return error == 0;
}

bool Process::read_some(int milliseconds) {
    pollfd waiting{reading_.descriptor(), POLLIN, 0};
    if (poll(&waiting, 1, milliseconds) <= 0) return false;
    std::array<char, 4096> chunk;
    const ssize_t got = read(reading_.descriptor(), chunk.data(), chunk.size());
    if (got > 0 && output_.size() < kKeptOutput) output_.append(chunk.data(), got);
    // Its output is closed, so it is about to end.
    if (got <= 0 && milliseconds > 0) poll(nullptr, 0, 1);
    return got > 0;
}

std::optional<bool> Process::wait(int milliseconds) {
    if (read_some(milliseconds)) return {};
    // It is not reaped yet, so its id stays ours.
    siginfo_t info{};
    if (waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0) return false;
    if (info.si_pid == 0) return {};
    while (output_.size() < kKeptOutput && read_some(0)) {
    }
    return info.si_code == CLD_EXITED && info.si_status == 0;
}

ProcessResult run_process(const std::vector<std::string>& command, const std::string& folder,
                          double max_seconds, Budget& budget) {
    Process process;
    if (!process.start(command, folder)) return {false, system_reason()};
    for (const double began = budget.seconds(); budget.seconds() - began < max_seconds;
         budget.check()) {
        if (const std::optional<bool> succeeded = process.wait(kWaitMilliseconds))
            return {*succeeded, *succeeded ? "" : telling_line(process.output())};
    }
    return {false, fmt::format("it did not finish in {:g} s", max_seconds)};
}

}  // namespace whowins
