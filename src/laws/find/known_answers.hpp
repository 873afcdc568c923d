// The `expect` lines of the rules, as starts of a family.
#pragma once

#include "laws/find/hunt.hpp"
#include "laws/guess/starts.hpp"

namespace whowins::laws {

struct KnownStart {
    Point start;
    const Expectation* expectation;
};

// It leaves out the lines that are about other games than those of the family.
std::vector<KnownStart> known_answers_in(const Family& family, Meter& meter);

// Turns a conjecture that disagrees with one of them into no law at all. It assumes that the rules
// are played as they are written, and so not with --misere.
void hold_to_known_answers(const Family& family, Meter& meter, Discovery& found);

}  // namespace whowins::laws
