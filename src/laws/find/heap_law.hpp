// The law of a list of heaps, from the Grundy law of one heap.
#pragma once

#include "laws/find/hunt.hpp"
#include "solve/plan/kernel_plan.hpp"

namespace whowins::laws {

// Whether the game is the sum of its heaps, in normal play, at these starts.
bool adds_heaps_at(Job& job, const Constants& constants, const Demand& demand, Meter& meter);
// The same, for every start that the Question is about.
bool always_adds_heaps(Job& job, const Question& question, Meter& meter);

// These need that it adds heaps.
Question question_of_one_heap(const Job& job, const Question& list);
Catch law_of_list(const Job& job, const Question& list, Catch of_one_heap);

}  // namespace whowins::laws
