#include "solve/heap/sliding_values.hpp"

#include <bit>

namespace whowins::solve {

void SlidingValues::follow(const std::vector<const MoveFamily*>& families,
                           const NarrowValues& table) {
    std::map<const MoveFamily*, Range> kept;
    for (const MoveFamily* family : families) kept[family] = std::exchange(ranges_[family], {});
    for (auto& [family, range] : ranges_) move(range, {}, table);
    ranges_ = std::move(kept);
}

void SlidingValues::slide_to(i64 heap, const NarrowValues& table) {
    for (auto& [family, range] : ranges_) {
        move(range,
             family->holds(heap) ? Range{family->low.at(heap), family->high.at(heap) + 1} : Range(),
             table);
    }
}

void SlidingValues::move(Range& range, Range to, const NarrowValues& table) {
    if (to.begin >= to.end || to.begin >= range.end || to.end <= range.begin) {
        while (range.begin < range.end) remove(table[range.begin++]);
        range = {to.begin, to.begin};
    }
    for (; range.end < to.end; ++range.end) add(table[range.end]);
    for (; range.begin > to.begin; --range.begin) add(table[range.begin - 1]);
    while (range.begin < to.begin) remove(table[range.begin++]);
    while (range.end > std::max(to.begin, to.end)) remove(table[--range.end]);
}

void SlidingValues::add(u32 value) {
    if (value >= counts_.size()) {
        for (size_t level = 0; level < full_.size(); ++level)
            full_[level].resize((u64{value} >> 6 * (level + 1)) + 1);
        counts_.resize(size_t{value} + 1);
    }
    if (++counts_[value] > 1) return;
    for (Buffer<u64>& level : full_) {
        level[value / 64] |= u64{1} << value % 64;
        value /= 64;
        if (~level[value] != 0) break;
    }
}

void SlidingValues::remove(u32 value) {
    if (--counts_[value] > 0) return;
    for (Buffer<u64>& level : full_) {
        const u64 before = level[value / 64];
        level[value / 64] &= ~(u64{1} << value % 64);
        value /= 64;
        if (~before != 0) break;
    }
}

// The last level is never full, since values have 32 bits.
u64 SlidingValues::first_absent(size_t level, u64 from) const {
    const Buffer<u64>& words = full_[level];
    if (from / 64 >= words.size()) return from;
    if (const u64 absent = ~words[from / 64] >> from % 64; absent != 0)
        return from + std::countr_zero(absent);
    const u64 word = first_absent(level + 1, from / 64 + 1);
    return 64 * word + (word < words.size() ? std::countr_one(words[word]) : 0);
}

}  // namespace whowins::solve
