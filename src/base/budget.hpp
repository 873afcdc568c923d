// Limits on time and memory. Every loop that can run long spends fuel from a Meter, and each
// time the fuel runs out the Meter looks at the clock, the memory and the cancel flag.
//
// Memory is the growth of the resident set since the Budget was made, as the system reports it.
// That counts every allocation, the allocator's waste included, with no book-keeping.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <mutex>
#include <new>
#include <optional>

#include "base/machine.hpp"
#include "whowins/limits.hpp"

namespace whowins {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// The limits of one job. Shared by its threads.
class Budget {
public:
    // It says whether the work of a child is to stop. Any thread may call it, several at once.
    using Watch = std::function<bool()>;
    struct Share {
        Watch stops = {};
        int threads = 0;  // By default, those of the parent.
        bool is_limited =
            true;  // If not, it outlasts the limits on time and memory, for a short last step.
    };

    explicit Budget(Limits limits = {}, const Machine& machine = this_machine());
    // A child ends when its parent does, and shares its clock, its memory and its count of
    // positions. Its work can also be stopped alone, and then ends in Cancelled. It keeps the
    // reference.
    Budget(Budget& parent, Share share);

    // Throws LimitError or Cancelled once the job has to stop.
    void check() { check(true); }
    // Throws MemoryError unless there is room for this much more.
    void need_room(u64 bytes) const;
    u64 room() const;
    [[noreturn]] void out_of_memory() const;
    // Runs `work`. If the system refuses it memory, that is a MemoryError too.
    template <class Work>
    auto guard(const Work& work) const {
        try {
            return work();
        } catch (const std::bad_alloc&) {
            out_of_memory();
        }
    }

    // Takes off the job's account what others in the process have spent. Memory that they have
    // given back is a negative growth.
    void disown(i64 growth, double seconds = 0);

    const Limits& limits() const { return limits_; }
    const Machine& machine() const { return machine_; }
    int threads() const { return share_.threads; }
    double seconds() const {
        return Seconds(Clock::now() - began_).count() - root_.foreign_seconds_;
    }
    void count_positions(u64 count) {
        root_.positions_.fetch_add(count, std::memory_order_relaxed);
    }
    u64 positions() const { return root_.positions_.load(std::memory_order_relaxed); }

private:
    void check(bool is_limited);
    u64 used_bytes() const;

    const Machine& machine_;
    Budget& root_ = *this;
    Budget* parent_ = nullptr;
    Share share_;
    Limits limits_;
    Clock::time_point began_;
    u64 max_bytes_;
    u64 bytes_before_;

    std::atomic<i64> foreign_bytes_ = 0;
    std::atomic<double> foreign_seconds_ = 0;
    std::atomic<u64> positions_ = 0;
    std::mutex looking_;
    double next_look_ = 0;
    double next_report_ = 0;
};

// The time that many seconds from now; the end of time if that is further than a year.
Clock::time_point deadline_in(double seconds);
inline double seconds_until(Clock::time_point deadline) {
    return Seconds(deadline - Clock::now()).count();
}

// Thrown at the end of a Meter::Trial or a Meter::Ration.
struct TrialOver {};

// One thread's share of a Budget.
class Meter {
public:
    static constexpr i64 kFuel = 2048;

    // The thread's work is cancelled too when `abandon` is set.
    explicit Meter(Budget& budget, const std::atomic<bool>* abandon = nullptr)
        : budget_(budget), abandon_(abandon) {}
    Meter(const Meter&) = delete;
    Meter& operator=(const Meter&) = delete;
    ~Meter() { flush(); }

    // A unit is about one turn of a loop, or one word of memory written.
    void spend(i64 units = 1) {
        fuel_ -= units;
        if (fuel_ < 0) check();
    }
    void check();
    // How often it has checked: a coarse clock that costs nothing to read.
    u64 checks() const { return checks_; }
    void count_positions(u64 count = 1) { positions_ += count; }
    void flush();
    Budget& budget() const { return budget_; }
    // When the present Trial ends.
    Clock::time_point deadline() const { return deadline_; }

    // While it lives, work on the Meter ends in TrialOver once the deadline has passed.
    class Trial {
    public:
        Trial(Meter& meter, Clock::time_point deadline) : meter_(meter), outer_(meter.deadline_) {
            meter.deadline_ = std::min(deadline, outer_);
        }
        Trial(const Trial&) = delete;
        Trial& operator=(const Trial&) = delete;
        ~Trial() { meter_.deadline_ = outer_; }

    private:
        Meter& meter_;
        Clock::time_point outer_;
    };

    // The same after so many units of work. Unlike a deadline, that does not depend on the machine.
    class Ration {
    public:
        Ration(Meter& meter, u64 units) : meter_(meter), outer_(meter.most_spent_) {
            meter.check();  // So the later checks come at the same counts in every run.
            meter.most_spent_ = std::min(meter.spent_ + units, outer_);
        }
        Ration(const Ration&) = delete;
        Ration& operator=(const Ration&) = delete;
        ~Ration() { meter_.most_spent_ = outer_; }

    private:
        Meter& meter_;
        u64 outer_;
    };

    u64 spent() const { return spent_ + kFuel - fuel_; }

private:
    Budget& budget_;
    const std::atomic<bool>* abandon_;
    i64 fuel_ = kFuel;
    u64 checks_ = 0;
    u64 spent_ = 0;  // Up to the latest check.
    u64 most_spent_ = ~u64{0};
    u64 positions_ = 0;
    Clock::time_point deadline_ = Clock::time_point::max();
};

}  // namespace whowins
