// The sparse-space method.
//
// Call a value rare if it has an even number of the bits of some mask, and else common. The xor of
// two common values is rare. So a cut leaves a common value only if one of its parts is rare, and
// if few heaps are, the common values that a heap has a move to are soon listed. Where all cuts
// remove an odd number, or all an even one, rare and common may also swap at every other heap.
//
// Any mask is right. The one with the fewest rare heaps is quickest.
#pragma once

#include <array>
#include <cassert>
#include <optional>
#include <vector>

#include "solve/heap/narrow_values.hpp"

namespace whowins::solve {

class SparseSpace {
public:
    struct RareHeap {
        i64 heap;
        u32 value;
    };

    // `removed_parity` is that of what every cut removes, if they agree.
    explicit SparseSpace(std::optional<int> removed_parity) : removed_parity_(removed_parity) {}

    // Picks the best mask for the table, whose values are below `bound`, a power of two. It is used
    // only if at most `max_rare` heaps are rare.
    void survey(const NarrowValues& table, u32 bound, i64 max_rare);
    void give_up();

    bool is_used() const { return mask_ != 0; }
    u32 mask() const { return mask_; }
    // Equal only where the same heaps are rare.
    std::pair<u32, int> identity() const { return {mask_, alternates_}; }
    // In ascending order.
    const std::vector<RareHeap>& rare() const { return rare_; }
    bool is_common(i64 heap, u32 value) const {
        assert(is_used());
        return ((__builtin_parity(value & mask_) ^
                 (alternates_ & (heap + removed_parity_.value_or(0)))) &
                1) != 0;
    }
    // To be told of each new heap. True if it is rare.
    bool add(i64 heap, u32 value) {
        if (!is_used() || is_common(heap, value)) return false;
        rare_.push_back({heap, value});
        return true;
    }

private:
    std::optional<int> removed_parity_;
    // How often each value occurs at even and at odd heaps, among the first `counted_`.
    std::vector<std::array<i64, 2>> counts_;
    i64 counted_ = 0;
    u32 mask_ = 0;
    int alternates_ = 0;
    std::vector<RareHeap> rare_;
};

}  // namespace whowins::solve
