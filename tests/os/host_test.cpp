// The same code inside someone else's program, whose signals and streams are its own affair.
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "os/faults.hpp"
#include "os/process.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"

namespace whowins::testing {
namespace {

// Whether `check` holds in a process of its own.
bool holds_in_a_host(FunctionRef<bool()> check) {
    const pid_t host = fork();
    if (host == 0) _exit(check() ? 0 : 1);
    int status = -1;
    waitpid(host, &status, 0);
    return status == 0;
}

// Whether a program gets its input, and its output and its status come back.
bool relays(const std::string& program, bool should_succeed) {
    Process process;
    if (!process.start({program, "$(false) 'a b'"}, {}, "input")) return false;
    std::optional<bool> succeeded;
    while (!succeeded) succeeded = process.wait(10);
    return succeeded == should_succeed && process.output().starts_with("input$(false) 'a b'");
}

void reap_all(int /*signal*/) {
    const int error = errno;
    while (waitpid(-1, nullptr, WNOHANG) > 0) {
    }
    errno = error;
}

TEST_F(Faults, AHostMayDoAnythingAboutSignalsAndStreams) {
    const std::string succeeds = scratch.script("succeeds", "cat; echo \"$1\"");
    const std::string fails = scratch.script("fails", "cat; echo \"$1\"; exit 10");
    const std::string ends = scratch.script("ends", "cat; echo \"$1\"; kill -TERM $$");
    const std::vector<void (*)()> habits = {[] { std::signal(SIGCHLD, SIG_IGN); },
                                            [] { std::signal(SIGCHLD, reap_all); },
                                            [] { std::signal(SIGTERM, SIG_IGN); },
                                            [] {
                                                sigset_t all;
                                                sigfillset(&all);
                                                sigprocmask(SIG_SETMASK, &all, nullptr);
                                            },
                                            [] {
                                                for (const int stream : {0, 1, 2}) close(stream);
                                            }};
    for (size_t habit = 0; habit < habits.size(); ++habit) {
        EXPECT_TRUE(holds_in_a_host([&] {
            habits[habit]();
            return relays(succeeds, true) && relays(fails, false) && relays(ends, false) &&
                   waitpid(-1, nullptr, WNOHANG) < 0;  // It has no child left, alive or not.
        })) << habit;
    }
}

TEST_F(Faults, AHostSurvivesItsLimitOnFileSizes) {
    EXPECT_TRUE(holds_in_a_host([&] {
        const rlimit small{100, 100};
        setrlimit(RLIMIT_FSIZE, &small);
        const auto write = [&] { replace_file(scratch.path() + "/a", std::string(200, 'x')); };
        return error_of(write).find("File too large") != std::string::npos;
    }));
}

// The loader knew the first library under the names of two descriptors, and gave it again for the
// next rules that came by one of them.
TEST_F(Faults, CompiledRulesAreNeverTakenForOthers) {
    Budget budget;
    const auto load = [&](const char* game) {
        return Module::load(program_of(game), {}, compiled().toolchain, true, budget);
    };
    load("coins");
    load("nim");
    const auto held = load("coins");
    load("coins");
    EXPECT_NE(load("nim")->entry<void*>(), held->entry<void*>());
}

}  // namespace
}  // namespace whowins::testing
