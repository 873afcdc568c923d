// A dense table for a game whose state is one number, filled from the edge where play ends.
//
// It applies when every move brings the number nearer to that edge. That is checked at each move
// it looks at, so nothing rests on a guess about the rules. Where moves are short, the table is a
// ring of the latest rows: the rolling DP. One pass over the moves of each position.
//
// The table also holds positions that play may never reach, so an error in one is not reported.
// Its cell is marked unknown, and so is every cell whose value would rest on it.
//
// Two numbers are swept as the one number first * width + second, from an edge at 0.
//
// Rules gives: State, kNumbers, kTurns, place(first, second, turn), first_of(state),
// second_of(state), turn_of(state), ending(state), moves(state, visit), is_stuck(state) and
// spend().
#pragma once

#include "solve/runtime/abi.hpp"

namespace whowins::rt {

template <Goal kGoal>
struct CellOf {
    using Type = i64;
    static constexpr i64 kUnknown = -__INT64_MAX__ - 1;
};
template <>
struct CellOf<Goal::Outcome> {
    using Type = signed char;
    static constexpr i64 kUnknown = -128;
};
template <>
struct CellOf<Goal::Grundy> {
    using Type = int;
    static constexpr i64 kUnknown = -1;
};

template <Goal kGoal, int kSign, class Rules>
class Sweeper {
    using Cell = typename CellOf<kGoal>::Type;
    using State = typename Rules::State;
    static constexpr i64 kUnknown = CellOf<kGoal>::kUnknown;
    static constexpr u64 kTurns = Rules::kTurns;

public:
    Sweeper(Rules& rules, Sweep& job)
        : rules_(rules),
          job_(job),
          cells_(static_cast<Cell*>(job.cells)),
          edge_(job.edge),
          height_(job.height),
          width_(job.width),
          mask_(job.row_mask),
          seen_(job.seen),
          seen_size_(job.seen_size) {}

    __attribute__((always_inline)) void run() {
        const u64 end = job_.end;
        for (u64 cell = job_.next; cell < end; job_.next = ++cell) {
            rules_.spend();
            row_ = cell / kTurns;
            reach_ = row_ < mask_ ? row_ : mask_;
            const i64 value = evaluate(state_of_row(static_cast<i64>(cell % kTurns)));
            if (value == kUnknown && job_.status != Sweep::Status::Done) return;
            cells_[(row_ & mask_) * kTurns + cell % kTurns] = static_cast<Cell>(value);
        }
    }

private:
    __attribute__((always_inline)) State state_of_row(i64 turn) const {
        if constexpr (Rules::kNumbers == 1) {
            return Rules::place(static_cast<i64>(edge_ + kSign * row_), 0, turn);
        } else {
            return Rules::place(static_cast<i64>(row_ / width_), static_cast<i64>(row_ % width_),
                                turn);
        }
    }

    // Outside their rectangle, two numbers count as beyond the edge if one is below 0, and else as
    // past the last row.
    __attribute__((always_inline)) i64 number_of(const State& state) const {
        const i64 first = Rules::first_of(state);
        if constexpr (Rules::kNumbers == 1) {
            return first;
        } else {
            const i64 second = Rules::second_of(state);
            const bool is_inside =
                static_cast<u64>(first) < height_ && static_cast<u64>(second) < width_;
            if (__builtin_expect(is_inside, 1)) return first * static_cast<i64>(width_) + second;
            return first < 0 || second < 0 ? -1 : __INT64_MAX__;
        }
    }

    __attribute__((always_inline)) i64 look_up(const State& state) {
        const i64 number = number_of(state);
        const u64 row = (static_cast<u64>(number) - edge_) * kSign;
        if (__builtin_expect(row_ - 1 - row < reach_, 1)) {
            return cells_[(row & mask_) * kTurns + rules_.turn_of(state)];
        }
        return look_outside(rules_, job_, row < row_, number, state);
    }

    // Beyond the edge, only a position where play is over has a known value.
    __attribute__((noinline)) static i64 look_outside(Rules rules, Sweep& job, bool overwritten,
                                                      i64 number, State state) {
        if (kSign > 0 ? number >= job.edge : number <= job.edge) {
            job.status = overwritten ? Sweep::Status::RingTooShort : Sweep::Status::NotFalling;
            return kUnknown;
        }
        const Result ending = rules.ending(state);
        if (ending != Result::Continue) return value_of(ending, kGoal);
        return rules.is_stuck(state) ? value_of(job.stuck, kGoal) : kUnknown;
    }

    __attribute__((always_inline)) i64 evaluate(const State& state) {
        const Result ending = rules_.ending(state);
        if (ending != Result::Continue) return value_of(ending, kGoal);
        if constexpr (kGoal == Goal::Grundy) {
            return least_excluded(state);
        } else {
            return best_of_moves(state);
        }
    }

    __attribute__((always_inline)) i64 best_of_moves(const State& state) {
        i64 best = CellOf<Goal::Score>::kUnknown;
        const bool finished =
            rules_.moves(state, [&](const Step<State>& step) __attribute__((always_inline)) {
                i64 value = value_of(step.result, kGoal);
                if (step.result == Result::Continue) {
                    const i64 next = look_up(*step.parts);
                    if (next == kUnknown ||
                        __builtin_add_overflow(step.score, step.again ? next : -next, &value) ||
                        value == kUnknown) {
                        return false;
                    }
                }
                best = value > best ? value : best;
                return kGoal != Goal::Outcome || value < 1;
            });
        if (!finished) return kGoal == Goal::Outcome && best == 1 ? 1 : kUnknown;
        return best == CellOf<Goal::Score>::kUnknown ? value_of(job_.stuck, kGoal) : best;
    }

    // `seen` is a power of two long and every value is below that, so their xor is too.
    __attribute__((always_inline)) i64 least_excluded(const State& state) {
        const u64 stamp = ++job_.stamp;
        const bool finished =
            rules_.moves(state, [&](const Step<State>& step) __attribute__((always_inline)) {
                i64 option = 0;
                for (i64 i = 0; i < step.count; ++i) {
                    const i64 part = look_up(step.parts[i]);
                    if (part < 0) return false;
                    option ^= part;
                }
                seen_[option] = stamp;
                return true;
            });
        if (!finished) return kUnknown;
        for (u64 value = 0; value < seen_size_; ++value) {
            if (seen_[value] != stamp) return static_cast<i64>(value);
        }
        job_.status = Sweep::Status::SeenTooShort;
        return kUnknown;
    }

    Rules& rules_;
    Sweep& job_;
    Cell* cells_;
    u64 edge_;
    u64 height_;
    u64 width_;
    u64 mask_;
    u64* seen_;
    u64 seen_size_;
    u64 row_ = 0;
    u64 reach_ = 0;  // How many earlier rows the table holds.
};

}  // namespace whowins::rt
