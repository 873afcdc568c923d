#include "search/crew.hpp"

#include <thread>

#include "base/parallel.hpp"

namespace whowins {

void Crew::run(int threads, FunctionRef<void(int)> work) {
    std::exception_ptr failure;
    is_running_ = true;
    parallel_for(threads, threads, [&](u64 index, int) {
        const std::shared_lock lock(table_in_use_);
        if (stop_) return;
        try {
            work(static_cast<int>(index));
            stop_ = true;
        } catch (...) {
            if (!stop_.exchange(true)) failure = std::current_exception();
        }
    });
    is_running_ = false;
    stop_ = false;
    for (std::atomic<u64>& sign : signs_) sign.store(0, std::memory_order_relaxed);
    if (failure) std::rethrow_exception(failure);
}

// Each thread lets go of the table, and whichever then gets it to itself makes it grow.
void Crew::catch_up(Meter& meter) {
    if (stop_) throw Cancelled();
    if (!is_running_) {
        table_.grow(meter);
        return;
    }
    struct Pause {
        std::shared_mutex& mutex;
        ~Pause() { mutex.lock_shared(); }
    };
    table_in_use_.unlock_shared();
    const Pause pause{table_in_use_};
    while (table_.wants_growth()) {
        if (const std::unique_lock lock(table_in_use_, std::try_to_lock); lock.owns_lock()) {
            table_.grow(meter);
        } else {
            std::this_thread::yield();
        }
    }
}

}  // namespace whowins
