#include "apps/web/keeper.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "base/budget.hpp"
#include "os/descendants.hpp"
#include "os/file.hpp"

namespace whowins::apps::web {
namespace {

// For a worker that is told to stop, to remove the files of a compiler that it has cut short.
constexpr int kGraceMilliseconds = 300;
// The server and the browser come first.
constexpr int kNiceness = 5;

// A signal handler can reach nothing else.
std::atomic<bool> told_to_stop = false;

[[noreturn]] void be_worker(const std::string& task, const JobLimits& limits) {
    std::signal(SIGTERM, [](int) { told_to_stop = true; });
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + kNiceness);
    const File socket(STDOUT_FILENO);
    // If no one listens any more, the keeper is about to stop the work.
    const Print print = [&](std::string_view line) { socket.write(line); };
    try {
        Budget reading;
        answer_request(task, view_of(read_file("-", kMaxRequestBytes, reading)),
                       {limits.seconds, limits.bytes, limits.threads, &told_to_stop}, print);
    } catch (const Cancelled&) {
        _exit(1);
    } catch (const std::exception& error) {
        print(error_line("internal", Error(error.what(), "this is a fault of whowins")));
    }
    _exit(0);
}

}  // namespace

void keep_job(const std::string& task, const JobLimits& limits) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    // The worker holds the only writing end of this pipe, so it closes when the worker ends.
    std::array<int, 2> life{};
    if (pipe2(life.data(), O_CLOEXEC) != 0) return;
    const pid_t worker = fork();
    if (worker < 0) return;
    if (worker == 0) be_worker(task, limits);
    close(life[1]);
    // The server says nothing, so the socket is readable only at its end.
    std::array<pollfd, 2> ends = {{{life[0], POLLIN, 0}, {STDOUT_FILENO, POLLIN, 0}}};
    while (poll(ends.data(), ends.size(), -1) < 0 && errno == EINTR) {
    }
    if (ends[0].revents == 0) {
        kill(worker, SIGTERM);
        if (poll(ends.data(), 1, kGraceMilliseconds) <= 0) kill(worker, SIGKILL);
    }
    waitpid(worker, nullptr, 0);
    end_descendants();
}

}  // namespace whowins::apps::web
