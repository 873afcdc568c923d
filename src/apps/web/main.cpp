// whowins-playground, which `whowins serve` becomes, and which it runs again for each job:
//
//   whowins-playground serve SECONDS BYTES THREADS PORT JOBS QUEUE BROWSER
//   whowins-playground TASK SECONDS BYTES THREADS
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <thread>

#include "apps/web/keeper.hpp"
#include "apps/web/server.hpp"
#include "os/process.hpp"
#include "os/spawn.hpp"

namespace whowins::apps::web {
namespace {

constexpr int kWrongUse = 2;
constexpr int kInternalFault = 70;

// Only for a person at a desktop. The browser is theirs, so it outlives the server.
void open_browser(const std::string& address) {
    if (isatty(STDOUT_FILENO) == 0 ||
        (std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr))
        return;
    const File nowhere(open("/dev/null", O_RDWR | O_CLOEXEC));
    const pid_t id = spawn({find_program("xdg-open"),
                            {"xdg-open", address},
                            our_environment(),
                            std::vector<int>(3, nowhere.descriptor())});
    if (id > 0) std::thread(reap, id).detach();
}

int run_words(const std::vector<std::string>& words) {
    const bool is_job = words.size() == 4 && is_task(words[0]);
    if (!is_job && (words.size() != 8 || words[0] != "serve"))
        throw InputError("this program is a part of whowins", "run 'whowins serve'");
    const JobLimits limits{std::stod(words[1]), std::stoull(words[2]), std::stoi(words[3])};
    if (is_job) {
        keep_job(words[0], limits);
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
}  // namespace whowins::apps::web

int main(int argc, char** argv) {
    try {
        return whowins::apps::web::run_words({argv + 1, argv + argc});
    } catch (const whowins::Error& error) {
        std::fputs(error.report().c_str(), stderr);
        return whowins::apps::web::kWrongUse;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "whowins: internal error: %s\n", error.what());
        return whowins::apps::web::kInternalFault;
    }
}
