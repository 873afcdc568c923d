// Rows that differ only in where play starts are one game, and share a Solver: one memo or one
// table for all of them. Such groups of rows are shared among the threads.
//
// Where the ranges are of state, play from one row passes through others, and a second thread would
// only repeat the first one's work. Where they are of params that shape the start, rows have less
// in common, so a search deals them out to the threads that would be idle.
#include "solve/answers/tabulate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "solve/plan/planner.hpp"
#include "solve/plan/start.hpp"

namespace whowins::solve {
namespace {

// Whether changing the input can change a constant that play reads.
bool changes_play(const Program& program, const Inputs& inputs, const Reads& in_play,
                  const Setting* input) {
    Reads changed;
    changed.turn = input == nullptr;
    const auto meet = [](const std::set<int>& a, const std::set<int>& b) {
        return std::any_of(a.begin(), a.end(), [&](int slot) { return b.contains(slot); });
    };
    for (const Setting& setting : program.settings) {
        if (!setting.target) continue;
        Reads reads;
        if (setting.value && !inputs.gives(&setting)) reads.add(program, *setting.value);
        if (&setting == input || (reads.turn && changed.turn) ||
            meet(reads.constants, changed.constants) || meet(reads.state, changed.state)) {
            changed.add(program, *setting.target);
        }
    }
    return meet(changed.constants, in_play.constants);
}

// Numbers the rows by group and by place in the group.
class Grouping {
public:
    Grouping(const Job& job, const Inputs& inputs) {
        Reads in_play = reads_in_play(job.program());
        // An error shows its position, and state that became a constant is part of that.
        for (const Shown& shown : job.program().shown) in_play.add(job.program(), *shown.value);
        count_rows(inputs);
        bool rows_meet = job.has_ints(1);
        for (size_t i = inputs.ranges.size(); i-- > 0;) {
            const InputRange& range = inputs.ranges[i];
            // A sweep over subsets belongs to one start.
            const bool divides = job.subset_shape().if_any() != nullptr ||
                                 changes_play(job.program(), inputs, in_play, range.input);
            axes_.push_back({range.size(), rows_, divides});
            rows_ *= range.size();
            if (divides) groups_ *= range.size();
            rows_meet =
                rows_meet || (range.input != nullptr && range.input->target->op == Op::State);
        }
        if (!rows_meet) hands_ = std::clamp<u64>(job.budget().threads() / groups_, 1, group_size());
    }

    u64 rows() const { return rows_; }
    u64 groups() const { return groups_; }
    // Among how many threads the rows of a group are dealt out.
    u64 hands() const { return hands_; }
    u64 group_size() const { return rows_ / groups_; }
    u64 row(u64 group, u64 member) const {
        if (groups_ == 1) return member;
        u64 row = 0;
        for (const Axis& axis : axes_) {
            u64& rest = axis.divides ? group : member;
            row += rest % axis.size * axis.stride;
            rest /= axis.size;
        }
        return row;
    }

private:
    struct Axis {
        u64 size;
        u64 stride;
        bool divides;
    };

    std::vector<Axis> axes_;
    u64 rows_ = 1;
    u64 groups_ = 1;
    u64 hands_ = 1;
};

class Tabulator {
public:
    Tabulator(Job& job, const Inputs& inputs, const RowSink& sink)
        : job_(job), inputs_(inputs), sink_(sink), grouping_(job, inputs), end_(grouping_.rows()) {
        // No method but a law could get through so many rows with less than a byte for each.
        job.budget().need_room(end_ * (is_in_order() ? 1 : sizeof(i64) + sizeof(Status)));
        if (!is_in_order()) {
            values_.resize(end_);
            statuses_.resize(end_);
        }
        summary_.rows = end_;
    }

    TableSummary run() {
        const int threads = static_cast<int>(
            std::min<u64>(job_.budget().threads(), grouping_.groups() * grouping_.hands()));
        try {
            fill(threads);
        } catch (const MemoryError&) {
            if (threads == 1) throw;
            job_.note("one-thread",
                      "memory was too small for several games at once, so one thread went on");
            fill(1);
        }
        if (failure_) std::rethrow_exception(failure_);
        if (summary_.refused == summary_.rows) {
            Worker worker(*this);
            worker.start.setup().refuse(*settle(worker, 0));
        }
        if (grouping_.group_size() > 1) {
            job_.note(
                "shared-rows",
                fmt::format("each {} rows are one game from different starts, and share their work",
                            show_count(grouping_.group_size())));
        }
        return summary_;
    }

private:
    enum class Status : u8 { Open, Solved, Refused };

    struct Worker {
        explicit Worker(Tabulator& table)
            : meter(table.job_.budget(), &table.abandon_),
              start(table.job_, table.inputs_, meter) {}

        Meter meter;
        Start start;
        std::set<MethodUsed> methods;
    };

    // Then each row is passed on as it is found, and none is kept.
    bool is_in_order() const { return grouping_.groups() * grouping_.hands() == 1; }
    std::atomic_ref<Status> status(u64 row) { return std::atomic_ref(statuses_[row]); }

    void finish_row(u64 row, std::optional<i64> value) {
        if (is_in_order()) {
            pass_on(value);
            return;
        }
        values_[row] = value.value_or(0);
        status(row).store(value ? Status::Solved : Status::Refused, std::memory_order_release);
    }

    void pass_on(std::optional<i64> value) {
        summary_.refused += value ? 0 : 1;
        sink_(flushed_++, value ? std::optional(job_.verdict_of(*value)) : std::nullopt);
    }

