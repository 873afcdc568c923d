#pragma once

#include "solve/engine/engine.hpp"
#include "solve/search/space.hpp"

namespace whowins::solve {

// An Engine whose table may forget. A question that was cut off can be asked again, and profits
// from what the table holds.
class SearchEngine : public Engine {
public:
    virtual bool has_forgotten() const = 0;
    // How many threads have worked at once.
    virtual int threads_used() const = 0;
};

// Searches with a shared table on up to `tuning.threads` threads. The best move that it settles is
// the same on any number of them. It keeps the reference, and throws CycleFound at any cycle that
// it meets.
std::unique_ptr<SearchEngine> make_search(SpaceMaker make_space, Convention convention,
                                          Tuning tuning, Meter& meter);

}  // namespace whowins::solve
