#include "base/parallel.hpp"

#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

namespace whowins {

void parallel_for(u64 count, int threads, const std::function<void(u64, int)>& work) {
    std::atomic<u64> next = 0;
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    const auto run = [&](int worker) {
        try {
            for (u64 item = next++; item < count && !failed; item = next++) work(item, worker);
        } catch (...) {
            if (!failed.exchange(true)) failure = std::current_exception();
        }
    };
    {
        std::vector<std::thread> helpers;
        for (int worker = 1; worker < threads && static_cast<u64>(worker) < count; ++worker) {
            try {
                helpers.emplace_back(run, worker);
            } catch (const std::system_error&) {
                break;  // The system has no more threads to give; those that run do the work.
            } catch (const std::bad_alloc&) {
                break;
            }
        }
        run(0);
        for (std::thread& helper : helpers) helper.join();
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace whowins
