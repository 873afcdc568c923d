#include "stress/warden.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <csignal>
#include <cstdlib>

namespace whowins::stress {
namespace {

constexpr size_t kKeptErrorBytes = 4096;
constexpr size_t kChunkBytes = 1 << 16;
constexpr double kLongestPollSeconds = 3600;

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

// When a child dies, its children become ours, so this goes on down to the last descendant.
void end_descendants() {
    for (pid_t reaped = 0; (reaped = waitpid(-1, nullptr, WNOHANG)) >= 0;) {
        if (reaped > 0) continue;
        if (!kill_children()) return;
        waitpid(-1, nullptr, 0);
    }
}

// One of the program's two outputs.
struct Stream {
    Stream() {
        std::array<int, 2> ends{-1, -1};
        if (pipe2(ends.data(), O_CLOEXEC) != 0) return;
        reading = File(ends[0]);
        writing = File(ends[1]);
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
    }

    // False if nothing is there now. It keeps at least the last `kept` bytes.
    bool take(size_t kept) {
        if (!reading) return false;
        std::array<char, kChunkBytes> chunk;
        const ssize_t got = read(reading.descriptor(), chunk.data(), chunk.size());
        if (got == 0) reading = File();
        if (got <= 0) return false;
        bytes += got;
        text.append(chunk.data(), got);
        if (text.size() > kept) text.erase(0, text.size() - kept);
        return true;
    }

    File reading;
    File writing;
    std::string text;
    size_t bytes = 0;
};

class Warden {
public:
    Warden(const File& socket, const std::string& path, std::vector<std::string> command,
           double max_seconds)
        : socket_(socket), path_(path), command_(std::move(command)), max_seconds_(max_seconds) {
        for (std::string& word : command_) words_.push_back(word.data());
        words_.push_back(nullptr);
        // A signal that is meant for whowins must not end the warden before it has tidied up.
        sigset_t signals;
        sigfillset(&signals);
        sigprocmask(SIG_SETMASK, &signals, nullptr);
        setpgid(0, 0);
        prctl(PR_SET_CHILD_SUBREAPER, 1);
        std::signal(SIGCHLD, SIG_DFL);
        sigemptyset(&signals);
        sigaddset(&signals, SIGCHLD);
        deaths_ = File(signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK));
        // Shrinking a crash would write hundreds of core files.
        const rlimit no_core{0, 0};
        setrlimit(RLIMIT_CORE, &no_core);
    }

    // False once the socket has closed.
    bool serve_one() {
        u64 size = 0;
        if (recv(socket_.descriptor(), &size, sizeof(size), MSG_WAITALL) != sizeof(size))
            return false;
        std::string input(size, '\0');
        for (size_t have = 0; have < size;) {
            const ssize_t got = recv(socket_.descriptor(), &input[have], size - have, 0);
            if (got <= 0) return false;
            have += got;
        }
        Stream output;
        Stream errors;
        Report report = run(input, output, errors);
        report.output_bytes = output.text.size();
        report.error_bytes = errors.text.size();
        return send_all(socket_, std::string(bytes_of(report)) + output.text + errors.text);
    }

private:
    // The errno, or 0. The input is a file, so the program may read as much of it as it likes.
    int start(const std::string& input, Stream& output, Stream& errors) {
        const File file(memfd_create("input", MFD_CLOEXEC));
        if (!file || !file.write(input) || !output.writing || !errors.writing || !deaths_)
            return errno;
        lseek(file.descriptor(), 0, SEEK_SET);
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, file.descriptor(), STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, output.writing.descriptor(), STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, errors.writing.descriptor(), STDERR_FILENO);
        posix_spawnattr_t attributes;
        posix_spawnattr_init(&attributes);
        sigset_t none;
        sigemptyset(&none);
        posix_spawnattr_setsigmask(&attributes, &none);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
        const int error =
            posix_spawn(&child_, path_.c_str(), &actions, &attributes, words_.data(), environ);
        posix_spawnattr_destroy(&attributes);
        posix_spawn_file_actions_destroy(&actions);
        output.writing = File();
        errors.writing = File();
        return error;
    }

    // It is not reaped, so the id of its group stays ours.
    bool has_ended(Report& report) const {
        signalfd_siginfo death;
        while (read(deaths_.descriptor(), &death, sizeof(death)) > 0) {
        }
        siginfo_t info{};
        if (waitid(P_PID, child_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0)
            return false;
        report.end = info.si_code == CLD_EXITED ? Run::End::Exited : Run::End::Signalled;
        report.code = info.si_status;
        return true;
    }

    Report run(const std::string& input, Stream& output, Stream& errors) {
        const Clock::time_point began = Clock::now();
        if (const int error = start(input, output, errors))
            return {Run::End::NotStarted, error, 0, 0, 0};
        const auto is_flooded = [&] {
            return output.bytes > kMaxOutputBytes || errors.bytes > kMaxErrorBytes;
        };
        const auto take = [&] {
            const bool took_output = output.take(2 * kMaxOutputBytes);
            return errors.take(kKeptErrorBytes) || took_output;
        };
        Report report{Run::End::Hung, 0, 0, 0, 0};
        while (report.seconds < max_seconds_ && !is_flooded()) {
            std::array<pollfd, 4> waiting = {{{socket_.descriptor(), POLLIN, 0},
                                              {deaths_.descriptor(), POLLIN, 0},
                                              {output.reading.descriptor(), POLLIN, 0},
                                              {errors.reading.descriptor(), POLLIN, 0}}};
            const double left = std::min(max_seconds_ - report.seconds, kLongestPollSeconds);
            poll(waiting.data(), waiting.size(), static_cast<int>(std::ceil(left * 1000)));
            report.seconds = Seconds(Clock::now() - began).count();
            if (waiting[0].revents != 0 || has_ended(report)) break;
            take();
        }
        kill(-child_, SIGKILL);
        kill(child_, SIGKILL);  // It may have left its group.
        waitpid(child_, nullptr, 0);
        end_descendants();
        while (!is_flooded() && take()) {
        }
        if (is_flooded()) {
            report.end = Run::End::Flooded;
            report.code = output.bytes > kMaxOutputBytes ? STDOUT_FILENO : STDERR_FILENO;
        }
        return report;
    }

    const File& socket_;
    const std::string& path_;
    std::vector<std::string> command_;
    std::vector<char*> words_;
    double max_seconds_;
    File deaths_;
    pid_t child_ = 0;
};

}  // namespace

bool send_all(const File& socket, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = send(socket.descriptor(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return false;
        if (sent > 0) bytes.remove_prefix(sent);
    }
    return true;
}

// It must not return into the code of whowins, nor run its exit handlers.
void serve_runs(const File& socket, const std::string& path, std::vector<std::string> command,
                double max_seconds) {
    try {
        Warden warden(socket, path, std::move(command), max_seconds);
        while (warden.serve_one()) {
        }
    } catch (...) {
        end_descendants();
    }
    _exit(0);
}

}  // namespace whowins::stress
