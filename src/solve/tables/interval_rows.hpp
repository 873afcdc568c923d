// Fills a run of cells in one row of a table of intervals, by its RowRecipe.
#pragma once

#include <algorithm>
#include <limits>

#include "solve/tables/interval_recipes.hpp"
#include "solve/tables/lanes.hpp"

#define WHOWINS_LANEWISE __attribute__((always_inline))

namespace whowins::solve {

// The latest rows of some columns. Row r lies at (r - first_row) & mask, once for each turn.
template <class Cell>
struct RowRing {
    Cell* cells = nullptr;
    i64 stride = 0;
    i64 turns = 1;
    i64 first_row = 0;
    i64 mask = -1;

    Cell* at(i64 row, i64 turn) const {
        return cells + (((row - first_row) & mask) * turns + turn) * stride;
    }
};

// With kWords == 1 it takes one cell at a time, and is the plain twin of the others.
template <class Cell, int kWords>
class RowFiller {
public:
    // `tables` are those of the Recipes, as cells. The run begins at `column`, as do the ring's
    // rows.
    RowFiller(const IntervalModel& model, const Cell* tables, Cell* scratch, RowRing<Cell> ring,
              i64 column)
        : model_(model),
          tables_(tables),
          scratch_(scratch),
          ring_(ring),
          column_(column),
          last_row_(model.rows() - 1) {}

    WHOWINS_VECTOR_INLINE void fill(const RowRecipe& recipe, i64 row, i64 turn, i64 count) {
        row_ = row;
        turn_ = turn;
        for (const RowRecipe::Calculation& calculation : recipe.calculations)
            calculate(calculation, count);
        Cell* const out = ring_.at(row, turn);
        std::span<const RowRecipe::Option> options = recipe.options;
        const bool may_be_stuck = options.empty() || options[0].move.condition != kNoTerm;
        if (options.size() >= 2 && is_plain(options[0]) && is_plain(options[1])) {
            each_lane(
                out, count,
                [](auto a, auto after_a, auto b, auto after_b)
                    WHOWINS_LANEWISE { return greater(a - after_a, b - after_b); },
                cells(options[0].gain), after(options[0]), cells(options[1].gain),
                after(options[1]));
            options = options.subspan(2);
        } else {
            std::fill_n(out, count, kNoMove);
        }
        for (const RowRecipe::Option& option : options) {
            if (option.move.again) {
                offer<true>(option, out, count);
            } else {
                offer<false>(option, out, count);
            }
        }
        if (!may_be_stuck) return;
        const auto stuck = static_cast<Cell>(model_.stuck);
        each_lane(
            out, count,
            [stuck](auto best) WHOWINS_LANEWISE { return best == kNoMove ? stuck : best; }, out);
    }

private:
    static constexpr Cell kNoMove = std::numeric_limits<Cell>::min();

    struct __attribute__((packed, may_alias)) Stored {
        Cell __attribute__((vector_size(8 * kWords))) lanes;
    };

    static WHOWINS_VECTOR_INLINE auto greater(auto a, auto b) { return a > b ? a : b; }

    template <class Work, class... In>
    static WHOWINS_VECTOR_INLINE void each_lane(Cell* out, i64 count, Work work, const In*... in) {
        i64 i = 0;
        if constexpr (kWords > 1) {
            constexpr i64 kLanes = sizeof(Stored) / sizeof(Cell);
#pragma GCC unroll 4
            for (const i64 whole = count / kLanes * kLanes; i < whole; i += kLanes) {
                reinterpret_cast<Stored*>(out + i)->lanes =
                    work(reinterpret_cast<const Stored*>(in + i)->lanes...);
            }
        }
        for (; i < count; ++i) out[i] = static_cast<Cell>(work(in[i]...));
    }

    static bool is_plain(const RowRecipe::Option& option) {
        return option.move.condition == kNoTerm && !option.move.again;
    }

    const Cell* cells(const Operand& operand) const {
        switch (operand.axis) {
            case Axis::Front: return tables_ + operand.offset + column_;
            case Axis::Back: return tables_ + operand.offset + last_row_ - row_ + column_;
            case Axis::Row: return tables_ + operand.offset + row_;
            case Axis::Mixed: return scratch_ + operand.offset;
            default: return tables_ + operand.offset;
        }
    }

    // The values of the positions that a move leads to; zeros if play ends.
    const Cell* after(const RowRecipe::Option& option) const {
        const IntervalMove& move = option.move;
        if (move.rows == 0) return tables_;
        return ring_.at(row_ + move.rows, move.again ? turn_ : ring_.turns - 1 - turn_) +
               move.columns;
    }

    template <bool kAgain>
    WHOWINS_VECTOR_INLINE void offer(const RowRecipe::Option& option, Cell* out, i64 count) const {
        const auto better = [](auto best, auto gain, auto next) WHOWINS_LANEWISE {
            return greater(best, kAgain ? gain + next : gain - next);
        };
        if (option.move.condition == kNoTerm) {
            each_lane(out, count, better, out, cells(option.gain), after(option));
            return;
        }
        each_lane(
            out, count,
            [better](auto best, auto gain, auto next, auto legal)
                WHOWINS_LANEWISE { return legal == 0 ? best : better(best, gain, next); },
            out, cells(option.gain), after(option), cells(option.condition));
    }

    WHOWINS_VECTOR_INLINE void calculate(const RowRecipe::Calculation& calculation,
                                         i64 count) const {
        const RowTerm& term = model_.terms[calculation.term];
        Cell* const out = scratch_ + calculation.offset;
        const Cell* const first = cells(calculation.first);
        const Cell* const second = cells(calculation.second);
        if (term.axis == Axis::Row) {
            std::fill_n(out, count, *first);
            return;
        }
        // A comparison of vectors gives -1 for true.
#define WHOWINS_CASE(op, result)                                                                  \
    case Op::op:                                                                                  \
        each_lane(                                                                                \
            out, count, [](auto a, auto b) WHOWINS_LANEWISE { return (result); }, first, second); \
        return
        switch (term.op) {
            WHOWINS_CASE(Add, a + b);
            WHOWINS_CASE(Subtract, a - b);
            WHOWINS_CASE(Multiply, a * b);
            WHOWINS_CASE(BitAnd, a & b);
            WHOWINS_CASE(BitOr, a | b);
            WHOWINS_CASE(BitXor, a ^ b);
            WHOWINS_CASE(Equal, -(a == b) & 1);
            WHOWINS_CASE(NotEqual, -(a != b) & 1);
            WHOWINS_CASE(Less, -(a < b) & 1);
            WHOWINS_CASE(LessEqual, -(a <= b) & 1);
            WHOWINS_CASE(MinOfTwo, a < b ? a : b);
            WHOWINS_CASE(MaxOfTwo, a < b ? b : a);
            WHOWINS_CASE(Abs, a < 0 ? -a : b);
            default: break;
        }
#undef WHOWINS_CASE
        for (i64 i = 0; i < count; ++i)
            out[i] = static_cast<Cell>(model_.terms.value(term, first[i], second[i]));
    }

    const IntervalModel& model_;
    const Cell* tables_;
    Cell* scratch_;
    RowRing<Cell> ring_;
    i64 column_;
    i64 last_row_;
    i64 row_ = 0;
    i64 turn_ = 0;
};

}  // namespace whowins::solve
