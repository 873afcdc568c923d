#pragma once

#include "solve/plan/job.hpp"

namespace whowins::solve::misere {

// Values sums of the heaps of one game in misère play, by its quotient. It takes any number of
// heaps that are no larger than those of `starts`. Throws Unproved.
std::unique_ptr<Solver> make_quotient_solver(Job& job, const Constants& constants, Parts starts,
                                             Meter& meter);

}  // namespace whowins::solve::misere
