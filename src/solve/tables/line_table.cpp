#include "solve/tables/line_table.hpp"

#include <bit>
#include <cassert>

#include "analysis/shapes/rectangle.hpp"
#include "analysis/unproved.hpp"
#include "solve/runtime/sweep.hpp"

namespace whowins::solve {
namespace {

constexpr u64 kAllRows = ~u64{0};
constexpr u64 kShortestRing = 64;
constexpr u64 kRingGrowth = 64;
constexpr size_t kFirstSeen = 4;
constexpr size_t kMaxSeen = size_t{1} << 30;
constexpr u64 kMaxFailures = 1000;
constexpr u64 kCellsPerRun = 1 << 16;

// The Rules of runtime/sweep.hpp, through the interpreter.
template <u64 kNumberCount, u64 kTurnCount>
class InterpretedLine {
public:
    struct State {
        i64 first;
        i64 second;
        i64 turn;
    };
    static constexpr u64 kNumbers = kNumberCount;
    static constexpr u64 kTurns = kTurnCount;

    // The second interpreter serves calls that are made in the middle of moves().
    InterpretedLine(Interpreter& outer, Interpreter& inner) : outer_(&outer), inner_(&inner) {}

    static State place(i64 first, i64 second, i64 turn) { return {first, second, turn}; }
    static i64 first_of(const State& state) { return state.first; }
    static i64 second_of(const State& state) { return state.second; }
    static i64 turn_of(const State& state) { return state.turn; }
    void spend() const { outer_->evaluator().meter().spend(); }

    Result ending(const State& state) const {
        return inner_->program().endings.empty() ? Result::Continue
                                                 : inner_->ending(position_of(state));
    }
    bool is_stuck(const State& state) const { return inner_->is_stuck(position_of(state)); }
    bool moves(const State& state, FunctionRef<bool(const rt::Step<State>&)> visit) const {
        std::vector<State> parts;
        return outer_->each_move(position_of(state), [&](const Step& step) {
            parts.clear();
            for (const Position& part : step.parts)
                parts.push_back(
                    {part.state.front().number(), part.state.back().number(), part.turn});
            return visit({step.result, step.again, step.score, parts.data(), std::ssize(parts)});
        });
    }

private:
    static Position position_of(const State& state) {
        const auto turn = static_cast<int>(state.turn);
        if constexpr (kNumbers == 1) return {{Value(state.first)}, turn};
        return {{Value(state.first), Value(state.second)}, turn};
    }

