#pragma once

#include "rules/eval/setup.hpp"
#include "rules/input/inputs.hpp"
#include "solve/plan/job.hpp"

namespace whowins::solve {

// A Setup with the fixed inputs set. Over long lists it first tries to show by bounds that a
// requirement holds, which is much quicker than interpreting it.
class Start {
public:
    Start(Job& job, const Inputs& inputs, Meter& meter);

    Setup& setup() { return setup_; }
    // See Setup::settle().
    const Setting* settle();
    // The same, but a broken requirement is an InputError.
    void settle_or_refuse();

private:
    Job& job_;
    Meter& meter_;
    Setup setup_;
    bool by_bounds_ = false;
};

}  // namespace whowins::solve
