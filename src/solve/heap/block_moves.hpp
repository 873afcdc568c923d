// The moves of a block of heaps, sorted by how their values are found.
#pragma once

#include <vector>

#include "analysis/shapes/heap_model.hpp"
#include "solve/heap/sparse_space.hpp"

namespace whowins::solve {

// A move of each heap h, to the value table[h - distance] ^ value: a step, or a cut with one fixed
// part.
struct Tap {
    i64 distance;
    u32 value;
};

// What it costs to work a tap out for one heap, with no vectors.
inline constexpr double kMarkCycles = 3.5;

struct BlockMoves {
    struct Cuts {
        const MoveFamily* family;
        // The rare parts that are no taps, as only some heaps of the block may leave them.
        std::vector<SparseSpace::RareHeap> loose;
        i64 sampled = 0;  // How many of its first cuts are in the sample.
    };

    // Sorts the moves of the heaps first..last.
    void collect(const HeapModel& model, const SparseSpace& space, i64 first, i64 last);
    // Then adds about this many cuts to the sample.
    void draw_sample(const NarrowValues& table, const SparseSpace& space, i64 first, i64 last,
                     i64 count);

    // Moves that every heap of the block has.
    std::vector<Tap> steps;
    std::vector<Tap> rare_cuts;
    std::vector<Tap> sample;  // Other cuts, which spare most searches among them all.
    std::vector<Cuts> cuts;
    std::vector<const MoveFamily*> ranges;  // Long ranges of smaller heaps.
    std::vector<const MoveFamily*> others;  // They have few moves.
    std::vector<HeapModel::Over> endings;
};

}  // namespace whowins::solve
