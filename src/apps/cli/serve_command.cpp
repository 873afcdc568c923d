// The server is a program of its own, because its HTTP library would slow the start of every
// other command. src/apps/web/main.cpp reads the words that it is given here.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "apps/cli/commands.hpp"
#include "apps/cli/count_option.hpp"
#include "base/text.hpp"
#include "os/file.hpp"
#include "os/machine.hpp"

namespace whowins::apps::cli {
namespace {

constexpr i64 kLastPort = 65535;
constexpr i64 kMostJobs = 64;
constexpr i64 kLongestQueue = 128;
constexpr double kJobSeconds = 60;
constexpr u64 kJobBytes = u64{4} << 30;

}  // namespace

void ServeRequest::declare(OptionList& options) {
    const auto count = [&](const char* name, const char* help, int& number, i64 least, i64 most) {
        options.text(name, "N", fmt::format("{}; by default, {}", help, number),
                     [=, &number](const std::string& text) {
                         number = static_cast<int>(parse_count(text, name, least, most));
                     });
    };
    count("--port", "The port on 127.0.0.1, or 0 for any free one", port, 0, kLastPort);
    count("--jobs", "How many jobs may run at once", jobs, 1, kMostJobs);
    count("--queue", "How many more may wait", queue, 0, kLongestQueue);
    options.flag("--no-browser", "Only print the address", no_browser);
}

ExitStatus run_serve(const Request& request, Console& console) {
    const std::string path = companion_path("whowins-playground");
    if (path.empty()) {
        throw InputError(
            "this whowins was built without the playground: whowins-playground is missing",
            "install Node.js 18 or later, npm and cpp-httplib (on Debian: nodejs npm "
            "libcpp-httplib-dev), then build again with -DWHOWINS_PLAYGROUND=ON, which says what "
            "is in the way");
    }
    const ServeRequest& serve = request.serve;
    const Limits& limits = request.limits;
    const u64 share =
        std::min(kJobBytes, this_machine().memory.usable_bytes() / 4 * 3 / serve.jobs);
    std::vector<std::string> words = {
        path,
        "serve",
        fmt::format("{}", limits.seconds.value_or(kJobSeconds)),
        std::to_string(limits.bytes.value_or(share)),
        std::to_string(limits.threads.value_or(this_machine().usable_cores())),
        std::to_string(serve.port),
        std::to_string(serve.jobs),
        std::to_string(serve.queue),
        serve.no_browser ? "0" : "1"};
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    console.flush();
    execv(path.c_str(), pointers.data());
    throw InputError(fmt::format("cannot run {}: {}", quote(path), system_reason()),
                     "build or install whowins again");
}

}  // namespace whowins::apps::cli
