// The law of a list of heaps, from the Grundy law of one heap.
#pragma once

#include "laws/find/hunt.hpp"

namespace whowins::laws {

// Whether the game is the sum of its heaps, in normal play, at every start of the Inquiry.
bool always_adds_heaps(Job& job, const Inquiry& inquiry, Meter& meter);

// These need that it adds heaps.
Inquiry inquiry_of_one_heap(const Job& job, const Inquiry& list);
Discovery law_of_list(const Job& job, const Inquiry& list, const Discovery& of_one_heap);

}  // namespace whowins::laws
