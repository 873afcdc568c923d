#include "heap/block_cover.hpp"

#include <algorithm>
#include <numeric>

namespace whowins {
namespace {

constexpr u32 kMaxBound = 2048;
// A tap costs a load for each value here, and one mark for each heap outside.
constexpr u32 kMaxLimitForTaps = 768;

constexpr i64 kMaxHistory = i64{1} << 17;
constexpr i64 kRecentHeaps = 512;
constexpr size_t kWitnessesInRound = 128;
constexpr i64 kMaxRounds = 8;
constexpr i64 kHeapsForRound = 4096;

constexpr u64 kEvenBits = 0x5555555555555555;

// Its ranges only grow.
bool keeps_its_cuts(const Family& family) {
    return family.last == kForEver && family.low.slope == 0 && family.high.slope >= 0;
}

std::vector<const Family*> lasting_cuts(const BlockMoves& moves, i64 first) {
    std::vector<const Family*> lasting;
    for (const BlockMoves::Cuts& cuts : moves.cuts) {
        if (cuts.family->holds(first) && keeps_its_cuts(*cuts.family))
            lasting.push_back(cuts.family);
    }
    return lasting;
}

bool is_full(const BlockBits& heaps, u64 spared) {
    u64 all = heaps.back() | ~u64{0} << kBlockHeaps % 64;
    for (size_t word = 0; word + 1 < heaps.size(); ++word) all &= heaps[word];
    return ~(all | spared) == 0;
}

}  // namespace

void BlockCover::prepare(const NarrowValues& table, u32 bound, const SparseSpace& space, i64 first,
                         BlockMoves& moves, Meter& meter) {
    first_ = first;
    limit_ = 0;
    words_ = 0;
    taps_.clear();
    near_.clear();
    has_cuts_ = !moves.cuts.empty();
    if (first < 2 * kBlockHeaps || bound > kMaxBound || !moves.ranges.empty() ||
        (moves.cuts.empty() && moves.steps.size() <= kFewSteps)) {
        maps_.reset();
        return;
    }
    if (!maps_ || maps_->bound() != bound || maps_->end() < first + kBlockHeaps ||
        witnessed_ != lasting_cuts(moves, first))
        renew(table, bound, moves);
    u32 limit = 0;
    for (i64 heap = table.size() - kRecentHeaps; heap < table.size(); ++heap)
        limit = std::max(limit, table[heap] + 1);
    const i64 reach = maps_->look_at_block(first);
    take_taps(has_cuts_ ? moves.rare_cuts : moves.steps, limit <= kMaxLimitForTaps ? reach : 0);

    const u64 words = (limit + 63) / 64;
    sets_.resize(64 * BlockBits().size() * words);
    for (u64 word = 0; word < words; ++word) {
        std::array<std::array<u64, 64>, BlockBits().size()> squares = {};
        for (u32 value = 64 * word; value < std::min<u64>(limit, 64 * word + 64); ++value) {
            meter.spend(std::ssize(taps_) / 8 + 16);
            const BlockBits heaps = cover(value, space);
            for (size_t i = 0; i < heaps.size(); ++i) squares[i][value % 64] = heaps[i];
        }
        for (size_t i = 0; i < squares.size(); ++i) {
            transpose(squares[i]);
            for (size_t row = 0; row < 64; ++row)
                sets_[(64 * i + row) * words + word] = squares[i][row];
        }
    }
    limit_ = limit;
    words_ = words;
}

void BlockCover::renew(const NarrowValues& table, u32 bound, const BlockMoves& moves) {
    const i64 history = std::min(table.size(), kMaxHistory);
    witnessed_ = lasting_cuts(moves, first_);
    maps_.emplace(table, bound, history + kBlockHeaps, table.size() + history / 2 + kBlockHeaps,
                  loops_);
    pick_witnesses(table, history);
}

void BlockCover::pick_witnesses(const NarrowValues& table, i64 history) {
    const u32 bound = maps_->bound();
    witnesses_.assign(bound, {});
    if (witnessed_.empty()) return;
    const size_t wanted =
        kWitnessesInRound * std::clamp<i64>(table.size() / kHeapsForRound, 1, kMaxRounds);
    std::vector<i64> counts(bound);
    for (i64 heap = table.size() - std::min(history, 16 * kRecentHeaps); heap < table.size();
         ++heap)
        ++counts[table[heap]];
    std::vector<u32> frequent(bound);
    std::iota(frequent.begin(), frequent.end(), 0);
    std::ranges::sort(
        frequent, [&](u32 a, u32 b) { return std::tie(counts[a], b) > std::tie(counts[b], a); });
    std::erase_if(frequent, [&](u32 value) { return counts[value] == 0; });

    // Cuts that reach into the block see few of its heaps.
    std::vector<std::vector<Tap>> by_value(bound);
    for (const Family* family : witnessed_) {
        const i64 last = std::min(family->high.at(first_), history - family->removed);
        for (i64 part = family->low.at(first_); part <= last; ++part) {
            std::vector<Tap>& alike = by_value[table[part]];
            const i64 distance = family->removed + part;
            if (distance >= kBlockHeaps / 2 && alike.size() < wanted / 2)
                alike.push_back({distance, table[part]});
        }
    }
    std::vector<Tap> best;
    for (u32 value = 0; value < bound; ++value) {
        best.clear();
        for (auto other = frequent.begin(); other != frequent.end() && best.size() < wanted;
             ++other)
            best.insert(best.end(), by_value[value ^ *other].begin(),
                        by_value[value ^ *other].end());
        best.resize(std::min(best.size(), wanted));
        for (size_t at = 0; at < best.size(); at += kWitnessesInRound) {
            witnesses_[value].emplace_back().assign(
                std::span(best).subspan(at, std::min(kWitnessesInRound, best.size() - at)));
        }
    }
}

void BlockCover::take_taps(std::vector<Tap>& taps, i64 reach) {
    std::erase_if(taps, [&](const Tap& tap) {
        if (tap.distance > reach) return false;
        taps_.push_back(tap);
        if (tap.distance < kBlockHeaps) near_.push_back(tap);
        return true;
    });
    std::ranges::sort(near_, {}, &Tap::distance);
    tap_set_.assign(taps_);
}

BlockBits BlockCover::cover(u32 value, const SparseSpace& space) const {
    // The heaps at which the taps have all the moves to this value.
    const auto settled_at = [&](int parity) {
        return !has_cuts_ || (space.is_used() && space.is_common(parity, value))
                   ? kEvenBits << parity
                   : 0;
    };
    const u64 settled = settled_at(0) | settled_at(1);
    BlockBits heaps = {};
    if (settled != 0) maps_->cover(value, tap_set_, heaps);
    for (const TapSet& round : witnesses_[value]) {
        if (is_full(heaps, settled)) break;
        maps_->cover(value, round, heaps);
    }
    return heaps;
}

void BlockCover::add(i64 heap, u32 value) {
    if (!maps_) return;
    maps_->add(heap, value);
    const i64 row = heap - first_;
    const u64 words = words_;
    u64* const sets = sets_.data();
    for (const auto& [distance, fixed] : near_) {
        if (row + distance >= kBlockHeaps) break;
        const u32 left = value ^ fixed;
        if (left < 64 * words) sets[(row + distance) * words + left / 64] |= u64{1} << left % 64;
    }
}

}  // namespace whowins
