#include "solve/heap/block_moves.hpp"

#include <algorithm>

namespace whowins::solve {
namespace {

// A range of up to this many steps is taken step by step.
constexpr i64 kShortRange = 8;

// The bounds only rise or only fall, so the ends of the block stand for all of it.
void add_cuts(const MoveFamily& family, const SparseSpace& space, i64 first, i64 last,
              BlockMoves& moves) {
    BlockMoves::Cuts& cuts = moves.cuts.emplace_back(BlockMoves::Cuts{&family, {}});
    const bool is_whole = family.holds(first) && family.holds(last);
    std::array<i64, 2> smaller = {0, is_whole ? kMaxInt : -1};
    std::array<i64, 2> larger = smaller;
    for (const i64 heap : {first, last}) {
        if (!is_whole) break;
        const i64 total = heap - family.removed;
        const i64 low = family.low.at(heap);
        const i64 high = family.high.at(heap);
        smaller = {std::max(smaller[0], low), std::min(smaller[1], high)};
        larger = {std::max(larger[0], total - high), std::min(larger[1], total - low)};
    }
    for (const SparseSpace::RareHeap& rare : space.rare()) {
        if ((rare.heap >= smaller[0] && rare.heap <= smaller[1]) ||
            (rare.heap >= larger[0] && rare.heap <= larger[1])) {
            moves.rare_cuts.push_back({family.removed + rare.heap, rare.value});
        } else {
            cuts.loose.push_back(rare);
        }
    }
}

}  // namespace

void BlockMoves::collect(const HeapModel& model, const SparseSpace& space, i64 first, i64 last) {
    steps.clear();
    rare_cuts.clear();
    sample.clear();
    cuts.clear();
    ranges.clear();
    others.clear();
    endings.clear();
    for (const HeapModel::Over& over : model.endings) {
        if (over.first <= last && over.last >= first) endings.push_back(over);
    }
    for (const MoveFamily& family : model.families) {
        if (family.first > last || family.last < first) continue;
        const HeapBound& low = family.low;
        const HeapBound& high = family.high;
        if (family.kind == MoveFamily::Kind::Splits) {
            add_cuts(family, space, first, last, *this);
        } else if (low.slope != high.slope || low.divisor != high.divisor ||
                   i128{high.offset} - low.offset >= kShortRange) {
            ranges.push_back(&family);
        } else if (low.follows_heap() && family.holds(first) && family.holds(last)) {
            for (i64 part = low.at(first); part <= high.at(first); ++part)
                steps.push_back({first - part, 0});
        } else {
            others.push_back(&family);
        }
    }
}

void BlockMoves::draw_sample(const NarrowValues& table, const SparseSpace& space, i64 first,
                             i64 last, i64 count) {
    for (Cuts& some : cuts) {
        const MoveFamily& family = *some.family;
        if (!family.holds(first) || !family.holds(last)) continue;
        const i64 low = std::max(family.low.at(first), family.low.at(last));
        const i64 high = std::min(
            {family.high.at(first), family.high.at(last), low + count / std::ssize(cuts) - 1});
        some.sampled = std::max<i64>(0, high - low + 1);
        for (i64 part = low; part <= high; ++part) {
            if (!space.is_used() || space.is_common(part, table[part]))
                sample.push_back({family.removed + part, table[part]});
        }
    }
}

}  // namespace whowins::solve
