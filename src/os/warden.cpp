#include "os/warden.hpp"

#include <fcntl.h>
#include <poll.h>

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <csignal>

#include "os/descendants.hpp"
#include "os/spawn.hpp"

namespace whowins::os {
namespace {

constexpr size_t kKeptErrorBytes = 4096;
constexpr size_t kPipeChunkBytes = 1 << 16;
constexpr double kLongestPollSeconds = 3600;

// One of the program's two outputs.
struct Stream : Pipe {
    Stream() {
        if (reading) fcntl(reading.descriptor(), F_SETFL, O_NONBLOCK);
    }

    // False if nothing is there now. It keeps at least the last `kept` bytes.
    bool take(size_t kept) {
        if (!reading) return false;
        std::array<char, kPipeChunkBytes> chunk;
        const ssize_t got = read(reading.descriptor(), chunk.data(), chunk.size());
        if (got == 0) reading = File();
        if (got <= 0) return false;
        bytes += got;
        text.append(chunk.data(), got);
        if (text.size() > kept) text.erase(0, text.size() - kept);
        return true;
    }

    std::string text;
    size_t bytes = 0;
};

class Warden {
public:
    Warden(const File& socket, const std::string& path, std::vector<std::string> command,
           double max_seconds)
        : socket_(socket),
          launch_{path, std::move(command), our_environment(), {}},
          max_seconds_(max_seconds) {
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
        const File file = file_holding(input);
        if (!file || !output.writing || !errors.writing || !deaths_) return errno;
        launch_.descriptors = {file.descriptor(), output.writing.descriptor(),
                               errors.writing.descriptor()};
        child_ = spawn(launch_);
        const int error = errno;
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
        report.end =
            info.si_code == CLD_EXITED ? ProgramRun::End::Exited : ProgramRun::End::Signalled;
        report.code = info.si_status;
        return true;
    }

    Report run(const std::string& input, Stream& output, Stream& errors) {
        const Clock::time_point began = Clock::now();
        if (const int error = start(input, output, errors))
            return {ProgramRun::End::NotStarted, error, 0, 0, 0};
        const auto is_flooded = [&] {
            return output.bytes > kMaxOutputBytes || errors.bytes > kMaxErrorBytes;
        };
        const auto take = [&] {
            const bool took_output = output.take(2 * kMaxOutputBytes);
            return errors.take(kKeptErrorBytes) || took_output;
        };
        Report report{ProgramRun::End::Hung, 0, 0, 0, 0};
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
        reap(child_);
        end_descendants();
        while (!is_flooded() && take()) {
        }
        if (is_flooded()) {
            report.end = ProgramRun::End::Flooded;
            report.code = output.bytes > kMaxOutputBytes ? STDOUT_FILENO : STDERR_FILENO;
        }
        return report;
    }

    const File& socket_;
    Launch launch_;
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

}  // namespace whowins::os
