#include "solve/heap/heap_values.hpp"

#include <algorithm>

#include "whowins/errors.hpp"

namespace whowins::solve {
namespace {

constexpr i64 kMaxHeapsForAnyPeriod = i64{1} << 27;
constexpr i64 kFirstLook = 256;
constexpr i64 kChunk = 8 * kBlockHeaps;
// A large file is saved less often, so that saving takes this share of the time at most.
constexpr int kWorkPerSave = 20;

}  // namespace

std::optional<PeriodTheorem> feasible_theorem(const HeapModel& model, i64 top) {
    std::optional<PeriodTheorem> theorem = PeriodTheorem::of(model, top);
    if (theorem && theorem->heaps_needed({}) > kMaxHeapsForAnyPeriod) return {};
    return theorem;
}

// The parts past one whole period leave nothing new, since the larger part of a cut is then in the
// periodic stretch too.
i64 last_new_part(const MoveFamily& family, i64 heap, const std::optional<Period>& period) {
    const i64 high = family.high.at(heap);
    const i64 first = period ? std::max(family.low.at(heap), period->start) : 0;
    return period && high - period->length > first ? first + period->length : high;
}

Hint hint_of(const MoveFamily& family, i64 heap, i64 part) {
    Hint hint{family.move, {}};
    for (const auto& [fixed, per_heap, per_part] : family.choices) {
        const i128 more = i128{per_heap} * heap + i128{per_part} * part;
        hint.choices.push_back(more == 0 ? fixed : Value(static_cast<i64>(fixed.number() + more)));
    }
    return hint;
}

HeapValues::HeapValues(HeapModel model, i64 top, HeapSettings settings, Meter& meter)
    : model_(std::move(model)),
      top_(top),
      settings_(std::move(settings)),
      meter_(meter),
      checkpoint_(settings_.checkpoint.empty()
                      ? std::nullopt
                      : std::optional(Checkpoint(settings_.checkpoint, model_))),
      table_(model_, settings_.tuning, meter,
             checkpoint_ ? checkpoint_->load(meter.budget()) : NarrowValues()),
      loaded_(table_.values().size()),
      saved_(loaded_),
      next_save_(deadline_in(settings_.seconds_between_saves / 10)),
      // A longer table has heaps at which other rules may hold.
      theorem_(settings_.periods && loaded_ <= top ? feasible_theorem(model_, top) : std::nullopt) {
}

HeapValues::~HeapValues() { save(); }

void HeapValues::save() {
    const i64 size = table_.values().size();
    if (!checkpoint_ || size == saved_) return;
    const Clock::time_point began = Clock::now();
    try {
        checkpoint_->save(table_.values());
        saved_ = size;
    } catch (const std::exception& error) {
        if (!std::exchange(save_has_failed_, true) && settings_.notify)
            settings_.notify(std::string(error.what()) + "; the checkpoint stays as it was");
    }
    next_save_ = deadline_in(std::max(settings_.seconds_between_saves,
                                      kWorkPerSave * Seconds(Clock::now() - began).count()));
}

void HeapValues::look_for_period() {
    const i64 size = table_.values().size();
    if (!theorem_ || size < next_look_) return;
    period_ = theorem_->proved_by(table_.values(), meter_);
    next_look_ = settings_.tuning.eager && size < kFirstLook
                     ? size + 1
                     : std::max(kFirstLook, size + size / (theorem_->has_cuts() ? 8 : 1));
}

void HeapValues::reach(i64 heap) { fill_towards(heap, top_); }

void HeapValues::reach_exactly(i64 heap) {
    fill_towards(heap, heap);
    next_look_ = 0;
    if (!period_) look_for_period();
}

void HeapValues::fill_towards(i64 heap, i64 last) {
    for (look_for_period(); !period_ && table_.values().size() <= heap; look_for_period()) {
        const i64 size = table_.values().size();
        table_.fill(std::min({size + kChunk - 1, last, theorem_ ? next_look_ - 1 : kForEver}) + 1);
        if (checkpoint_ && Clock::now() >= next_save_) save();
    }
}

std::optional<i64> HeapValues::part_leaving(const MoveFamily& family, i64 heap,
                                            std::optional<i64> wanted) {
    if (!wanted)
        return family.low.at(heap) <= family.high.at(heap) ? std::optional(family.low.at(heap))
                                                           : std::nullopt;
    if (family.kind < MoveFamily::Kind::Shrinks)
        return wanted == (family.kind == MoveFamily::Kind::Wins ? 0 : 1) ? std::optional(0)
                                                                         : std::nullopt;
    const i64 low = family.low.at(heap);
    const i64 high = last_new_part(family, heap, period_);
    const auto varying = std::ranges::find_if(family.choices, &MoveFamily::Choice::per_part);
    const bool falls = varying != family.choices.end() && varying->per_part < 0;
    for (i64 count = 0; count <= high - low; ++count) {
        meter_.spend();
        const i64 part = falls ? high - count : low + count;
        const i64 other =
            family.kind == MoveFamily::Kind::Splits ? value(heap - part - family.removed) : 0;
        if ((value(part) ^ other) == wanted) return part;
    }
    return {};
}

std::optional<Hint> HeapValues::move_to(i64 heap, std::optional<i64> wanted) {
    reach(heap);
    std::optional<Hint> first;
    for (const MoveFamily& family : model_.families) {
        if (!family.holds(heap) || (first && first->move < family.move)) continue;
        const std::optional<i64> part = part_leaving(family, heap, wanted);
        if (!part) continue;
        Hint found = hint_of(family, heap, *part);
        if (!first || std::tie(found.move, found.choices) < std::tie(first->move, first->choices))
            first = std::move(found);
    }
    return first;
}

}  // namespace whowins::solve
