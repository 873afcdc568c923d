#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>

#include "apps/cli/commands.hpp"
#include "os/file.hpp"

namespace whowins::apps::cli {
namespace {

// In the order of Command.
constexpr std::array kRunners = {run_solve,  run_table,  run_check, run_test,   run_list,
                                 run_show,   run_law,    run_emit,  run_stress, run_play,
                                 run_verify, run_survey, run_serve, run_value,  run_quotient};

// The next file that we open would take the place of a closed stream, and get its output. So each
// is given a stand-in that fails as a closed one does, being open the wrong way round.
void fill_closed_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
}

ExitStatus run(int argc, const char* const* argv) {
    Console console;
    std::optional<Request> request;
    try {
        request = parse_command_line(argc, argv);
        if (!request && (std::fflush(stdout) != 0 || std::ferror(stdout) != 0))
            throw InputError("cannot write the answer: " + system_reason());
    } catch (const InputError& error) {
        console.tell(error.report());
        return kWrongInput;
    }
    if (!request) return kAnswered;
    request->limits.began = Clock::now();
    request->options.notify = [&](const std::string& sentence) { console.note(sentence); };
    request->limits.cancel = &catch_interrupts();
    request->limits.progress = [&](const Progress& progress) { console.show_progress(progress); };
    const Budget budget(request->limits);
    return reporting_errors(budget, console, [&] {
        return kRunners.at(static_cast<size_t>(request->command))(*request, console);
    });
}

}  // namespace
}  // namespace whowins::apps::cli

int main(int argc, char** argv) {
    // A file that passes the limit on sizes is then an error like a full disk, and no crash.
    std::signal(SIGXFSZ, SIG_IGN);
    whowins::apps::cli::fill_closed_streams();
    int status = whowins::apps::cli::kInternalError;
    try {
        status = whowins::apps::cli::run(argc, argv);
    } catch (const whowins::Cancelled&) {
        std::fputs("whowins: stopped\n", stderr);
    } catch (const std::bad_alloc&) {
        std::fputs("whowins: error: the system has no more memory to give\n", stderr);
        status = whowins::apps::cli::kLimitReached;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "whowins: internal error: %s\n  --method reference may still answer\n",
                     error.what());
    }
    whowins::apps::cli::pass_on_interrupt();
    return status;
}
