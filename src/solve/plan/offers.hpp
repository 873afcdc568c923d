// The strategies that need nothing beyond this folder. api/strategies.cpp puts them in order.
#pragma once

#include "solve/heap/heap_values.hpp"
#include "solve/plan/strategy.hpp"

namespace whowins::solve {

// These are in table_strategies.cpp.
std::optional<Offer> offer_subset_sweep(const Problem& problem);
std::optional<Offer> offer_interval_table(const Problem& problem);
std::optional<Offer> offer_push_sieve(const Problem& problem);
std::optional<Offer> offer_dense_table(const Problem& problem);
// The rows of a game of one number. Throws Unproved.
const LineSurvey& line_of(const Problem& problem);
// Throws Unproved if a move chooses among very many rows, as those of an edge list.
void need_no_long_rows(const Problem& problem);

// These are in heap_strategies.cpp.
std::optional<Offer> offer_period(const Problem& problem);
std::optional<Offer> offer_heap_table(const Problem& problem);
HeapSettings heap_settings(const JobOptions& options);
// Whether those two would find a period themselves, if a short table has one.
bool may_soon_repeat(const Problem& problem);

// These are in heap_list_solver.cpp.
std::optional<Offer> offer_heap_list(const Problem& problem);
std::optional<Offer> offer_parts(const Problem& problem);
// Whether the game is the sum of its heaps, in normal play, at these starts.
bool adds_heaps_at(Job& job, const Constants& constants, Parts starts, Meter& meter);

// This is in general/form_solver.cpp.
std::optional<Offer> offer_canonical_forms(const Problem& problem);
// This is in misere/quotient_solver.cpp.
std::optional<Offer> offer_quotient(const Problem& problem);

// Whether many starts of two numbers are asked, and their dense table would take less than that.
bool fills_rectangle_within(const Problem& problem, double seconds);

}  // namespace whowins::solve
