// whowins-playground, which `whowins serve` becomes, and which it runs again for each job:
//
//   whowins-playground serve SECONDS BYTES THREADS PORT JOBS QUEUE BROWSER
//   whowins-playground TASK SECONDS BYTES THREADS
#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <thread>

#include "apps/web/keeper.hpp"
#include "apps/web/server.hpp"

namespace whowins {

// The bundle of web/. The build makes this function.
std::span<const EmbeddedFile> page_files();

namespace web {
namespace {

constexpr int kWrongUse = 2;
constexpr int kInternalFault = 70;

// Only for a person at a desktop. The browser is theirs, so it outlives the server.
void open_browser(std::string address) {
    if (isatty(STDOUT_FILENO) == 0 ||
        (std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr))
        return;
    std::string opener = "xdg-open";
    const std::array<char*, 3> words = {opener.data(), address.data(), nullptr};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    pid_t id = 0;
    if (posix_spawnp(&id, words[0], &actions, &attributes, words.data(), environ) == 0)
        std::thread([id] { waitpid(id, nullptr, 0); }).detach();
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
}

int run_words(const std::vector<std::string>& words) {
    const std::optional<Task> task = words.size() == 4 ? task_named(words[0]) : std::nullopt;
    if (!task && (words.size() != 8 || words[0] != "serve"))
        throw InputError("this program is a part of whowins", "run 'whowins serve'");
    const JobLimits limits{std::stod(words[1]), std::stoull(words[2]), std::stoi(words[3])};
    if (task) {
        keep_job(*task, limits);
        return 0;
    }
    serve({limits, std::stoi(words[4]), std::stoul(words[5]), std::stoul(words[6]), page_files()},
          [&](const std::string& address) {
              fmt::print("The playground is at {}\nCtrl-C stops it.\n", address);
              std::fflush(stdout);
              if (words[7] == "1") open_browser(address);
          });
    return 0;
}

}  // namespace
}  // namespace web
}  // namespace whowins

int main(int argc, char** argv) {
    try {
        return whowins::web::run_words({argv + 1, argv + argc});
    } catch (const whowins::Error& error) {
        std::fputs(error.report().c_str(), stderr);
        return whowins::web::kWrongUse;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "whowins: internal error: %s\n", error.what());
        return whowins::web::kInternalFault;
    }
}
