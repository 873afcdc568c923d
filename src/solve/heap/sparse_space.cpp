#include "solve/heap/sparse_space.hpp"

namespace whowins::solve {
namespace {

// The Walsh-Hadamard transform: for each mask, the counts of even values less those of odd ones.
std::vector<std::array<i64, 2>> balances_of(std::vector<std::array<i64, 2>> counts) {
    for (size_t bit = 1; bit < counts.size(); bit *= 2) {
        for (size_t value = 0; value < counts.size(); ++value) {
            if ((value & bit) != 0) continue;
            const auto [a, b] = std::pair(counts[value], counts[value | bit]);
            counts[value] = {a[0] + b[0], a[1] + b[1]};
            counts[value | bit] = {a[0] - b[0], a[1] - b[1]};
        }
    }
    return counts;
}

}  // namespace

void SparseSpace::survey(const NarrowValues& table, u32 bound, i64 max_rare) {
    counts_.resize(bound);
    table.visit([&](const auto* values) {
        for (; counted_ < table.size(); ++counted_) ++counts_[values[counted_]][counted_ & 1];
    });
    const std::vector<std::array<i64, 2>> balances = balances_of(counts_);
    i64 fewest = max_rare + 1;
    std::pair<u32, int> best;
    for (u32 mask = 1; mask < bound; ++mask) {
        const auto [at_even, at_odd] = balances[mask];
        for (int alternates = 0; alternates <= (removed_parity_ ? 1 : 0); ++alternates) {
            const i64 balance = alternates == 0        ? at_even + at_odd
                                : removed_parity_ == 0 ? at_even - at_odd
                                                       : at_odd - at_even;
            if ((counted_ + balance) / 2 >= fewest) continue;
            fewest = (counted_ + balance) / 2;
            best = {mask, alternates};
        }
    }
    if (best == identity()) return;
    give_up();
    std::tie(mask_, alternates_) = best;
    for (i64 heap = 0; is_used() && heap < table.size(); ++heap) add(heap, table[heap]);
}

void SparseSpace::give_up() {
    mask_ = 0;
    alternates_ = 0;
    rare_.clear();
}

}  // namespace whowins::solve
