// Python only notes a signal, and acts on it when the main thread next runs Python code. So a
// handler of ours stands in front of Python's for the time of a call. That costs two system calls,
// where a thread to wait on would cost a small question several times its own time.
#include "interruptible.hpp"

#include <csignal>

namespace whowins::python {
namespace {

// A function under stress may ask questions of its own. The flag is that of the innermost call.
std::atomic<std::atomic<bool>*> watched_flag = nullptr;
struct sigaction host_action;

void hear_interrupt(int signal, siginfo_t* details, void* context) {
    if ((host_action.sa_flags & SA_SIGINFO) != 0) {
        host_action.sa_sigaction(signal, details, context);
    } else {
        host_action.sa_handler(signal);
    }
    if (std::atomic<bool>* flag = watched_flag) *flag = true;
}

bool is_main_thread() {
    const py::object main = py::module_::import("threading").attr("main_thread")();
    return main.attr("ident").cast<unsigned long>() == PyThread_get_thread_ident();
}

}  // namespace

InterruptWatch::InterruptWatch(std::atomic<bool>& flag) {
    flag = false;
    if (!is_main_thread()) return;
    if (watched_flag == nullptr) {
        sigaction(SIGINT, nullptr, &host_action);
        if (host_action.sa_handler == SIG_IGN || host_action.sa_handler == SIG_DFL) return;
        struct sigaction ours = host_action;
        ours.sa_flags |= SA_SIGINFO;
        ours.sa_sigaction = hear_interrupt;
        sigaction(SIGINT, &ours, nullptr);
    }
    outer_ = watched_flag.exchange(&flag);
    is_watching_ = true;
}

InterruptWatch::~InterruptWatch() {
    if (!is_watching_) return;
    if (outer_ == nullptr) sigaction(SIGINT, &host_action, nullptr);
    watched_flag = outer_;
}

}  // namespace whowins::python