    Interpreter* outer_;
    Interpreter* inner_;
};

template <Goal kGoal>
struct GoalTag {
    static constexpr Goal kValue = kGoal;
    using Cell = typename rt::CellOf<kGoal>::Type;
    static constexpr Cell kUnknown = rt::CellOf<kGoal>::kUnknown;
};

template <Goal kGoal, u64 kTurns>
void sweep(Interpreter& outer, Interpreter& inner, const Line& line, rt::Sweep& job) {
    InterpretedLine<1, kTurns> one(outer, inner);
    InterpretedLine<2, kTurns> two(outer, inner);
    if (line.width > 0) {
        rt::Sweeper<kGoal, 1, decltype(two)>(two, job).run();
    } else if (line.sign > 0) {
        rt::Sweeper<kGoal, 1, decltype(one)>(one, job).run();
    } else {
        rt::Sweeper<kGoal, -1, decltype(one)>(one, job).run();
    }
}

}  // namespace

template <class Work>
auto LineTable::with_cells(const Work& work) {
    if (goal_ == Goal::Outcome) return work(GoalTag<Goal::Outcome>());
    return goal_ == Goal::Score ? work(GoalTag<Goal::Score>()) : work(GoalTag<Goal::Grundy>());
}

LineTable::LineTable(const Program& program, const Constants& constants, const LineSurvey& survey,
                     Goal goal, bool keep_all, bool prefix_sums, Meter& meter)
    : program_(program),
      constants_(constants),
      line_(survey.line),
      goal_(goal),
      prefix_sums_(prefix_sums),
      meter_(meter),
      turns_(program.partizan ? 2 : 1),
      seen_(kFirstSeen) {
    assert(keep_all || program.state.size() == 1);
    job_.stuck = program.stuck;
    job_.edge = line_.edge;
    job_.width = line_.width;
    job_.height = line_.width > 0 ? line_.rows / line_.width : 0;
    begin(keep_all ? kAllRows
                   : std::max(kShortestRing,
                              std::bit_ceil(2 * static_cast<u64>(survey.longest_step) + 1)));
}

void LineTable::begin(u64 kept_rows) {
    const auto rows = static_cast<u64>(line_.rows);
    const u64 bytes = std::min(kept_rows, rows) * turns_ *
                      with_cells([]<class Tag>(Tag) { return sizeof(typename Tag::Cell); });
    cells_ = {};
    if (bytes >= u64{1} << 20) meter_.budget().need_room(bytes);
    cells_.resize(bytes);
    job_.cells = cells_.data();
    job_.row_mask = kept_rows < rows ? kept_rows - 1 : kAllRows;
    job_.next = 0;
    failures_ = 0;
}

void LineTable::skip_failed_cell() {
    // A rectangle's sides may all fail, as by dividing by 0.
    if (++failures_ > kMaxFailures + job_.width + job_.height)
        throw Unproved{"many of the numbers raise errors"};
    with_cells([&]<class Tag>(Tag) {
        static_cast<typename Tag::Cell*>(
            job_.cells)[(job_.next / turns_ & job_.row_mask) * turns_ + job_.next % turns_] =
            Tag::kUnknown;
    });
    ++job_.next;
}

void LineTable::fill_with(FunctionRef<void()> sweep) {
    using Status = rt::Sweep::Status;
    for (const u64 end = line_.rows * turns_; job_.next < end;) {
        const u64 first = job_.next;
        job_.end = std::min(end, first + kCellsPerRun);
        job_.seen = seen_.data();
        job_.seen_size = seen_.size();
        job_.status = Status::Done;
        try {
            sweep();
        } catch (const NativeFault&) {
            skip_failed_cell();
        } catch (const PlayError&) {
            skip_failed_cell();
        } catch (const LengthError&) {
            skip_failed_cell();
        }
        meter_.count_positions(job_.next - first);
        if (job_.status == Status::NotFalling)
            throw Unproved{line_.width > 0 ? kNotBothFalling
                                           : "the number does not always fall, or always rise"};
        if (job_.status == Status::RingTooShort) begin(kRingGrowth * (job_.row_mask + 1));
        if (job_.status == Status::SeenTooShort) {
            if (seen_.size() == kMaxSeen) throw Unproved{"the Grundy values are too large"};
            seen_.resize(2 * seen_.size());
        }
    }
}

void LineTable::fill_by_interpreter() {
    Interpreter outer(program_, constants_, meter_, prefix_sums_);
    Interpreter inner(program_, constants_, meter_, prefix_sums_);
    fill_with([&] {
        with_cells([&]<class Tag>(Tag) {
            if (program_.partizan) {
                sweep<Tag::kValue, 2>(outer, inner, line_, job_);
            } else {
                sweep<Tag::kValue, 1>(outer, inner, line_, job_);
            }
        });
    });
}

void LineTable::fill(std::shared_ptr<const Module> module) {
    is_native_ = true;
    NativeHost host(std::move(module), program_, constants_, meter_, prefix_sums_);
    fill_with([&] {
        host.run(
            [&](rt::Arena arena) { host.module().entry<rt::SweepEntry>()(host, arena, job_); });
        meter_.check();
    });
}

MethodUsed LineTable::method() const {
    return {line_.width > 0 ? Technique::PairTable
            : is_rolling()  ? Technique::RollingTable
                            : Technique::DenseTable,
            is_native_};
}

std::optional<i64> LineTable::value(Parts parts) {
    const Position& position = parts.front();
    i64 number = position.state[0].number();
    if (!line_.holds(number)) return {};
    if (line_.width > 0) {
        const i64 second = position.state[1].number();
        if (static_cast<u64>(number) >= job_.height || static_cast<u64>(second) >= job_.width)
            return {};
        number = number * line_.width + second;
    }
    const auto row = static_cast<u64>(line_.row_of(number));
    if (line_.rows - 1 - row > job_.row_mask) return {};
    return with_cells([&]<class Tag>(Tag) -> std::optional<i64> {
        const auto cell = static_cast<const typename Tag::Cell*>(
            job_.cells)[(row & job_.row_mask) * turns_ + position.turn];
        if (cell == Tag::kUnknown) return {};
        return cell;
    });
}

}  // namespace whowins::solve
