// When a table proves that its values repeat for ever.
//
// Let the table have M heaps, and value[h + p] = value[h] from h = s on, as far as it goes. Take
// n >= M. If each move of n has one of n - p that leaves the same value, and the other way round,
// then n and n - p have the same value, and the period goes on by induction. That holds once
//
//   taking at most k:             M >= s + p + k     (the window argument)
//   taking k and cutting in two:  M >= 2s + 2p + k   (Guy and Smith: the larger part is past s + p)
//   ... in two unequal parts:     M >= 2s + 3p + k   (if less p it equals the other, that loses p)
//   leaving anything from c on:   M >= s + 2p + k    (a whole period is among the moves; s >= c)
//
// and the rules are the same at n - p as at n. For cuts, s is at least the least part, and 1.
#pragma once

#include <optional>

#include "analysis/shapes/heap_model.hpp"
#include "solve/heap/narrow_values.hpp"

namespace whowins::solve {

struct Period {
    i64 length = 1;
    i64 start = 0;  // The first heap of the periodic part.

    bool operator==(const Period&) const = default;
    // A heap below start + length with the same value.
    i64 folded(i64 heap) const { return heap < start ? heap : start + (heap - start) % length; }
};

class PeriodTheorem {
public:
    // For the heaps up to `top`, which may be kForEver. Nothing if none of the above covers a move.
    static std::optional<PeriodTheorem> of(const HeapModel& model, i64 top);

    // The M that this period needs.
    i128 heaps_needed(Period period) const;
    bool has_cuts() const { return !cuts_.empty(); }
    // The least period and preperiod, if the table is long enough to prove them.
    std::optional<Period> proved_by(const NarrowValues& table, Meter& meter) const;

private:
    // Moves that need M >= starts * max(s, least) + periods * p + extra.
    struct Need {
        i64 least;
        int starts;
        int periods;
        i64 extra;
    };

    bool add(const MoveFamily& family, bool grundy);

    i64 settled_ = 0;  // The rules are the same for all heaps from here on.
    i64 window_ = 1;
    std::vector<Need> cuts_;
    std::vector<Need> open_ranges_;
};

// The least period that the last `length` values have had, with the least start, if there is one.
std::optional<Period> seeming_period(const NarrowValues& table, i64 length, Meter& meter);

}  // namespace whowins::solve
