// Lets other Python threads run during a piece of work, and lets Ctrl-C stop it.
#pragma once

#include <atomic>

#include "binding.hpp"

namespace whowins::python {

// While it lives, SIGINT sets the flag as well as doing what it did. As in Python, only the main
// thread hears the signal. It is made with the GIL held.
class InterruptWatch {
public:
    explicit InterruptWatch(std::atomic<bool>& flag);
    InterruptWatch(const InterruptWatch&) = delete;
    InterruptWatch& operator=(const InterruptWatch&) = delete;
    ~InterruptWatch();

private:
    bool is_watching_ = false;
    std::atomic<bool>* outer_ = nullptr;
};

// `cancel` is the flag in the Limits of the work.
template <class Work>
auto interruptibly(std::atomic<bool>& cancel, const Work& work) {
    const InterruptWatch watch(cancel);
    // The signal may have come just before the watch began.
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    const py::gil_scoped_release release;
    return work();
}

}  // namespace whowins::python
