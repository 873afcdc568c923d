#include "os/runner.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>

#include <unistd.h>

#include <array>
#include <cstring>

#include "base/text.hpp"
#include "os/process.hpp"
#include "os/spawn.hpp"
#include "os/warden.hpp"
#include "whowins/errors.hpp"

namespace whowins::os {
namespace {

constexpr int kWardenWaitMilliseconds = 20;
constexpr const char* kHowToRun =
    "compile it first, or name its interpreter, as in -- python3 solution.py";

std::string path_of(const std::string& name) {
    if (std::string path = find_program(name); !path.empty()) return path;
    const bool exists = access(name.c_str(), F_OK) == 0;
    throw InputError(
        fmt::format(fmt::runtime(exists ? "cannot run {}" : "there is no program {}"), quote(name)),
        exists && !find_program("./" + name).empty() ? "for one in this folder, write ./" + name
        : exists                                     ? kHowToRun
        : name.find(' ') != std::string::npos
            ? "no shell reads the command, so give its words apart, as in -- python3 solution.py"
            : "give its path, or a name that is on PATH");
}

[[noreturn]] void refuse_to_start(const std::string& name) {
    const bool is_no_program = errno == ENOEXEC || errno == ENOENT;
    const std::string reason = system_reason();
    throw InputError(fmt::format("cannot run {}: {}", quote(name), reason),
                     is_no_program ? std::string("check its #! line, or ") + kHowToRun : "");
}

}  // namespace

Runner::Runner(const std::vector<std::string>& command, double max_seconds) : name_(command.at(0)) {
    const std::string path = path_of(name_);
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        refuse_to_start(name_);
    socket_ = File(ends[0]);
    const File other(ends[1]);
    warden_ = fork();
    if (warden_ < 0) refuse_to_start(name_);
    if (warden_ > 0) return;
    socket_ = File();
    serve_runs(other, path, command, max_seconds);
}

Runner::~Runner() {
    shutdown(socket_.descriptor(), SHUT_RDWR);
    reap(warden_);
}

std::string Runner::receive(size_t bytes, Budget& budget) {
    std::string text(bytes, '\0');
    for (size_t have = 0; have < bytes;) {
        pollfd waiting{socket_.descriptor(), POLLIN, 0};
        if (poll(&waiting, 1, kWardenWaitMilliseconds) <= 0) {
            budget.check();
            continue;
        }
        const ssize_t got = recv(socket_.descriptor(), &text[have], bytes - have, 0);
        if (got <= 0) {
            throw InputError(fmt::format("the process that runs {} was killed", quote(name_)),
                             "check that your program does not kill its parent");
        }
        have += got;
    }
    return text;
}

ProgramRun Runner::run(std::string_view input, Budget& budget) {
    budget.check();
    const u64 size = input.size();
    // If this fails, so does what follows.
    send_all(socket_, std::string(bytes_of(size)).append(input));
    Report report{};
    std::memcpy(&report, receive(sizeof(report), budget).data(), sizeof(report));
    if (report.end == ProgramRun::End::NotStarted) {
        errno = report.code;
        refuse_to_start(name_);
    }
    ProgramRun made{
        report.end, report.code, report.seconds, receive(report.output_bytes, budget), {}};
    made.errors = receive(report.error_bytes, budget);
    return made;
}

}  // namespace whowins::os
