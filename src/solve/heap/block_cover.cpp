#include "solve/heap/block_cover.hpp"

#include <algorithm>
#include <bit>

namespace whowins::solve {
namespace {

constexpr i64 kHistory = i64{1} << 18;
constexpr i64 kRecentHeaps = 512;
// The few greatest recent values are left to marks.
constexpr i64 kRecentLeftOut = 8;
constexpr u32 kMaxKey = 16 * 256 - 1;
constexpr u8 kNoKey = 0x80;
// Cycles for a tap, a vector of heaps and a group of keys.
constexpr double kGroupCycles = 2.2;

}  // namespace

double BlockCover::choose(const NarrowValues& table, const BlockMoves& moves, double other_cycles) {
    limit_ = 0;
    end_ = 0;
    taps_.clear();
    near_.clear();
    if (table.size() < kRecentHeaps || !moves.ranges.empty() ||
        (moves.cuts.empty() && (space_.is_used() || moves.steps.size() <= kFewSteps)))
        return other_cycles;
    below_ = (space_.mask() & -space_.mask()) - 1;
    std::array<u32, kRecentHeaps> recent;
    for (i64 back = 0; back < kRecentHeaps; ++back)
        recent[back] = key_of(table[table.size() - 1 - back]);
    std::ranges::nth_element(recent, recent.begin() + kRecentLeftOut, std::greater());
    const u32 passes = recent[kRecentLeftOut] / 16 / MexLoops::kGroupsInPass + 1;
    const double cycles = kGroupCycles * passes * MexLoops::kGroupsInPass / loops_.heaps;
    if (cycles >= other_cycles) return other_cycles;

    groups_ = static_cast<int>(passes) * MexLoops::kGroupsInPass;
    limit_ = static_cast<u32>(value_of(16 * groups_));
    return cycles;
}

void BlockCover::prepare(const NarrowValues& table, i64 end, BlockMoves& moves) {
    keep_keys(table, end);
    const i64 reach = table.size() - base_;
    take(moves.rare_cuts, true, common_, reach);
    take(moves.cuts.empty() ? moves.steps : moves.sample, moves.cuts.empty(), rare_, reach);
}

void BlockCover::keep_keys(const NarrowValues& table, i64 end) {
    const i64 size = table.size();
    if (mask_ != space_.identity() || known_ != size || size - base_ > 2 * kHistory) {
        mask_ = space_.identity();
        base_ = known_ = std::max<i64>(0, size - kHistory);
        lows_.clear();
    }
    lows_.resize(end - base_ + loops_.heaps, kNoKey);
    highs_.resize(lows_.size());
    while (known_ < size) add(known_, table[known_]);
}

void BlockCover::add(i64 heap, u32 value) {
    const u32 key = key_of(value);
    if (key <= kMaxKey && (!space_.is_used() || space_.is_common(heap, value))) {
        lows_[heap - base_] = key % 16;
        highs_[heap - base_] = key / 16;
    }
    known_ = heap + 1;
}

// A key past kMaxKey, xored with one that is not, is past the limit too.
void BlockCover::take(std::vector<Tap>& taps, bool are_needed, KeySet& set, i64 reach) {
    set.taps.clear();
    set.planes.resize(2 * groups_ * loops_.heaps);
    std::erase_if(taps, [&](const Tap& tap) {
        const u32 key = key_of(tap.value);
        if (tap.distance > reach || key > kMaxKey) return false;
        set.taps.push_back({static_cast<std::int32_t>(-tap.distance), static_cast<u8>(key % 16),
                            static_cast<u8>(key / 16)});
        if (are_needed) taps_.push_back(tap);
        if (are_needed && tap.distance < loops_.heaps) near_.push_back(tap);
        return true;
    });
}

void BlockCover::look_at(i64 heap, Meter& meter) {
    if (heap < end_) return;
    for (KeySet* set : {&common_, &rare_}) {
        meter.spend(std::ssize(set->taps));
        std::ranges::fill(set->planes, 0);
        loops_.mark_keys(&lows_[heap - base_], &highs_[heap - base_], set->taps.data(),
                         set->taps.size(), groups_, set->planes.data());
    }
    first_ = heap;
    end_ = heap + loops_.heaps;
}

u64 BlockCover::first_absent(const KeySet& set, i64 heap, u64 key) const {
    const u8* const bytes = set.planes.data() + (heap - first_);
    for (const u64 end = 16 * groups_; key < end; key = (key | 7) + 1) {
        const u8 absent = static_cast<u8>(~bytes[key / 8 * loops_.heaps]) >> key % 8;
        if (absent != 0) return key + std::countr_zero(absent);
    }
    return key;
}

// The bit that keys leave out is the lowest of the mask. So within a set, keys are in the order of
// their values.
u64 BlockCover::first_absent(i64 heap, u64 from) const {
    if (from >= limit_) return from;
    if (!space_.is_used()) return first_absent(rare_, heap, from);
    const auto first_in = [&](const KeySet& set, bool is_common) {
        for (u64 key = key_of(from) & ~below_;; ++key) {
            key = first_absent(set, heap, key);
            u64 value = value_of(key);
            if (space_.is_common(heap, value) != is_common) value |= below_ + 1;
            if (value >= from) return value;
        }
    };
    return std::min({first_in(common_, true), first_in(rare_, false), u64{limit_}});
}

}  // namespace whowins::solve
