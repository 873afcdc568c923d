#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/integers.hpp"
#include "base/result.hpp"

namespace whowins {

// The value of a position for the player to move, or of a move for the player who makes it.
struct Verdict {
    int outcome = 0;  // 1, 0 or -1 for a win, a draw or a loss.
    std::optional<i64> score;
    std::optional<i64> grundy;  // For a move, of the position that it leaves.

    static Verdict of(i64 value, Goal goal, bool with_grundy);

    bool operator==(const Verdict&) const = default;
    // The Grundy value, or else the score, or else the outcome.
    i64 number() const { return grundy.value_or(score.value_or(outcome)); }
    std::string_view outcome_name() const {
        return outcome > 0 ? "win" : outcome < 0 ? "loss" : "draw";
    }
};

// How a value was found.
enum class Technique : u8 {
    SubsetSweep,
    PushSieve,
    DenseTable,
    RollingTable,
    Backtrack,
    Memo,
    BottomUp,
    Retrograde,
    Reference,
    IntervalTable,
    CanonicalForms,
    Sum,
    Search,
    BoardSearch,
    HeapTable,
    Period,
    HeapList,
    HeapSearch,
    Law
};

struct MethodUsed {
    Technique technique = Technique::Memo;
    bool native = false;

    auto operator<=>(const MethodUsed&) const = default;
    // For scripts, such as "subset-sweep".
    std::string_view name() const;
    // For people.
    std::string description() const;
};

}  // namespace whowins
