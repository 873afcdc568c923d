// What the table of a heap says: its law, its exceptions and its proof.
#pragma once

#include <exception>

#include "laws/find/law.hpp"
#include "solve/heap/heap_values.hpp"

namespace whowins {

struct HeapLawWishes {
    std::string name;  // Of the heap.
    bool grundy = false;
    i64 least = 0;  // No start is below it.
    bool certificate = true;
};

// What a table with an end shows.
struct TableFinding {
    Finding finding;
    // The last index of the table or, if it is proved, of what the proof needs. Nothing if a limit
    // left no table, and so no finding.
    std::optional<i64> last;
    std::exception_ptr stop;  // The Error that ended the table early, if one did.
};

// A Conjecture or None, for any table whose first value is that of `wishes.least`.
Finding word_seeming_period(const NarrowValues& table, const HeapLawWishes& wishes, Meter& meter);

// Needs: the values have a theorem, and their heap falls as the game's number does.
Finding word_periodic_law(const HeapValues& values, const HeapLawWishes& wishes, Meter& meter);

}  // namespace whowins
