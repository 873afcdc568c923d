// Retrograde analysis: the moves of all reachable positions are listed once, and then followed in
// reverse from the end of play. A position is won as soon as one move wins, and lost once all lose.
// What is never settled is a draw, by endless play or by the rules.
//
// Positions are settled in order of their distance from the end. So the move that settles one is
// its quickest win, or its slowest loss.
//
// Time is linear in the number of moves. Memory is about 28 bytes for a position and 4 for a move.
#include "solve/engine/retrograde.hpp"

#include <algorithm>
#include <array>

#include "solve/engine/caller_lists.hpp"
#include "solve/engine/position_index.hpp"

namespace whowins::solve {
namespace {

// A node is one of these, plus its distance; or else the number of its moves that are not known
// to lose. A move that draws is never known to, so a node with any number is a draw in the end.
constexpr u32 kWon = u32{1} << 31;
constexpr u32 kLost = u32{1} << 30;
constexpr u32 kNumberBits = kLost - 1;

constexpr size_t kPositionsInBatch = 256;
constexpr size_t kRecentTargets = 512;
constexpr size_t kLookAhead = 8;

bool is_settled(u32 node) { return node >= kLost; }
i64 outcome_of(u32 node) { return node >= kWon ? 1 : node >= kLost ? -1 : 0; }

// Settles the nodes that one question adds, which it numbers from 0. Older ones are settled for
// good.
class Analysis {
public:
    Analysis(ByteGame& game, Convention convention, PositionIndex& index, Buffer<u32>& nodes,
             Meter& meter)
        : game_(game),
          convention_(convention),
          index_(index),
          nodes_(nodes),
          first_(static_cast<u32>(nodes.size())),
          meter_(meter),
          callers_(meter) {}

    void run() {
        while (nodes_.size() < index_.size()) {
            while (nodes_.size() < index_.size() && index_.asked() < kPositionsInBatch)
                list_moves();
            link_moves();
        }
        settle_all();
    }

private:
    // A node whose moves are in the index's batch, up to `end`.
    struct Listed {
        u32 node;
        bool can_draw;
        size_t end;
    };

    // That a move of `node` wins or loses, by a target at that distance.
    struct News {
        u32 distance;
        u32 node : 31;
        u32 wins : 1;
    };

    void list_moves() {
        meter_.count_positions();
        const auto node = static_cast<u32>(nodes_.size() - first_);
        index_.read(first_ + node, position_);
        const size_t begin = index_.asked();
        bool wins = false;
        bool can_draw = false;
        bool can_lose = false;
        const Result ending = game_.expand(position_, [&](const KeyStep& step) {
            meter_.spend();
            if (step.result == Result::Continue) {
                index_.ask(key_of(step.parts[0]));
                again_.push_back(step.again);
                return true;
            }
            can_draw = can_draw || step.result == Result::Draw;
            can_lose = can_lose || step.result == Result::Loss;
            wins = step.result == Result::Win;
            return !wins;
        });
        nodes_.push_back(1);
        if (wins) {
            index_.withdraw(begin);
            again_.resize(begin);
            settle(node, true, 1, next_level_);
        } else if (index_.asked() > begin) {
            if (index_.asked() - begin >= kNumberBits) meter_.budget().out_of_memory();
            listed_.push_back({node, can_draw, index_.asked()});
        } else if (can_lose || can_draw) {
            if (!can_draw) settle(node, false, 1, next_level_);
        } else if (const i64 value = convention_.value_of(
                       ending == Result::Continue ? convention_.stuck : ending);
                   value != 0) {
            settle(node, value > 0, 0, level_);
        }
    }

    void link_moves() {
        const std::span<const u32> targets = index_.answer();
        size_t move = 0;
        for (const auto& [node, can_draw, end] : listed_) {
            u32 open = can_draw ? 1 : 0;
            std::optional<News> old;
            for (; move < end; ++move) {
                const u32 target = targets[move];
                if (target < first_) {
                    open += weigh_old(node, again_[move], nodes_[target], old) ? 0 : 1;
                    continue;
                }
                // A repeated move is dropped if it is noticed, and harmless if not.
                const u64 stamp = u64{node + 1} << 32 | target * 2 | (again_[move] ? 1 : 0);
                if (std::exchange(recent_[target % kRecentTargets], stamp) == stamp) continue;
                callers_.add(node, again_[move], target - first_);
                ++open;
            }
            if (old) old_news_.push_back(*old);
            nodes_[first_ + node] = open + (old ? 1 : 0);
        }
        listed_.clear();
        again_.resize(0);
    }

