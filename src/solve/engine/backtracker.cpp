// Depth-first search with no memo: the brute force. Time grows with the game tree, and memory
// only with the path.
//
// With no memo, the search below a position always goes the same way, so one that never ends goes
// round a cycle. Comparing each position with the one at the last depth that was a power of two
// then finds it (Brent's method).
#include <algorithm>
#include <bit>
#include <map>

#include "solve/engine/engine.hpp"
#include "solve/engine/move_stack.hpp"

namespace whowins::solve {
namespace {

constexpr i64 kNoMoveYet = kMinInt;

class Backtracker final : public Engine {
public:
    Backtracker(ByteGame& game, Convention convention, Meter& meter)
        : game_(game), convention_(convention), meter_(meter) {}

    i64 value(Key position) override {
        if (const auto found = known(position)) return *found;
        moves_.push(position, 0, false);
        try {
            enter(0);
            while (!path_.empty()) advance();
        } catch (LimitError& error) {
            if (!path_.empty())
                note_depth(error, game_, key_at(path_.size() - 1), path_.size() - 1);
            throw;
        }
        moves_.cut_to(0);
        return known(position).value();
    }

    std::optional<i64> known(Key position) override {
        const auto found = shallow_.find(position);
        if (found == shallow_.end()) return {};
        return found->second;
    }

private:
    struct Frame {
        size_t entry;  // The move that led here.
        size_t first;  // Its moves are moves_[first..].
        size_t next;
        size_t first_option;
        i64 best;  // For a Grundy value: the xor of the current move's parts so far.
    };

    Key key_at(size_t depth) const { return moves_.at(path_[depth].entry).next; }
    bool is_won(const Frame& frame) const {
        return convention_.goal == Goal::Outcome && frame.best == 1;
    }

    void refuse_cycle() const {
        const size_t depth = path_.size() - 1;
        if (depth == 0) return;
        const size_t earlier = depth == 1 ? 0 : std::bit_floor(depth - 1);
        if (key_at(earlier) != key_at(depth)) return;
        CycleFound cycle;
        for (size_t at = earlier; at < depth; ++at) cycle.keys.emplace_back(key_at(at));
        throw cycle;
    }

    void enter(size_t entry) {
        meter_.count_positions();
        path_.push_back({entry, moves_.size(), moves_.size(), options_.size(),
                         convention_.goal == Goal::Grundy ? 0 : kNoMoveYet});
        refuse_cycle();
        Frame& frame = path_.back();
        const std::string position(moves_.at(entry).next);
        const Result ending = game_.expand(position, [&](const KeyStep& step) {
            if (step.result != Result::Continue) {
                frame.best = std::max(frame.best, convention_.value_of(step.result));
            } else if (step.count == 0) {
                options_.push_back(0);
            }
            for (i64 i = 0; i < step.count; ++i) {
                meter_.spend(static_cast<i64>(step.parts[i].size / 8));
                moves_.push(key_of(step.parts[i]), step.score, step.again, i + 1 < step.count);
            }
            return !is_won(frame);
        });
        if (ending != Result::Continue) frame.best = convention_.value_of(ending);
    }

    void advance() {
        meter_.spend();
        const Frame frame = path_.back();
        if (!is_won(frame) && frame.next < moves_.size()) {
            enter(frame.next);
            return;
        }
        i64 value = frame.best == kNoMoveYet ? convention_.value_of(convention_.stuck) : frame.best;
        if (convention_.goal == Goal::Grundy) {
            std::vector<i64> own(options_.begin() + frame.first_option, options_.end());
            options_.resize(frame.first_option);
            value = least_excluded(own);
        }
        moves_.cut_to(frame.first);
        path_.pop_back();
        const MoveStack::Entry move = moves_.at(frame.entry);
        if (path_.size() <= 1) shallow_.emplace(move.next, value);
        if (!path_.empty()) take(path_.back(), move, value);
    }

    void take(Frame& frame, const MoveStack::Entry& move, i64 next) {
        frame.next = move.end;
        if (convention_.goal != Goal::Grundy) {
            frame.best = std::max(frame.best, value_of_move(move.score, move.again, next));
            return;
        }
        frame.best ^= next;
        if (!move.more_parts) options_.push_back(std::exchange(frame.best, 0));
    }

    ByteGame& game_;
    Convention convention_;
    Meter& meter_;
    Buffer<Frame> path_;
    MoveStack moves_;
    Buffer<i64> options_;
    // The positions asked about and their successors, kept to name a best move.
    std::map<std::string, i64, std::less<>> shallow_;
};

}  // namespace

std::unique_ptr<Engine> make_backtracker(ByteGame& game, Convention convention, Meter& meter) {
    return std::make_unique<Backtracker>(game, convention, meter);
}

}  // namespace whowins::solve
