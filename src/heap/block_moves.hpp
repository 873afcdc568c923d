// The moves of a block of heaps, sorted by how their values are found.
#pragma once

#include <vector>

#include "analysis/heap_model.hpp"
#include "heap/sparse_space.hpp"
#include "heap/value_maps.hpp"

namespace whowins {

struct BlockMoves {
    struct Cuts {
        const Family* family;
        // The rare parts that are no taps, as only some heaps of the block may leave them.
        std::vector<SparseSpace::RareHeap> loose;
    };

    // Sorts the moves of the heaps first..last.
    void collect(const HeapModel& model, const SparseSpace& space, i64 first, i64 last);

    // Moves that every heap of the block has.
    std::vector<Tap> steps;
    std::vector<Tap> rare_cuts;
    std::vector<Cuts> cuts;
    std::vector<const Family*> ranges;  // Long ranges of smaller heaps.
    std::vector<const Family*> others;  // They have few moves.
    std::vector<HeapModel::Over> endings;
};

}  // namespace whowins