    // Keeps the best of a node's moves to older nodes that win or lose. False if this one draws.
    static bool weigh_old(u32 node, bool again, u32 target, std::optional<News>& best) {
        if (!is_settled(target)) return false;
        const bool wins = (target >= kWon) == again;
        const u32 distance = target & kNumberBits;
        if (!best || (wins ? best->wins == 0 || distance < best->distance
                           : best->wins == 0 && distance > best->distance)) {
            best = {distance, node, wins ? 1U : 0U};
        }
        return true;
    }

    void settle(u32 node, bool won, u32 distance, Buffer<u32>& level) {
        nodes_[first_ + node] = (won ? kWon : kLost) | distance;
        level.push_back(node * 2 + (won ? 1 : 0));
    }

    void learn(u32 node, bool wins) {
        u32& open = nodes_[first_ + node];
        if (is_settled(open)) return;
        --open;
        if (wins || open == 0) settle(node, wins, distance_ + 1, next_level_);
    }

    void settle_all() {
        std::sort(old_news_.begin(), old_news_.end(),
                  [](News a, News b) { return a.distance > b.distance; });
        for (; !level_.empty() || !next_level_.empty() || !old_news_.empty(); ++distance_) {
            if (level_.empty() && next_level_.empty()) distance_ = old_news_.back().distance;
            for (; !old_news_.empty() && old_news_.back().distance == distance_;
                 old_news_.pop_back()) {
                learn(old_news_.back().node, old_news_.back().wins != 0);
            }
            tell_callers();
            std::swap(level_, next_level_);
            next_level_.resize(0);
        }
    }

    // Callers lie all over memory, so a batch of them is fetched before any is told.
    void tell_callers() {
        std::array<u32, kPositionsInBatch> told;
        size_t count = 0;
        const auto tell = [&] {
            meter_.spend(static_cast<i64>(count));
            for (size_t i = 0; i < count; ++i) learn(told[i] / 2, told[i] % 2 != 0);
            count = 0;
        };
        for (size_t i = 0; i < level_.size(); ++i) {
            if (i + 2 * kLookAhead < level_.size()) {
                callers_.expect(level_[i + 2 * kLookAhead] / 2);
                callers_.expect_soon(level_[i + kLookAhead] / 2);
            }
            // A move wins if it leads to a loss, or to a win where its player moves again.
            const u32 lost = 1 - level_[i] % 2;
            callers_.each_caller(level_[i] / 2, [&](CallerLists::Caller caller) {
                __builtin_prefetch(&nodes_[first_ + caller / 2], 1);
                told[count++] = caller ^ lost;
                if (count == kPositionsInBatch) tell();
            });
        }
        tell();
    }

    ByteGame& game_;
    Convention convention_;
    PositionIndex& index_;
    Buffer<u32>& nodes_;
    u32 first_;
    Meter& meter_;

    std::string position_;
    std::vector<Listed> listed_;
    Buffer<bool> again_;  // For each move of the batch.
    std::array<u64, kRecentTargets> recent_ = {};
    CallerLists callers_;
    Buffer<News> old_news_;

    // The nodes at `distance_` and at one more, each as node * 2 + won.
    u32 distance_ = 0;
    Buffer<u32> level_;
    Buffer<u32> next_level_;
};

class Retrograde final : public Engine {
public:
    Retrograde(ByteGame& game, Convention convention, Meter& meter)
        : game_(game), convention_(convention), meter_(meter), index_(meter) {}

    i64 value(Key position) override {
        const u32 root = index_.number_of(position);
        if (root == nodes_.size()) Analysis(game_, convention_, index_, nodes_, meter_).run();
        return outcome_of(nodes_[root]);
    }

    std::optional<i64> known(Key position) override {
        const std::optional<u32> node = index_.find(position);
        return node ? std::optional(outcome_of(nodes_[*node])) : std::nullopt;
    }

    i64 distance(Key position) override {
        const std::optional<u32> node = index_.find(position);
        return node && is_settled(nodes_[*node]) ? nodes_[*node] & kNumberBits : 0;
    }

private:
    ByteGame& game_;
    Convention convention_;
    Meter& meter_;
    PositionIndex index_;
    Buffer<u32> nodes_;
};

}  // namespace

std::unique_ptr<Engine> make_retrograde(ByteGame& game, Convention convention, Meter& meter) {
    return std::make_unique<Retrograde>(game, convention, meter);
}

}  // namespace whowins::solve
