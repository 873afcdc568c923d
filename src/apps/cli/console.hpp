#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <string_view>

#include "base/budget.hpp"
#include "whowins/text.hpp"

namespace whowins::apps::cli {

// Answers on standard output; notes, errors and progress on standard error. For any thread.
class Console {
public:
    Console();
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;
    ~Console();

    // Throws InputError if standard output cannot be written.
    void print(std::string_view text);
    Print printer() {
        return [this](std::string_view text) { print(text); };
    }
    void flush();
    void tell(std::string_view text);
    void note(const std::string& sentence) { tell("whowins: note: " + sentence + "\n"); }
    // On a terminal, a line that the next output replaces. It also flushes what waits to be
    // printed.
    void show_progress(const Progress& progress);
    // New work begins at this time of the Budget, and its progress is counted from there.
    void restart_progress(double seconds) { work_began_ = seconds; }

private:
    bool write_pending();
    void clear_progress();

    std::mutex mutex_;
    std::string pending_;
    bool is_terminal_;
    bool progress_shown_ = false;
    int write_error_ = 0;
    std::atomic<double> work_began_ = 0;
};

// Set by Ctrl-C and the like, once this has been called. A second signal ends the process at once.
const std::atomic<bool>& catch_interrupts();

// Ends the process by the signal that was caught, if any, so that a shell sees it.
void pass_on_interrupt();

}  // namespace whowins::apps::cli
