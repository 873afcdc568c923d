#include "solve/heap/cut_sets.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <set>
#include <span>

namespace whowins::solve {
namespace {

constexpr u64 kMaxSetBytes = u64{1} << 16;
constexpr i64 kMaxRing = 64;
// Sets are joined in pieces of this size, which the compiler makes vectors of.
constexpr size_t kPiece = 64;
constexpr i64 kBatch = 16;
constexpr double kCutCycles = 1.8;

// How many totals the cuts of one heap span.
i64 span_of_totals(const BlockMoves& moves) {
    const auto [least, most] = std::ranges::minmax_element(
        moves.cuts, {}, [](const BlockMoves::Cuts& cuts) { return cuts.family->removed; });
    return most->family->removed - least->family->removed + 1;
}

void join_sets(u8* __restrict into, const u8* __restrict from, size_t size) {
    for (size_t at = 0; at < size; at += kPiece) {
        for (size_t i = 0; i < kPiece; ++i) into[at + i] |= from[at + i];
    }
}

// Here and below, a batch is loaded before any of it is stored. A load that follows a store to an
// unknown place may have to wait for it, which takes more than twice the time.
template <class Cell>
void mark_xors(u8* has, const Cell* some, const Cell* others, i64 count) {
    constexpr size_t kLanes = sizeof(u64) / sizeof(Cell);
    for (i64 at = 0; at < count; at += kBatch) {
        std::array<u64, kBatch / kLanes> words;
#pragma GCC unroll 16
        for (size_t i = 0; i < kBatch / kLanes; ++i) {
            u64 other = 0;
            std::memcpy(&words[i], some + at + i * kLanes, sizeof(u64));
            std::memcpy(&other, others + at + i * kLanes, sizeof(u64));
            words[i] ^= other;
        }
#pragma GCC unroll 16
        for (size_t i = 0; i < kBatch; ++i)
            has[static_cast<Cell>(words[i / kLanes] >> i % kLanes * 8 * sizeof(Cell))] = 1;
    }
}

template <class Cell>
void mark_rare(u8* has, std::span<const SparseSpace::RareHeap> parts, const Cell* end) {
    constexpr size_t kParts = kBatch / 2;
    for (; parts.size() >= kParts; parts = parts.subspan(kParts)) {
        std::array<u32, kParts> left;
#pragma GCC unroll 8
        for (size_t i = 0; i < kParts; ++i) left[i] = parts[i].value ^ end[-parts[i].heap];
#pragma GCC unroll 8
        for (size_t i = 0; i < kParts; ++i) has[left[i]] = 1;
    }
    for (const auto [heap, value] : parts) has[value ^ end[-heap]] = 1;
}

}  // namespace

std::optional<double> CutSets::cost_of_cut(const BlockMoves& moves, i64 heap, u64 bound) {
    if (moves.cuts.empty() || !moves.ranges.empty() || bound > kMaxSetBytes) return {};
    if (span_of_totals(moves) > kMaxRing) return {};
    std::set<std::pair<i64, i64>> shapes;
    for (const BlockMoves::Cuts& cuts : moves.cuts) {
        const MoveFamily& family = *cuts.family;
        shapes.emplace(family.low.at(heap + family.removed), family.high.at(heap + family.removed));
    }
    // Sets of several shapes push each other out of the ring.
    return shapes.size() > 1 ? kCutCycles : kCutCycles / static_cast<double>(moves.cuts.size());
}

void CutSets::prepare(const NarrowValues& table, BlockMoves& moves, u64 bound, i64 count) {
    sampled_ = count / std::ssize(moves.cuts);
    table.visit([&]<class Cell>(const Cell* values) {
        const i64 size = std::min(table.size(), sampled_ + kBatch);
        backwards_.resize(size * sizeof(Cell));
        std::reverse_copy(values, values + size, reinterpret_cast<Cell*>(backwards_.data()));
    });
    moves.rare_cuts.clear();
    for (BlockMoves::Cuts& cuts : moves.cuts) cuts = {cuts.family, {}, sampled_};
    left_.resize(std::max<u64>(bound, kPiece));
    ring_.resize(std::bit_ceil(static_cast<u64>(span_of_totals(moves))));
    for (Set& set : ring_) {
        set.cuts = {};
        set.has.resize(left_.size());
    }
}

// Returns the number of cuts that it tried.
template <class Cell>
i64 CutSets::make(Set& set, const Cell* values) const {
    const auto [total, low, high] = set.cuts;
    std::ranges::fill(set.has, 0);
    u8* const has = set.has.data();
    const Cell* const end = values + total;
    const i64 unsampled = std::min(low + sampled_, high + 1);
    const i64 reversed = std::ssize(backwards_) / i64{sizeof(Cell)};
    const i64 in_words = std::max<i64>(0, std::min(unsampled, reversed) - low) / kBatch * kBatch;
    if (in_words > 0) {
        const i64 last = low + in_words - 1;
        mark_xors(has, reinterpret_cast<const Cell*>(backwards_.data()) + (reversed - 1 - last),
                  end - last, in_words);
    }
    for (i64 part = low + in_words; part < unsampled; ++part) has[values[part] ^ end[-part]] = 1;

    i64 tried = unsampled - low;
    // The rare part may be the smaller or the larger.
    for (const auto& [first, last] :
         {std::pair(unsampled, high), std::pair(total - high, total - unsampled)}) {
        const auto& rare = space_.rare();
        const auto from = std::ranges::lower_bound(rare, first, {}, &SparseSpace::RareHeap::heap);
        const auto to =
            std::ranges::upper_bound(from, rare.end(), last, {}, &SparseSpace::RareHeap::heap);
        mark_rare(has, {from, to}, end);
        tried += to - from;
    }
    return tried;
}

void CutSets::look_at(i64 heap, const NarrowValues& table, const BlockMoves& moves, Meter& meter) {
    std::ranges::fill(left_, 0);
    for (const BlockMoves::Cuts& some : moves.cuts) {
        const MoveFamily& family = *some.family;
        if (!family.holds(heap)) continue;
        const Cuts cuts{heap - family.removed, family.low.at(heap), family.high.at(heap)};
        if (cuts.low > cuts.high) continue;
        Set& set = ring_[cuts.total & (ring_.size() - 1)];
        if (set.cuts != cuts) {
            set.cuts = cuts;
            meter.spend(table.visit([&](const auto* values) { return make(set, values); }) / 8);
        }
        join_sets(left_.data(), set.has.data(), left_.size());
    }
}

u64 CutSets::first_absent(u64 from) const {
    if (from >= left_.size()) return from;
    const void* const found = std::memchr(&left_[from], 0, left_.size() - from);
    return found != nullptr ? static_cast<const u8*>(found) - left_.data() : left_.size();
}

}  // namespace whowins::solve
