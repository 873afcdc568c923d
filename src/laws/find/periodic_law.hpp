// The laws of heap games whose values repeat, with a table and a theorem for a proof.
#pragma once

#include "laws/find/periodic_words.hpp"

namespace whowins::laws {

// Nothing, at once, unless the one free input is a heap and the rules amount to a subtraction game
// or an octal game. Otherwise Proved or, after about `seconds`, a Conjecture or None, with how far
// it looked. It throws as find_law() does.
std::optional<Discovery> find_periodic_law(Job& job, const Inputs& inputs, double seconds);

struct PeriodicHeap {
    HeapModel model;
    HeapLawWishes wishes;
};

// The game as such a heap, if it is one.
std::optional<PeriodicHeap> periodic_heap(Job& job, const Inputs& inputs, Meter& meter);

}  // namespace whowins::laws
