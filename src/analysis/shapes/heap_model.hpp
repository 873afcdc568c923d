// A game of one heap, which moves shrink or split in two: subtraction games, octal games, Nim,
// Grundy's game and their kind. The model is the game for heaps of every size.
#pragma once

#include <vector>

#include "analysis/moves/normal_form.hpp"
#include "base/budget.hpp"
#include "rules/eval/position.hpp"

namespace whowins::analysis {

// The last heap of a stretch that has no end.
inline constexpr i64 kForEver = kMaxInt;

// floor((slope * heap + offset) / divisor).
struct HeapBound {
    i64 slope = 0;
    i64 offset = 0;
    i64 divisor = 1;

    auto operator<=>(const HeapBound&) const = default;
    i64 at(i64 heap) const {
        const i128 scaled = i128{slope} * heap + offset;
        return static_cast<i64>(divisor <= 2 ? scaled >> (divisor - 1)
                                             : floor_div(scaled, divisor));
    }
    // Whether it is the heap less a constant.
    bool follows_heap() const { return slope == divisor; }
};

// Moves of one kind, from each of the heaps first..last: one for each `part` in low..high.
struct MoveFamily {
    enum class Kind : u8 {
        Wins,     // Or leaves nothing. It has no part, and neither has the next.
        Loses,    // Only where outcomes are wanted.
        Shrinks,  // It leaves `part`.
        Splits,   // It leaves `part` and heap - removed - part, which is no smaller.
    };

    // A choice of the move in the rules: `fixed`, plus these multiples of the heap and the part.
    struct Choice {
        Value fixed;
        i64 per_heap = 0;
        i64 per_part = 0;
    };

    Kind kind = Kind::Shrinks;
    i64 first = 0;
    i64 last = kForEver;
    HeapBound low;
    HeapBound high;
    i64 removed = 0;
    size_t move = 0;
    std::vector<Choice> choices;  // The first ones of the move.

    bool holds(i64 heap) const { return first <= heap && heap <= last; }
};

// Values are Grundy values, or else 1 for a win and 0 for a loss.
struct HeapModel {
    // Heaps at which the game is over.
    struct Over {
        i64 first;
        i64 last;
        i64 value;
    };

    // The game's number is edge + sign * heap. Moves lead to smaller heaps, and none below 0.
    int sign = 1;
    i64 edge = 0;
    bool grundy = true;
    i64 stuck_value = 0;
    std::vector<Over> endings;
    std::vector<MoveFamily> families;
    // The value of every heap below 0, if the game is over at all of them in the same way.
    std::optional<i64> value_below;

    i128 heap_of(i64 number) const { return (i128{number} - edge) * sign; }
    bool splits() const;
    bool has_move_from_zero() const;
};

// Throws Unproved. `goal` is not Score. It finds Grundy values of a game that splits.
HeapModel find_heap_model(const Program& program, const NormalForm& form,
                          const Constants& constants, Goal goal, Meter& meter);

}  // namespace whowins::analysis
