#include "solve/search/crew.hpp"

#include "base/parallel.hpp"

namespace whowins::solve {

void Crew::run(int threads, FunctionRef<void(int)> work) {
    std::exception_ptr failure;
    threads_ = threads;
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
    threads_ = 0;
    stop_ = false;
    for (std::atomic<u64>& sign : signs_) sign.store(0, std::memory_order_relaxed);
    if (failure) std::rethrow_exception(failure);
}

// Each thread lets go of the table, and the first to do so makes it grow.
void Crew::catch_up(Meter& meter) {
    if (stop_) throw Cancelled();
    if (!is_running()) {
        table_.grow(meter);
        return;
    }
    struct Pause {
        std::shared_mutex& mutex;
        ~Pause() { mutex.lock_shared(); }
    };
    table_in_use_.unlock_shared();
    const Pause pause{table_in_use_};
    const std::lock_guard first(growing_);
    if (!table_.wants_growth()) return;
    const std::lock_guard alone(table_in_use_);
    table_.grow(meter, threads_);
}

}  // namespace whowins::solve
