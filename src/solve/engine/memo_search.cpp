// Depth-first search with a memo, on a stack of its own, so that depth costs only memory.
//
// Expanding a position folds in the moves whose values are known, and sets a batch of the others
// aside. If more were left, or for a Grundy value, the position is expanded again once the batch is
// solved, with a larger batch. So a deep path of wide positions holds few moves at a time.
#include <algorithm>

#include "solve/engine/engine.hpp"
#include "solve/engine/move_stack.hpp"
#include "solve/engine/position_table.hpp"
#include "whowins/errors.hpp"

namespace whowins::solve {
namespace {

// No value is this low.
constexpr i64 kOnPath = kMinInt;
constexpr i64 kNoMove = kMinInt;
constexpr u64 kFirstBatch = 32;

class MemoSearch final : public Engine {
public:
    MemoSearch(ByteGame& game, Convention convention, Meter& meter)
        : game_(game), convention_(convention), meter_(meter), table_(meter) {}

    i64 value(Key position) override {
        const auto [record, is_new] = table_.insert(position, kOnPath);
        if (!is_new) return table_.value(record);
        try {
            enter(record);
            while (!path_.empty()) advance();
        } catch (LimitError& error) {
            if (!path_.empty())
                note_depth(error, game_, table_.key(path_.back().record), path_.size() - 1);
            throw;
        }
        return table_.value(record);
    }

    std::optional<i64> known(Key position) override {
        const PositionTable::Record record = table_.find(position);
        if (record == 0) return {};
        return table_.value(record);
    }

private:
    struct Frame {
        PositionTable::Record record;
        i64 best;
        u64 first;       // Its moves are waiting_[first..].
        u64 next : 56;   // The next one to look at.
        u64 rounds : 7;  // How often it has been expanded.
        u64 again : 1;   // Whether it has to be expanded once more.
    };

    bool is_won(const Frame& frame) const {
        return convention_.goal == Goal::Outcome && frame.best == 1;
    }

    void enter(PositionTable::Record record) {
        meter_.count_positions();
        path_.push_back({record, kNoMove, waiting_.size(), 0, 0, 0});
        expand();
    }

    void advance() {
        meter_.spend();
        Frame& frame = path_.back();
        if (!is_won(frame) && frame.next < waiting_.size()) {
            const MoveStack::Entry move = waiting_.at(frame.next);
            const auto [record, is_new] = table_.insert(move.next, kOnPath);
            if (is_new) {
                enter(record);
            } else {
                take(frame, move, settled(record));
            }
            return;
        }
        waiting_.cut_to(frame.first);
        if (!is_won(frame) && frame.again != 0) {
            expand();
            return;
        }
        const i64 value =
            frame.best == kNoMove ? convention_.value_of(convention_.stuck) : frame.best;
        table_.set_value(frame.record, value);
        path_.pop_back();
        if (!path_.empty()) take(path_.back(), waiting_.at(path_.back().next), value);
    }

    void take(Frame& frame, const MoveStack::Entry& move, i64 next) const {
        frame.next = move.end;
        if (convention_.goal != Goal::Grundy)
            frame.best = std::max(frame.best, value_of_move(move.score, move.again, next));
    }

    i64 settled(PositionTable::Record record) {
        const i64 value = table_.value(record);
        if (value != kOnPath) return value;
        CycleFound cycle;
        for (const Frame& frame : path_) {
            if (frame.record == record || !cycle.keys.empty())
                cycle.keys.emplace_back(table_.key(frame.record));
        }
        throw cycle;
    }

    void expand() {
        Frame& frame = path_.back();
        u64 room = kFirstBatch << std::min<u64>(2 * frame.rounds++, 40);
        frame.next = frame.first;
        frame.again = 0;
        options_.clear();
        const Result ending = game_.expand(table_.key(frame.record), [&](const KeyStep& step) {
            i64 next = 0;
            bool known = true;
            for (const rt::Bytes part : parts_of(step)) {
                const PositionTable::Record record = table_.find(key_of(part));
                if (record != 0 && table_.value(record) != kOnPath) {
                    next ^= table_.value(record);
                    continue;
                }
                known = false;
                if (room == 0 || convention_.goal == Goal::Grundy) frame.again = 1;
                if (room-- == 0) return false;
                meter_.spend(static_cast<i64>(part.size / 8));
                waiting_.push(key_of(part), step.score, step.again);
            }
            if (!known) return true;
            if (convention_.goal == Goal::Grundy) {
                options_.push_back(next);
            } else {
                frame.best = std::max(frame.best, step.result == Result::Continue
                                                      ? value_of_move(step.score, step.again, next)
                                                      : convention_.value_of(step.result));
            }
            return !is_won(frame);
        });
        if (ending != Result::Continue) {
            frame.best = convention_.value_of(ending);
        } else if (convention_.goal == Goal::Grundy && frame.again == 0) {
            frame.best = least_excluded(options_);
        }
    }

    ByteGame& game_;
    Convention convention_;
    Meter& meter_;
    PositionTable table_;
    Buffer<Frame> path_;
    MoveStack waiting_;
    std::vector<i64> options_;
};

}  // namespace

std::unique_ptr<Engine> make_memo_search(ByteGame& game, Convention convention, Meter& meter) {
    return std::make_unique<MemoSearch>(game, convention, meter);
}

}  // namespace whowins::solve
