// The threads of one search. Each searches the whole question; they share the table, and signs that
// say who is working where, after Weill's ABDADA (1996).
//
// A thread puts up a sign on a position once it has stayed there for a while. If that position is
// the first move tried at its parent, it may well settle the parent, so the sign says "join me".
// Otherwise all the parent's moves are probably needed, and it says "take another move first".
// Signs only steer: values come from the table alone.
#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <shared_mutex>

#include "base/function_ref.hpp"
#include "solve/search/space.hpp"

namespace whowins::solve {

class Crew {
public:
    enum class Sign : u8 { None, Join, Elsewhere };
    // Signs are put up no deeper than this.
    static constexpr size_t kDeepestSign = 512;

    Crew(Budget& budget, u64 table_bytes) : table_(budget, table_bytes) {}

    TranspositionTable& table() { return table_; }
    const TranspositionTable& table() const { return table_; }

    // Calls work(index) on `threads` threads, until the first call returns or throws. The others
    // are then stopped through stop().
    void run(int threads, FunctionRef<void(int)> work);
    bool is_running() const { return threads_ > 0; }
    const std::atomic<bool>* stop() const { return &stop_; }

    // Call it for every position, with no table entry in hand. Throws Cancelled once it is over.
    void keep_up(Meter& meter) {
        if (table_.wants_growth() || stop_.load(std::memory_order_relaxed)) catch_up(meter);
    }

    Sign sign_at(u64 hash) const {
        const u64 word = signs_[hash >> 52].load(std::memory_order_relaxed);
        return (word ^ hash << 2) < 4 ? static_cast<Sign>(word & 3) : Sign::None;
    }
    void put_up(u64 hash, Sign sign) {
        signs_[hash >> 52].store(hash << 2 | static_cast<u64>(sign), std::memory_order_relaxed);
    }
    void take_down(u64 hash) {
        if (sign_at(hash) != Sign::None) put_up(hash, Sign::None);
    }

private:
    void catch_up(Meter& meter);

    TranspositionTable table_;
    int threads_ = 0;  // That run.
    std::atomic<bool> stop_ = false;
    std::shared_mutex table_in_use_;
    std::mutex growing_;
    alignas(64) std::array<std::atomic<u64>, 4096> signs_{};
};

}  // namespace whowins::solve
