#include "apps/web/job_process.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>

#include "base/budget.hpp"
#include "os/file.hpp"
#include "os/spawn.hpp"

namespace whowins::apps::web {
namespace {

constexpr int kBeatMilliseconds = 50;
// A worker keeps to its time by itself, and then says why it has no answer.
constexpr double kSecondsOfSlack = 3;

class Keeper {
public:
    Keeper() = default;
    Keeper(const Keeper&) = delete;
    Keeper& operator=(const Keeper&) = delete;
    // Hangs up, and waits for the keeper to tidy up.
    ~Keeper() {
        socket_ = File();
        if (id_ > 0) reap(id_);
    }

    // False, with errno set, if it could not be started. A program with threads must not go on
    // after a fork, so the keeper is this program run anew. It has a process group of its own, so
    // that Ctrl-C leaves it to tidy up.
    bool start(std::vector<std::string> words, std::string_view body) {
        const File input = file_holding(body);
        std::array<int, 2> ends{};
        if (!input || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
            return false;
        socket_ = File(ends[0]);
        const File theirs(ends[1]);
        id_ = spawn({"/proc/self/exe",
                     std::move(words),
                     our_environment(),
                     {input.descriptor(), theirs.descriptor(), kOurs}});
        return id_ > 0;
    }

    // The whole lines that come within a beat. Nothing once the job has ended.
    std::optional<std::string> next_lines() {
        pollfd waiting{socket_.descriptor(), POLLIN, 0};
        if (poll(&waiting, 1, kBeatMilliseconds) <= 0) return "";
        std::array<char, 1 << 16> chunk;
        const ssize_t got = read(socket_.descriptor(), chunk.data(), chunk.size());
        if (got <= 0) return {};
        const std::string_view text(chunk.data(), got);
        const size_t whole = text.rfind('\n') + 1;
        if (whole == 0) {
            unended_ += text;
            return "";
        }
        return std::exchange(unended_, text.substr(whole)).append(text.substr(0, whole));
    }

private:
    pid_t id_ = 0;
    File socket_;
    std::string unended_;
};

bool ends_reply(std::string_view lines) {
    if (lines.empty()) return false;
    const std::string_view last = lines.substr(lines.rfind('\n', lines.size() - 2) + 1);
    return last.starts_with(R"({"result":)") || last.starts_with(R"({"error":)");
}

}  // namespace

void run_job(const std::string& task, std::string_view body, const JobLimits& limits,
             Listener listener) {
    Keeper keeper;
    if (!keeper.start({"whowins-playground", task, fmt::format("{}", limits.seconds),
                       std::to_string(limits.bytes), std::to_string(limits.threads)},
                      body)) {
        listener(
            error_line("internal", Error("cannot start a process for the job: " + system_reason(),
                                         "try again in a moment")));
        return;
    }
    const Clock::time_point deadline = deadline_in(limits.seconds + kSecondsOfSlack);
    while (const std::optional<std::string> lines = keeper.next_lines()) {
        if (!listener(*lines) || ends_reply(*lines)) return;
        if (Clock::now() < deadline) continue;
        const std::string cause = fmt::format(
            "the answer is unknown: the job was ended at the time limit of {:g} s", limits.seconds);
        listener(error_line("limit", Error(cause, "try smaller inputs")));
        return;
    }
    listener(error_line("internal", Error("the job's process ended without an answer",
                                          "the system may have run out of memory")));
}

}  // namespace whowins::apps::web
