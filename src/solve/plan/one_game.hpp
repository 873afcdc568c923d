#pragma once

#include <memory>

#include "solve/plan/kernel_plan.hpp"
#include "solve/plan/valuer.hpp"

namespace whowins {

// The Valuer of a game that is played alone. It keeps the references to the Job and the Meter.
std::unique_ptr<Valuer> make_valuer(Job& job, const Constants& constants, Demand demand,
                                    Meter& meter);

}  // namespace whowins
