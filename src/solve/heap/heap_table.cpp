#include "solve/heap/heap_table.hpp"

#include <algorithm>
#include <bit>

#include "whowins/errors.hpp"

namespace whowins::solve {
namespace {

using Kind = MoveFamily::Kind;

// What a search for a cut costs to begin, and for each vector.
constexpr double kSearchCycles = 150;
constexpr double kVectorCycles = 2.5;
constexpr u64 kMaxSparseBound = u64{1} << 16;

std::optional<int> removed_parity(const HeapModel& model) {
    std::optional<int> parity;
    for (const MoveFamily& family : model.families) {
        if (family.kind != Kind::Splits) continue;
        if (parity && parity != (family.removed & 1)) return {};
        parity = family.removed & 1;
    }
    return parity;
}

}  // namespace

HeapTable::HeapTable(const HeapModel& model, HeapTuning tuning, Meter& meter, NarrowValues known)
    : model_(model),
      tuning_(tuning),
      loops_(mex_loops(tuning.vector_words)),
      meter_(meter),
      values_(std::move(known)),
      space_(removed_parity(model)),
      next_survey_(tuning.sparse_space && model.splits() ? 0 : kForEver),
      cover_(loops_, space_),
      sets_(space_) {
    raise_bound(values_.visit([&](const auto* values) -> u32 {
        return values_.size() == 0 ? 0 : *std::max_element(values, values + values_.size());
    }));
}

void HeapTable::raise_bound(u32 value) {
    if (value >= u32{1} << 31)
        throw LimitError("a Grundy value passes the limit of 2^31 in a table");
    values_.widen_for(value, meter_.budget());
    const u64 bound = std::max(bound_, std::bit_ceil(u64{value} + 1));
    marked_at_.resize(bound + 1);
    bound_ = bound;
}

void HeapTable::fill(i64 heaps) {
    values_.reserve(heaps, meter_.budget());
    while (values_.size() < heaps) {
        if (values_.size() >= next_survey_) survey();
        fill_block(std::min(
            {heaps, values_.size() + kBlockHeaps, std::max(next_survey_, values_.size() + 1)}));
    }
}

// A sparse space pays if its rare heaps cost less than a search of all the cuts and a longer
// sample.
void HeapTable::survey() {
    const i64 size = values_.size();
    next_survey_ = size + size / 4 + (tuning_.eager ? 8 : kBlockHeaps);
    if (bound_ > kMaxSparseBound) {
        space_.give_up();
        return;
    }
    const double search =
        kVectorCycles * static_cast<double>(size) / 2 * values_.width() / loops_.vector_bytes;
    const i64 affordable =
        std::min(size / 4, static_cast<i64>(search / cut_cycles_) + 2 * sample_size_);
    space_.survey(values_, static_cast<u32>(bound_), tuning_.eager ? size : affordable);
}

// One more cut in the sample shortens each search by one, and spares a few of them altogether.
void HeapTable::size_sample(i64 heaps) {
    const double found = static_cast<double>(std::exchange(found_, 0));
    const double tried = static_cast<double>(std::exchange(tried_, 0)) + found + 1;
    const double failed = static_cast<double>(std::exchange(failed_, 0));
    const double shortened = found + (sets_.is_used() ? failed : 0);
    const double gain = (shortened * kVectorCycles * values_.width() / loops_.vector_bytes +
                         found * kSearchCycles * found / tried) /
                        static_cast<double>(heaps);
    const i64 step = sample_size_ / 8 + 16;
    sample_size_ = std::clamp<i64>(sample_size_ + (gain > cut_cycles_ ? step : -step), 0,
                                   (values_.size() / 2 + kBlockHeaps) * std::ssize(moves_.cuts));
}

void HeapTable::prepare_cuts(i64 begin, i64 end) {
    const std::optional<double> by_sets = CutSets::cost_of_cut(moves_, begin, bound_);
    cut_cycles_ = cover_.choose(values_, moves_, by_sets.value_or(kMarkCycles));
    if (by_sets && cover_.limit() == 0) return sets_.prepare(values_, moves_, bound_, sample_size_);
    sets_.give_up();
    moves_.draw_sample(values_, space_, begin, end - 1, sample_size_);
    if (cover_.limit() > 0) cover_.prepare(values_, end, moves_);
}

void HeapTable::fill_block(i64 end) {
    const i64 begin = values_.size();

    meter_.spend(std::ssize(model_.families) + std::ssize(space_.rare()));
    moves_.collect(model_, space_, begin, end - 1);
    sliding_.follow(moves_.ranges, values_);
    prepare_cuts(begin, end);
    const bool has_only_steps = moves_.cuts.empty() && moves_.ranges.empty() &&
                                moves_.others.empty() && moves_.endings.empty();
    if (has_only_steps && !space_.is_used() && cover_.limit() == 0 &&
        moves_.steps.size() <= kFewSteps && bound_ <= 64) {
        raise_bound(model_.grundy ? moves_.steps.size() : 1);
        values_.visit([&](const auto* values) { fill_by_masks(values, end); });
    } else if (const auto large =
                   values_.visit([&](const auto* values) { return fill_heaps(values, end); })) {
        // The next block begins with that heap again.
        raise_bound(*large);
    }
    if (values_.size() > begin) size_sample(values_.size() - begin);
    meter_.count_positions(values_.size() - begin);
}

template <class Cell>
void HeapTable::fill_by_masks(const Cell* values, i64 end) {
    meter_.spend(end - values_.size());
    const std::span<const Tap> steps = moves_.steps;
    const bool grundy = model_.grundy;
    const u64 if_none_loses = steps.empty() ? model_.stuck_value : 0;
    for (i64 heap = values_.size(); heap < end; ++heap) {
        u64 left = 0;
        for (const Tap& step : steps) left |= u64{1} << values[heap - step.distance];
        values_.append(
            static_cast<Cell>(grundy ? std::countr_one(left) : (left & 1) | if_none_loses));
    }
}

// It stops short at a value that reaches the bound, and returns that.
template <class Cell>
std::optional<u32> HeapTable::fill_heaps(const Cell* values, i64 end) {
    const i64 cost =
        1 +
        (std::ssize(moves_.steps) + std::ssize(moves_.rare_cuts) + std::ssize(moves_.sample)) / 8 +
        std::ssize(moves_.others) + std::ssize(moves_.ranges);
    for (i64 heap = values_.size(); heap < end; ++heap) {
        meter_.spend(cost);
        if (cover_.limit() > 0) cover_.look_at(heap, meter_);
        if (sets_.is_used()) sets_.look_at(heap, values_, moves_, meter_);
        const u32 value = value_of(values, heap);
        if (value >= bound_) return value;
        if (space_.add(heap, value) && !sets_.is_used()) {
            for (BlockMoves::Cuts& cuts : moves_.cuts) cuts.loose.push_back({heap, value});
        }
        if (cover_.limit() > 0) cover_.add(heap, value);
        values_.append(static_cast<Cell>(value));
    }
    return {};
}

template <class Cell>
u32 HeapTable::value_of(const Cell* values, i64 heap) {
    for (const HeapModel::Over& over : moves_.endings) {
        if (over.first <= heap && heap <= over.last) return static_cast<u32>(over.value);
    }
    if (sliding_.is_used()) sliding_.slide_to(heap, values_);
    mark(values, heap, moves_.steps);
    mark(values, heap, moves_.rare_cuts);
    mark(values, heap, moves_.sample);
    mark(values, heap, cover_.near());
    mark_loose_moves(values, heap);
    bool has_all_taps = cover_.taps().empty();
    const auto next_from = [&](u32 from) {
        const u32 value = first_unmarked(heap, from);
        if (has_all_taps || value < cover_.limit()) return value;
        mark(values, heap, cover_.taps());
        has_all_taps = true;
        return first_unmarked(heap, value);
    };
    u32 value = next_from(0);
    if (!model_.grundy)
        return value > 0 ? 1 : next_from(1) > 1 ? 0 : static_cast<u32>(model_.stuck_value);
    while (value < bound_ && !(space_.is_used() && space_.is_common(heap, value)) &&
           has_cut_to(values, heap, value))
        value = next_from(value + 1);
    return value;
}

u32 HeapTable::first_unmarked(i64 heap, u64 from) const {
    for (u64 value = from;; ++value) {
        value = sliding_.is_used() ? sliding_.first_absent(value)
                : sets_.is_used()  ? sets_.first_absent(value)
                                   : cover_.first_absent(heap, value);
        if (value >= bound_ || marked_at_[value] != heap + 1) return static_cast<u32>(value);
    }
}

template <class Cell>
void HeapTable::mark(const Cell* values, i64 heap, const std::vector<Tap>& taps) {
    i64* const marked_at = marked_at_.data();
    for (const auto [distance, fixed] : taps) marked_at[values[heap - distance] ^ fixed] = heap + 1;
}

template <class Cell>
void HeapTable::mark_loose_moves(const Cell* values, i64 heap) {
    for (const MoveFamily* family : moves_.others) {
        if (!family->holds(heap)) continue;
        if (family->kind != Kind::Shrinks) {
            marked_at_[family->kind == Kind::Wins ? 0 : 1] = heap + 1;
            continue;
        }
        const i64 high = family->high.at(heap);
        for (i64 part = family->low.at(heap); part <= high; ++part)
            marked_at_[values[part]] = heap + 1;
    }
    for (const auto& [family, loose, sampled] : moves_.cuts) {
        if (loose.empty() || !family->holds(heap)) continue;
        const i64 total = heap - family->removed;
        const i64 low = family->low.at(heap);
        const i64 high = family->high.at(heap);
        for (const auto [part, value] : loose) {
            const i64 smaller = std::min(part, total - part);
            if (smaller >= low && smaller <= high)
                marked_at_[values[total - part] ^ value] = heap + 1;
        }
    }
}

// Among the family's cuts from the index `begin` up to `end`.
template <class Cell>
bool HeapTable::has_cut_among(const Cell* values, i64 heap, u32 wanted, const MoveFamily& family,
                              i64 begin, i64 end) {
    if (!family.holds(heap)) return false;
    const i64 low = family.low.at(heap) + begin;
    const i64 count = std::min(end - begin, family.high.at(heap) - low + 1);
    if (count <= 0) return false;
    const i64 tried = std::get<MexLoops::FindPair<Cell>>(loops_.find_pair)(
        values + low, values + (heap - family.removed - low), count, static_cast<Cell>(wanted));
    meter_.spend(tried / 64);
    tried_ += tried;
    return tried < count;
}

// Each family gets a short look before any gets a long one. The sample is last, as the cover may
// have skipped some of it.
template <class Cell>
bool HeapTable::has_cut_to(const Cell* values, i64 heap, u32 wanted) {
    const i64 tried_before = tried_;
    for (i64 from = 0, length = 1024; from <= heap; from += length, length *= 8) {
        for (const BlockMoves::Cuts& cuts : moves_.cuts) {
            const i64 begin = cuts.sampled + from;
            if (!has_cut_among(values, heap, wanted, *cuts.family, begin, begin + length)) continue;
            ++found_;
            return true;
        }
    }
    const bool is_found =
        !sets_.is_used() && std::ranges::any_of(moves_.cuts, [&](const BlockMoves::Cuts& cuts) {
            return has_cut_among(values, heap, wanted, *cuts.family, 0, cuts.sampled);
        });
    tried_ = tried_before;
    ++failed_;
    return is_found;
}

}  // namespace whowins::solve
