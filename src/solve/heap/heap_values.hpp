// The value of any heap: from a table that grows as it is asked, until it proves a period.
#pragma once

#include <functional>
#include <string>

#include "solve/heap/checkpoint.hpp"
#include "solve/heap/heap_table.hpp"
#include "solve/heap/period.hpp"
#include "solve/solver.hpp"

namespace whowins::solve {

struct HeapSettings {
    HeapTuning tuning;
    bool periods = true;
    std::string checkpoint;  // A path, or empty.
    double seconds_between_saves = 10;
    // Hears that the checkpoint could not be saved. It may be empty.
    std::function<void(const std::string&)> notify;
};

class HeapValues {
public:
    // It will be asked about the heaps up to `top`, which may be kForEver. Throws InputError if the
    // checkpoint is of no use.
    HeapValues(HeapModel model, i64 top, HeapSettings settings, Meter& meter);
    HeapValues(const HeapValues&) = delete;
    HeapValues& operator=(const HeapValues&) = delete;
    // Saves the checkpoint, so also after a limit or Ctrl-C.
    ~HeapValues();

    const HeapModel& model() const { return model_; }
    const HeapTable& table() const { return table_; }
    i64 heaps_loaded() const { return loaded_; }
    // Null if no table of a likely size could prove a period.
    const PeriodTheorem* theorem() const { return theorem_ ? &*theorem_ : nullptr; }
    // Once it is proved, for the heaps up to the top.
    const std::optional<Period>& period() const { return period_; }

    // Until the table has this heap, or a period is proved.
    void reach(i64 heap);
    // The same, but the table goes no further, and its last value counts towards a period.
    void reach_exactly(i64 heap);
    i64 value(i64 heap) {
        if (!period_ && heap >= table_.values().size()) reach(heap);
        return table_.values()[period_ ? period_->folded(heap) : heap];
    }
    // A move that leaves this value, or any if there is no wish: early in the order of the rules.
    std::optional<Hint> move_to(i64 heap, std::optional<i64> wanted);

private:
    std::optional<i64> part_leaving(const MoveFamily& family, i64 heap, std::optional<i64> wanted);
    void fill_towards(i64 heap, i64 last);
    void look_for_period();
    void save();

    HeapModel model_;
    i64 top_;
    HeapSettings settings_;
    Meter& meter_;
    std::optional<Checkpoint> checkpoint_;
    HeapTable table_;
    i64 loaded_;
    i64 saved_;
    Clock::time_point next_save_;
    bool save_has_failed_ = false;
    std::optional<PeriodTheorem> theorem_;
    i64 next_look_ = 0;
    std::optional<Period> period_;
};

// The last part of the family's moves from this heap that may leave a new value.
i64 last_new_part(const MoveFamily& family, i64 heap, const std::optional<Period>& period);
// The family's move that leaves this part.
Hint hint_of(const MoveFamily& family, i64 heap, i64 part);

// The theorem, if there is one and a table of a likely size can meet it.
std::optional<PeriodTheorem> feasible_theorem(const HeapModel& model, i64 top);

}  // namespace whowins::solve
