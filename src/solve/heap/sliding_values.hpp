// The values in some ranges of the table that move on with the heap, as the moves of Nim do. Each
// step of a range's end costs O(1), and so, nearly, does the least value that none of them holds.
#pragma once

#include <array>
#include <map>

#include "analysis/shapes/heap_model.hpp"
#include "solve/heap/narrow_values.hpp"

namespace whowins::solve {

class SlidingValues {
public:
    // From now on, the ranges are those of these families.
    void follow(const std::vector<const MoveFamily*>& families, const NarrowValues& table);
    bool is_used() const { return !ranges_.empty(); }
    // To what those families leave of this heap.
    void slide_to(i64 heap, const NarrowValues& table);
    u64 first_absent(u64 from) const { return first_absent(0, from); }

private:
    struct Range {
        i64 begin = 0;
        i64 end = 0;
    };

    void move(Range& range, Range to, const NarrowValues& table);
    void add(u32 value);
    void remove(u32 value);
    u64 first_absent(size_t level, u64 from) const;

    std::map<const MoveFamily*, Range> ranges_;
    Buffer<i64> counts_;
    // The first level has a bit for each value that is present, and each other one for each full
    // word of the level before.
    std::array<Buffer<u64>, 6> full_;
};

}  // namespace whowins::solve
