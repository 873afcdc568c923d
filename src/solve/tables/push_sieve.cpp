// Only a loss does work: it marks as a win every row that can step to it. A row that is still
// unmarked when its turn comes is the next loss.
//
// Rows are taken a block at a time. Short steps are pushed at once, as they may land in the block.
// Long steps wait until the block is done. If it has many losses, all of them are then pushed
// together: the block's bits, shifted by the step, are ORed into the table a vector at a time.
// Time is O(steps * min(losses, rows / lanes)).
#include "solve/tables/push_sieve.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>

#include "solve/tables/lanes.hpp"

namespace whowins::solve {
namespace {

constexpr i64 kBlockRows = 8192;
constexpr i64 kBlockWords = kBlockRows / 64;
constexpr i64 kPadWords = 8;  // The widest vector.

// A block's bits moved up by 0 to 7, between zeros. Reading one of these from the right byte on
// gives the block moved up by any amount.
using Shifted = std::array<std::array<u64, kBlockWords + 2 * kPadWords>, 8>;

struct PushWork {
    u64* table;
    i64 first_row;
    std::span<const i64> steps;
    const Shifted& shifted;

    template <int kWords>
    WHOWINS_VECTOR_INLINE void run() {
        using Stored = typename Lanes<kWords>::Stored;
        constexpr i64 kLanes = i64{64} * kWords;
        for (const i64 step : steps) {
            const u64 target = first_row + step;
            auto* to = reinterpret_cast<Stored*>(table) + target / kLanes;
            const auto* from = reinterpret_cast<const Stored*>(
                reinterpret_cast<const char*>(&shifted[target % 8][kPadWords]) -
                target % kLanes / 8);
            for (i64 i = 0; i <= kBlockRows / kLanes; ++i) to[i].bits |= from[i].bits;
        }
    }
};

class PushSieve final : public Solver {
public:
    PushSieve(const StepModel& model, Result stuck, int words, Meter& meter) : line_(model.line) {
        const size_t size = (line_.rows + 2 * kBlockRows) / 64 + 2 * kPadWords;
        meter.budget().need_room(size * sizeof(u64));
        memory_.resize(size);
        won_ = aligned_to_vectors(memory_.data());
        Filler{model, stuck, words, meter, won_, {}}.run();
    }

    MethodUsed method() const override { return {Technique::PushSieve}; }

    std::optional<i64> value(Parts parts) override {
        const Position& position = parts.front();
        const i64 number = position.state[0].number();
        if (!line_.holds(number)) return {};
        const auto row = static_cast<u64>(line_.row_of(number));
        return (won_[row / 64] >> (row % 64) & 1) != 0 ? 1 : -1;
    }

private:
    struct Filler {
        const StepModel& model;
        Result stuck;
        int words;
        Meter& meter;
        u64* won;
        std::vector<std::vector<i64>>
            losses;  // Of the block, for each kind of move that may land there.

        void run() {
            for (const StepModel::Moves& moves : model.moves) {
                if (moves.result == Result::Win) mark_instant_wins(moves);
            }
            losses.resize(model.moves.size());
            for (i64 first = 0; first < model.line.rows; first += kBlockRows) {
                const i64 last = std::min(first + kBlockRows, model.line.rows) - 1;
                for (const Run& run : runs_meeting(model.endings, first, last)) {
                    settle(std::max(first, run.first), std::min(last, run.last),
                           static_cast<Result>(run.label));
                }
                for (size_t kind = 0; kind < losses.size(); ++kind) push_long_steps(first, kind);
                meter.count_positions(last - first + 1);
                meter.spend(kBlockWords);
            }
        }

        void mark(u64 row) const { won[row / 64] |= u64{1} << (row % 64); }

        void mark_all(i64 first, i64 last) const {
            meter.spend(std::max<i64>(last - first, 0) / 64 + 1);
            for (; first <= last && first % 64 != 0; ++first) mark(first);
            for (; first + 63 <= last; first += 64) won[first / 64] = ~u64{0};
            for (; first <= last; ++first) mark(first);
        }

