// The hunt for a law that runs beside a search of a large start. Whichever gets there first
// answers.
#pragma once

#include <atomic>
#include <future>
#include <mutex>

#include "laws/find/find.hpp"

namespace whowins::laws {

// How far search seems to be from a start, by the size of its numbers.
enum class Distance : u8 { Near, Far, Remote };

Distance distance_of(const Job& job, const Inputs& inputs);

// A moment, by the clock and by the processor time that has been used.
struct Moment {
    Clock::time_point time = Clock::now();
    std::clock_t work = std::clock();
};

// One serves all the searches of a family of games, on any number of threads. It hunts only once.
class Race {
public:
    // It keeps the reference.
    Race(Job& job, Inquiry inquiry) : job_(job), inquiry_(std::move(inquiry)) {}
    ~Race();

    const Moment& began() const { return began_; }

    // A search calls this whenever it checks its budget. It starts the hunt if that is due.
    void poll(Distance distance, const Moment& search_began);
    // Hunts now, or waits for the hunt that is under way.
    void finish(Distance distance);

    // Null until the hunt is over.
    const Discovery* discovery() const { return is_over_ ? &discovery_ : nullptr; }
    const Theorem* theorem() const {
        return is_over_ && discovery_.theorem ? &*discovery_.theorem : nullptr;
    }

private:
    void hunt(Distance distance);

    Job& job_;
    const Inquiry inquiry_;
    const Moment began_;
    std::mutex starting_;
    Clock::time_point next_poll_;
    std::atomic<bool> has_begun_ = false;
    std::atomic<bool> is_over_ = false;
    std::atomic<bool> is_abandoned_ = false;
    Discovery discovery_;
    std::future<void> hunter_;
};

}  // namespace whowins::laws
