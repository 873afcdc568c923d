#include <gmock/gmock.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "os/file.hpp"
#include "support/layers.hpp"
#include "support/paths.hpp"
#include "support/scratch.hpp"

namespace whowins::testing {
namespace {

// Reads until `wanted` has come, or the terminal is closed.
std::string read_until(const File& terminal, std::string_view wanted) {
    std::string seen;
    std::array<char, 256> chunk{};
    while (seen.find(wanted) == std::string::npos) {
        const ssize_t got = read(terminal.descriptor(), chunk.data(), chunk.size());
        if (got <= 0) break;
        seen.append(chunk.data(), got);
    }
    return seen;
}

TEST(Terminal, ShowsProgressAndStopsAtControlC) {
    const std::string& cache = shared_cache();
    int descriptor = -1;
    const pid_t child = forkpty(&descriptor, nullptr, nullptr, nullptr);
    ASSERT_GE(child, 0);
    if (child == 0) {
        std::signal(SIGINT, SIG_DFL);
        setenv("TERM", "xterm", 1);
        setenv("WHOWINS_CACHE", cache.c_str(), 1);
        execl(binary_path().c_str(), "whowins", "solve", "officers", "n=10**8", "--time", "60",
              nullptr);
        _exit(127);
    }
    const File terminal(descriptor);
    EXPECT_THAT(read_until(terminal, "Ctrl-C"),
                ::testing::ContainsRegex("[0-9] s, [0-9,]+ positions?, "));
    ASSERT_TRUE(terminal.write("\x03"));
    EXPECT_THAT(read_until(terminal, "stopped"), ::testing::HasSubstr("whowins: stopped"));
    int status = 0;
    ASSERT_EQ(waitpid(child, &status, 0), child);
    EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT) << status;
}

}  // namespace
}  // namespace whowins::testing
