#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "solve/search/crew.hpp"

namespace whowins::solve {

// The workers of a search beyond its first. They are made when they are first needed, each with a
// Meter of its own that the Crew can stop.
template <class Worker>
class Helpers {
public:
    // It keeps the references.
    Helpers(Worker& first, Crew& crew, Budget& budget)
        : first_(first), crew_(crew), budget_(budget) {}

    int threads_used() const { return 1 + static_cast<int>(others_.size()); }

    // Calls work(worker) on so many threads, and returns what one that finished has found.
    // make(meter) gives a new Worker.
    template <class Make, class Work>
    auto race(int threads, const Make& make, const Work& work) {
        while (threads_used() < threads) others_.emplace_back(budget_, crew_, make);
        std::vector<std::optional<decltype(work(first_))>> results(threads);
        crew_.run(threads, [&](int index) {
            results[index].emplace(work(index == 0 ? first_ : others_[index - 1].worker));
        });
        for (Other& other : others_) other.meter.flush();
        size_t finished = 0;
        while (!results[finished]) ++finished;
        return *results[finished];
    }

private:
    struct Other {
        template <class Make>
        Other(Budget& budget, const Crew& crew, const Make& make)
            : meter(budget, crew.stop()), worker(make(meter)) {}

        Meter meter;
        Worker worker;
    };

    Worker& first_;
    Crew& crew_;
    Budget& budget_;
    std::deque<Other> others_;
};

}  // namespace whowins::solve
