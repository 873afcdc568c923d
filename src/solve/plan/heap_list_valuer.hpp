#pragma once

#include <memory>

#include "solve/plan/kernel_plan.hpp"
#include "solve/plan/valuer.hpp"

namespace whowins {

// What the Valuer of one heap will be asked about, for these lists. Throws Unproved unless they are
// sums of heaps.
Demand demand_of_heaps(Job& job, const Constants& constants, const Demand& lists, Meter& meter);

// Values a list of heaps by `one_heap`, a Valuer for Job::one_heap(). In normal play it adds the
// heaps' Grundy values, and hints at a move that wins. It keeps the references.
// Needs: demand_of_heaps() has accepted the lists.
std::unique_ptr<Valuer> make_heap_list_valuer(Job& job, const Constants& constants,
                                              std::unique_ptr<Valuer> one_heap, Meter& meter);

// Visits each move of a list of heaps, in the order of the rules, with the Grundy value that it
// leaves. No list is copied. It visits none, and returns false, unless each move picks its heap
// first. Needs: the list is a sum of heaps in normal play.
bool each_heap_move(Job& job, const Constants& constants, const Position& list, Meter& meter,
                    FunctionRef<void(const Hint&, i64)> visit);

}  // namespace whowins