    void fill(int threads) {
        abandon_ = false;
        std::vector<std::optional<Worker>> workers(threads);
        std::exception_ptr limit;
        parallel_for(grouping_.groups() * grouping_.hands(), threads, [&](u64 item, int index) {
            const u64 group = item / grouping_.hands();
            if (abandon_ || grouping_.row(group, 0) >= end_) return;
            try {
                if (!workers[index]) workers[index].emplace(*this);
                fill_group(*workers[index], group, item % grouping_.hands(),
                           threads == 1 ? job_.budget().threads() : 1);
            } catch (...) {
                if (!abandon_.exchange(true)) limit = std::current_exception();
            }
            flush();
        });
        for (const std::optional<Worker>& worker : workers) {
            if (worker) summary_.methods.insert(worker->methods.begin(), worker->methods.end());
        }
        if (limit) std::rethrow_exception(limit);
    }

    const Setting* settle(Worker& worker, u64 row) const {
        worker.meter.spend();
        inputs_.each_value(row, [&](size_t range, i64 value) {
            worker.start.setup().set(inputs_.ranges[range].input, Value(value));
        });
        return worker.start.settle();
    }

    // In a game of one number, the starts with the least and the greatest. In one of two, the start
    // in hand, and that with the greatest of each. Else the start in hand.
    std::vector<Position> spanning_starts(Worker& worker, u64 group, u64 member) const {
        const Position& start = worker.start.setup().start();
        const bool has_one = job_.has_ints(1);
        const bool has_two = job_.has_ints(2);
        if (!(has_one || has_two) || member + 1 == grouping_.group_size()) return {start};
        std::vector<Position> starts(has_one ? 2 : 3, start);
        // Along one range of that number itself, the last row that is not refused is the other end.
        const InputRange& range = inputs_.ranges.front();
        const bool is_monotone = has_one && inputs_.ranges.size() == 1 &&
                                 range.listed.size() == 0 && range.input != nullptr &&
                                 range.input->target->op == Op::State;
        for (u64 count = 1; member + count < grouping_.group_size(); ++count) {
            const u64 other = is_monotone ? grouping_.group_size() - count : member + count;
            try {
                if (settle(worker, grouping_.row(group, other)) != nullptr) continue;
            } catch (const PlayError&) {
                if (is_monotone) continue;
                break;  // The table will end at this row.
            }
            const i64 number = start.state[0].number();
            if (has_one && number < starts[0].state[0].number()) starts[0] = start;
            if (number > starts[1].state[0].number()) starts[1] = start;
            if (has_two && start.state[1].number() > starts[2].state[1].number()) starts[2] = start;
            if (is_monotone) break;
        }
        settle(worker, grouping_.row(group, member));
        return starts;
    }

    void fill_group(Worker& worker, u64 group, u64 hand, int threads) {
        std::unique_ptr<Solver> solver;
        u64 checks = 0;
        const Setup& setup = worker.start.setup();
        for (u64 member = hand; member < grouping_.group_size(); member += grouping_.hands()) {
            const u64 row = grouping_.row(group, member);
            if (row >= end_) return;
            // Slow rows are passed on at once, and quick ones in batches.
            if (std::exchange(checks, worker.meter.checks()) != worker.meter.checks()) flush();
            if (!is_in_order() && status(row) != Status::Open) continue;
            try {
                if (settle(worker, row) != nullptr) {
                    finish_row(row, std::nullopt);
                    continue;
                }
                if (!solver) {
                    Demand demand{spanning_starts(worker, group, member),
                                  grouping_.group_size() > 1, threads, grouping_.groups() > 1,
                                  shared_inputs_};
                    solver = planner_.solver_for(job_, setup.constants(), std::move(demand),
                                                 worker.meter);
                }
                const i64 value = solver->value({&setup.start(), 1}).value();
                worker.methods.insert(solver->method());
                finish_row(row, value);
            } catch (InputError& error) {
                if (dynamic_cast<PlayError*>(&error) != nullptr)
                    error.add_note("in the row " + inputs_.show_row(row));
                fail_at(row);
                return;
            }
        }
    }

    // The table ends at its first error, whichever thread meets one first.
    void fail_at(u64 row) {
        const std::lock_guard lock(flushing_);
        if (row >= end_) return;
        end_ = row;
        failure_ = std::current_exception();
    }

    void flush() {
        const std::lock_guard lock(flushing_);
        while (!is_in_order() && flushed_ < end_ && status(flushed_) != Status::Open) {
            pass_on(status(flushed_) == Status::Refused ? std::nullopt
                                                        : std::optional(values_[flushed_]));
        }
        if (flushed_ == end_) abandon_ = true;
    }

    Job& job_;
    const Inputs& inputs_;
    const RowSink& sink_;
    const std::shared_ptr<const Inputs> shared_inputs_ = std::make_shared<const Inputs>(inputs_);
    Planner planner_;
    Grouping grouping_;
    Buffer<i64> values_;
    Buffer<Status> statuses_;
    std::atomic<u64> end_;
    std::atomic<bool> abandon_ = false;
    std::mutex flushing_;
    u64 flushed_ = 0;
    std::exception_ptr failure_;
    TableSummary summary_;
};

}  // namespace

u64 count_rows(const Inputs& inputs) {
    u64 rows = 1;
    for (const InputRange& range : inputs.ranges) {
        if (range.size() > kMaxTableRows / rows) {
            throw LimitError(fmt::format("the table has more rows than the limit of {}",
                                         show_count(kMaxTableRows)),
                             "give shorter ranges");
        }
        rows *= range.size();
    }
    return rows;
}

TableSummary tabulate(Job& job, const Inputs& inputs, const RowSink& sink) {
    return Tabulator(job, inputs, sink).run();
}

}  // namespace whowins::solve
