// The values of the heaps 0, 1, 2, ... of a HeapModel.
//
// A value is the least that no move leaves. Heaps go in blocks: BlockCover or CutSets finds most of
// their moves' values, and SlidingValues has those of long ranges. The least value that is then
// missing is the answer if it is common (see SparseSpace). If not, the cuts are searched for it, by
// vectors, and that nearly always ends early. So n heaps of a sparse game cost O(n * rare heaps),
// and of any other game that splits O(n^2 / lanes).
#pragma once

#include "solve/heap/block_cover.hpp"
#include "solve/heap/cut_sets.hpp"
#include "solve/heap/sliding_values.hpp"

namespace whowins::solve {

inline constexpr i64 kBlockHeaps = 512;

struct HeapTuning {
    int vector_words = 8;
    bool sparse_space = true;
    bool eager = false;  // A sparse space is used even where it does not pay.
};

class HeapTable {
public:
    // It keeps the references, and goes on from `known`.
    HeapTable(const HeapModel& model, HeapTuning tuning, Meter& meter, NarrowValues known = {});

    // If it throws, the values so far are still right.
    void fill(i64 heaps);
    const NarrowValues& values() const { return values_; }
    const SparseSpace& space() const { return space_; }
    const MexLoops& loops() const { return loops_; }

private:
    void fill_block(i64 end);
    void survey();
    void prepare_cuts(i64 begin, i64 end);
    void size_sample(i64 heaps);
    template <class Cell>
    void fill_by_masks(const Cell* values, i64 end);
    template <class Cell>
    std::optional<u32> fill_heaps(const Cell* values, i64 end);
    template <class Cell>
    u32 value_of(const Cell* values, i64 heap);
    template <class Cell>
    void mark(const Cell* values, i64 heap, const std::vector<Tap>& taps);
    template <class Cell>
    void mark_loose_moves(const Cell* values, i64 heap);
    template <class Cell>
    bool has_cut_to(const Cell* values, i64 heap, u32 wanted);
    template <class Cell>
    bool has_cut_among(const Cell* values, i64 heap, u32 wanted, const MoveFamily& family,
                       i64 begin, i64 end);
    u32 first_unmarked(i64 heap, u64 from) const;
    void raise_bound(u32 value);

    const HeapModel& model_;
    HeapTuning tuning_;
    const MexLoops& loops_;
    Meter& meter_;
    NarrowValues values_;
    u64 bound_ = 2;  // A power of two above all the values.
    SparseSpace space_;
    i64 next_survey_ = 0;
    i64 sample_size_ = 0;
    // In this block: the searches that found a cut, and the cuts that they tried.
    i64 found_ = 0;
    i64 tried_ = 0;
    i64 failed_ = 0;  // The searches that found none.
    BlockMoves moves_;
    BlockCover cover_;
    CutSets sets_;
    double cut_cycles_ = kMarkCycles;  // What one more cut in the sample costs each heap.
    SlidingValues sliding_;
    Buffer<i64> marked_at_;  // For each value, 1 + the latest heap seen to have a move to it.
};

}  // namespace whowins::solve