        void mark_instant_wins(const StepModel::Moves& moves) const {
            for (const Run& run : moves.lands) {
                if (run.label == 0) continue;
                i64 next = 0;
                for (const i64 step : moves.steps) {
                    const i64 last = std::min(run.last + step, model.line.rows - 1);
                    mark_all(std::max(next, run.first + step), last);
                    next = last + 1;
                }
            }
        }

        static bool may_land(const StepModel::Moves& moves, i64 row) {
            if (row < moves.lands.front().first) return false;
            return moves.lands.size() == 1 ||
                   runs_meeting(moves.lands, row, row).front().label != 0;
        }

        bool has_move(i64 row) const {
            for (const StepModel::Moves& moves : model.moves) {
                for (auto step = moves.steps.begin(); step != moves.steps.end() && *step <= row;
                     ++step) {
                    meter.spend();
                    if (may_land(moves, row - *step)) return true;
                }
            }
            return false;
        }

        void settle(i64 first, i64 last, Result ending) {
            if (ending == Result::Win) mark_all(first, last);
            for (i64 row = first; row <= last && ending == Result::Loss; ++row) {
                won[row / 64] &= ~(u64{1} << (row % 64));
                push_short_steps(row);
            }
            for (i64 row = first; row <= last && ending == Result::Continue;) {
                const u64 open = ~won[row / 64] >> (row % 64);
                if (open == 0) {
                    row = (row | 63) + 1;
                    continue;
                }
                row += std::countr_zero(open);
                if (row > last) break;
                if (stuck == Result::Win && !has_move(row)) {
                    mark(row);
                } else {
                    push_short_steps(row);
                }
                ++row;
            }
        }

        void push_short_steps(i64 loss) {
            for (size_t kind = 0; kind < losses.size(); ++kind) {
                const StepModel::Moves& moves = model.moves[kind];
                if (moves.result != Result::Continue || moves.steps.empty() ||
                    !may_land(moves, loss))
                    continue;
                for (const i64 step : moves.steps) {
                    if (step >= kBlockRows) break;
                    mark(loss + step);
                }
                if (moves.steps.back() >= kBlockRows) losses[kind].push_back(loss);
            }
        }

        void push_long_steps(i64 first, size_t kind) {
            std::vector<i64>& rows = losses[kind];
            if (rows.empty()) return;
            const std::vector<i64>& all = model.moves[kind].steps;
            const auto begin = std::lower_bound(all.begin(), all.end(), kBlockRows);
            const std::span<const i64> steps(
                begin, std::lower_bound(begin, all.end(), model.line.rows - first));
            if (std::ssize(rows) * 2 * words < kBlockWords) {
                for (const i64 step : steps) {
                    for (const i64 loss : rows) mark(loss + step);
                }
            } else {
                Shifted shifted{};
                for (const i64 loss : rows) {
                    for (u64 shift = 0; shift < shifted.size(); ++shift) {
                        const u64 bit = loss - first + shift;
                        shifted[shift][kPadWords + bit / 64] |= u64{1} << (bit % 64);
                    }
                }
                PushWork work{won, first, steps, shifted};
                run_with_vectors(words, work);
            }
            meter.spend(std::ssize(steps));
            rows.clear();
        }
    };

    Line line_;
    Buffer<u64> memory_;
    u64* won_;  // Aligned to the widest vector.
};

}  // namespace

std::unique_ptr<Solver> make_push_sieve(const StepModel& model, Result stuck, int words,
                                        Meter& meter) {
    assert(stuck != Result::Draw);
    static_assert(std::endian::native == std::endian::little,
                  "shifted blocks are read at byte offsets");
    return std::make_unique<PushSieve>(model, stuck, words, meter);
}

}  // namespace whowins::solve
