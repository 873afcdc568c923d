#include "apps/cli/console.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "base/text.hpp"
#include "os/file.hpp"
#include "whowins/errors.hpp"

namespace whowins::apps::cli {
namespace {

constexpr size_t kPendingBytes = 1 << 16;
constexpr double kQuietSeconds = 0.5;
constexpr int kWaitMilliseconds = 100;

// A signal handler can reach nothing but globals.
std::atomic<bool> interrupted = false;
std::atomic<int> caught_signal = 0;

void on_signal(int signal) {
    caught_signal = signal;
    interrupted = true;
}

bool is_capable_terminal() {
    const char* term = std::getenv("TERM");
    return isatty(STDERR_FILENO) != 0 && (term == nullptr || std::string_view(term) != "dumb");
}

// The errno, or 0. Our parent may have made standard output non-blocking. After Ctrl-C, a reader
// that has stopped is not waited for.
int write_output(std::string_view text) {
    while (!text.empty()) {
        pollfd output{STDOUT_FILENO, POLLOUT, 0};
        if (poll(&output, 1, kWaitMilliseconds) <= 0) {
            if (interrupted) return EINTR;
            continue;
        }
        // A pipe that has room takes this much without blocking.
        const size_t size = interrupted ? std::min<size_t>(text.size(), PIPE_BUF) : text.size();
        const ssize_t written = write(STDOUT_FILENO, text.data(), size);
        if (written < 0 && errno != EINTR && errno != EAGAIN) return errno;
        if (written > 0) text.remove_prefix(written);
    }
    return 0;
}

}  // namespace

Console::Console() : is_terminal_(is_capable_terminal()) {}

Console::~Console() {
    clear_progress();
    write_pending();
}

void Console::clear_progress() {
    if (std::exchange(progress_shown_, false)) std::fputs("\r\x1b[K", stderr);
}

bool Console::write_pending() {
    if (!pending_.empty() && write_error_ == 0) {
        clear_progress();
        write_error_ = write_output(pending_);
    }
    pending_.clear();
    return write_error_ == 0;
}

void Console::print(std::string_view text) {
    {
        const std::lock_guard lock(mutex_);
        pending_ += text;
        if (pending_.size() < kPendingBytes) return;
    }
    flush();
}

void Console::flush() {
    const std::lock_guard lock(mutex_);
    const bool written = write_pending();
    if (interrupted) throw Cancelled();
    if (written) return;
    errno = write_error_;
    throw InputError("cannot write the answer: " + system_reason());
}

void Console::tell(std::string_view text) {
    const std::lock_guard lock(mutex_);
    write_pending();
    clear_progress();
    std::fwrite(text.data(), 1, text.size(), stderr);
}

void Console::show_progress(const Progress& progress) {
    const std::lock_guard lock(mutex_);
    const double seconds = progress.seconds - work_began_;
    if (seconds < kQuietSeconds) return;
    write_pending();
    if (!is_terminal_) return;
    progress_shown_ = true;
    std::fputs(fmt::format("\r{:.1f} s, {}, {} (Ctrl-C stops)\x1b[K", seconds,
                           counted(progress.positions, "position"), show_bytes(progress.bytes))
                   .c_str(),
               stderr);
}

const std::atomic<bool>& catch_interrupts() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action{};
        sigaction(signal, nullptr, &action);
        if (action.sa_handler == SIG_IGN) continue;  // As under nohup.
        action.sa_handler = on_signal;
        action.sa_flags = SA_RESETHAND;
        sigaction(signal, &action, nullptr);
    }
    return interrupted;
}

void pass_on_interrupt() {
    if (caught_signal != 0) std::raise(caught_signal);
}

}  // namespace whowins::apps::cli
