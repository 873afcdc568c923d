// The kernels for one heap and for a list of heaps. Each function throws Unproved if its kernel
// does not apply, and the plans keep the references.
#pragma once

#include "solve/heap/heap_values.hpp"
#include "solve/plan/kernel_plan.hpp"

namespace whowins {

HeapSettings heap_settings(const JobOptions& options);

// Whether these kernels would look for a period themselves, with a short table to begin with. It
// throws no Unproved.
bool may_soon_repeat(Job& job, const Constants& constants, Meter& meter);

KernelPlan plan_heap(Job& job, const Constants& constants, const Demand& demand, Meter& meter);
// The same if a period is proved in a small part of the time that another kernel would take.
KernelPlan plan_period(Job& job, const Constants& constants, const Demand& demand,
                       double seconds_of_other, Meter& meter);
KernelPlan plan_heap_list(Job& job, const Constants& constants, const Demand& demand, Meter& meter);

// Either of the two, for a Job with a checkpoint. It throws InputError in place of Unproved.
KernelPlan plan_with_checkpoint(Job& job, const Constants& constants, const Demand& demand,
                                Meter& meter);

}  // namespace whowins
