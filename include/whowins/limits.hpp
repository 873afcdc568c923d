// How much time and memory a question may take, and how to watch or stop it.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>

#pragma GCC visibility push(default)
namespace whowins {

struct Progress {
    double seconds = 0;
    std::uint64_t positions = 0;
    std::uint64_t bytes = 0;
};

struct Limits {
    std::optional<double> seconds = {};
    // By how much the process may grow. By default, three quarters of what it may use and
    // the system has free.
    std::optional<std::uint64_t> bytes = {};
    std::optional<int> threads = {};  // By default, all cores, within any quota of time.
    // Once any thread sets it, the work ends in Cancelled. It has to outlive the work.
    const std::atomic<bool>* cancel = nullptr;
    // Called about ten times a second, by one thread at a time.
    std::function<void(const Progress&)> progress = {};
    // When `seconds` began to count; by default, when the work does. Calls that are given the same
    // time share one limit.
    std::optional<std::chrono::steady_clock::time_point> began = {};
};

}  // namespace whowins
#pragma GCC visibility pop
