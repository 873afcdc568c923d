// A process that is killed cannot kill its children, and PR_SET_PDEATHSIG would not reach theirs.
// So each group is led by a keeper: a shell that waits for the end of a pipe which only we can
// write to, and then kills its group. A forked keeper would cost a copy of our page tables, and
// inside another program we have no file of our own to run.
#include "os/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <sstream>

#include "base/text.hpp"
#include "os/memory_limits.hpp"
#include "os/spawn.hpp"

namespace whowins::os {
namespace {

constexpr int kPollMilliseconds = 10;
constexpr size_t kKeptOutput = 1 << 16;

constexpr const char* kShell = "/bin/sh";
constexpr const char* kKeep = "read line; kill -s KILL 0";
constexpr const char* kRelayStatus = R"("$@" 3>&-; echo $? >&3)";

// The program that we are a part of may ignore SIGCHLD, or reap every child in its handler.
bool may_lose_status() {
    struct sigaction action{};
    sigaction(SIGCHLD, nullptr, &action);
    return action.sa_handler != SIG_DFL || (action.sa_flags & SA_NOCLDWAIT) != 0;
}

bool is_readable(const File& file, int milliseconds) {
    pollfd waiting{file.descriptor(), POLLIN, 0};
    return poll(&waiting, 1, milliseconds) > 0;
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

// The keeper, or else the program, is not reaped yet, so the id of the group is still ours.
Process::~Process() {
    if (const int group = keeper_ > 0 ? keeper_ : id_; group > 0) kill(-group, SIGKILL);
    // It may have left the group. While it is our child, its id is ours too.
    if (id_ > 0 && waitpid(id_, nullptr, WNOHANG) == 0) {
        kill(id_, SIGKILL);
        reap(id_);
    }
    if (keeper_ > 0) reap(keeper_);
}

// Where there is no shell, the program runs all the same.
void Process::start_keeper() {
    Pipe pipe;
    const File nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
    if (!pipe.reading || !nowhere) return;
    keeper_ = spawn({kShell,
                     {"whowins-keeper", "-c", kKeep},
                     {},
                     {pipe.reading.descriptor(), nowhere.descriptor(), nowhere.descriptor()}});
    // Our host's output must not end up here if it has closed a standard stream.
    lifeline_ = File(fcntl(pipe.writing.descriptor(), F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
    if (!lifeline_) lifeline_ = std::move(pipe.writing);
}

bool Process::start(std::vector<std::string> command, const std::string& folder,
                    std::string_view input) {
    start_keeper();
    const File source = file_holding(input);
    if (!source) return false;
    Pipe output;
    if (!output.reading) return false;
    reading_ = std::move(output.reading);
    const int writing = output.writing.descriptor();
    Launch launch{command[0], command, our_environment(), {source.descriptor(), writing, writing},
                  folder,     keeper_};
    if (!folder.empty()) {
        std::erase_if(launch.environment,
                      [](const std::string& entry) { return entry.starts_with("TMPDIR="); });
        launch.environment.push_back("TMPDIR=" + folder);
    }
    std::optional<Pipe> status;
    if (keeper_ > 0 && may_lose_status()) {
        if (!status.emplace().reading) return false;
        status_ = std::move(status->reading);
        launch.path = kShell;
        launch.words.insert(launch.words.begin(), {"sh", "-c", kRelayStatus, "sh"});
        launch.descriptors.push_back(status->writing.descriptor());
    }
    id_ = spawn(std::move(launch));
    if (id_ == 0) return false;
    // A crash is to leave no core file in the user's folder.
    const rlimit no_core{0, 0};
    prlimit(id_, RLIMIT_CORE, &no_core, nullptr);
    return true;
}

bool Process::read_some(int milliseconds) {
    if (!is_readable(reading_, milliseconds)) return false;
    std::array<char, 4096> chunk;
    const ssize_t got = read(reading_.descriptor(), chunk.data(), chunk.size());
    if (got > 0 && output_.size() < kKeptOutput) output_.append(chunk.data(), got);
    // Its output is closed, so it is about to end.
    if (got <= 0 && milliseconds > 0) poll(nullptr, 0, 1);
    return got > 0;
}

std::optional<bool> Process::has_succeeded() const {
    if (status_) {
        if (!is_readable(status_, 0)) return {};
        char digit = 0;
        return read(status_.descriptor(), &digit, 1) == 1 && digit == '0';
    }
    siginfo_t info{};
    if (waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0) return false;
    if (info.si_pid == 0) return {};
    return info.si_code == CLD_EXITED && info.si_status == 0;
}

std::optional<bool> Process::wait(int milliseconds) {
    // Once enough is kept, a descendant that goes on writing must not hide the end.
    if (read_some(milliseconds) && output_.size() < kKeptOutput) return {};
    const std::optional<bool> succeeded = has_succeeded();
    while (succeeded && output_.size() < kKeptOutput && read_some(0)) {
    }
    return succeeded;
}

bool Process::is_output_cut() const { return output_.size() >= kKeptOutput; }

u64 Process::bytes() const { return private_bytes_of_tree(id_); }

ProcessResult run_process(const std::vector<std::string>& command, const std::string& folder,
                          double max_seconds, Budget& budget) {
    Process process;
    if (!process.start(command, folder)) return {false, system_reason()};
    for (const double began = budget.seconds(); budget.seconds() - began < max_seconds;
         budget.check()) {
        if (const std::optional<bool> succeeded = process.wait(kPollMilliseconds))
            return {*succeeded, *succeeded ? "" : telling_line(process.output())};
        if (const u64 room = budget.room(); process.bytes() > room)
            return {false, fmt::format("it needed more than the {} of memory that were left",
                                       show_bytes(room))};
    }
    return {false, fmt::format("it did not finish in {:g} s", max_seconds)};
}

}  // namespace whowins::os
