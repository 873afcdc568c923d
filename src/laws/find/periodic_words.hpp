// What the table of a heap says: its law, its exceptions and its proof.
#pragma once

#include <exception>

#include "laws/find/hunt.hpp"
#include "solve/heap/heap_values.hpp"

namespace whowins::laws {

struct HeapLawWishes {
    const Program* rules = nullptr;
    const Setting* input = nullptr;  // The heap.
    bool grundy = false;
    i64 least = 0;  // No start is below it.
    bool certificate = true;
};

// A Conjecture or None, for any table whose first value is that of `wishes.least`.
Discovery word_seeming_period(const NarrowValues& table, const HeapLawWishes& wishes, Meter& meter);

// The values have a theorem, and their heap falls as the game's number does.
Discovery word_periodic_law(const HeapValues& values, const HeapLawWishes& wishes, Meter& meter);

}  // namespace whowins::laws
