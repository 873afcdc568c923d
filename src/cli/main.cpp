#include <array>
#include <csignal>
#include <cstdio>

#include "cli/commands.hpp"

namespace whowins::cli {
namespace {

// In the order of Command.
constexpr std::array kRunners = {run_solve,  run_table,  run_check, run_test,   run_list,
                                 run_show,   run_law,    run_emit,  run_stress, run_play,
                                 run_verify, run_survey, run_serve};

ExitStatus run(int argc, const char* const* argv) {
    Console console;
    std::optional<Request> request;
    try {
        request = parse_command_line(argc, argv);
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
}  // namespace whowins::cli

int main(int argc, char** argv) {
    // A file that passes the limit on sizes is then an error like a full disk, and no crash.
    std::signal(SIGXFSZ, SIG_IGN);
    int status = whowins::cli::kInternalError;
    try {
        status = whowins::cli::run(argc, argv);
    } catch (const whowins::Cancelled&) {
        std::fputs("whowins: stopped\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "whowins: internal error: %s\n  --method reference may still answer\n",
                     error.what());
    }
    whowins::cli::pass_on_interrupt();
    return status;
}
