// What the table of a heap says: its law, its exceptions and its proof.
#pragma once

#include "heap/heap_values.hpp"
#include "law/law.hpp"

namespace whowins {

struct HeapLawWishes {
    std::string name;  // Of the heap.
    bool grundy = false;
    i64 least = 0;  // No start is below it.
};

// Needs: the values have a theorem, and their heap falls as the game's number does.
Finding word_periodic_law(const HeapValues& values, const HeapLawWishes& wishes, Meter& meter);

}  // namespace whowins
