// A table of every reachable position, for scores and Grundy values; outcomes are left to
// retrograde.cpp. The moves are listed once, and then each position is valued after all that it
// leads to. Time and memory are linear in the number of moves.
#include <algorithm>

#include "solve/engine/position_index.hpp"
#include "solve/engine/retrograde.hpp"

namespace whowins::solve {
namespace {

constexpr i64 kOpen = kMinInt;
constexpr size_t kBatch = 256;

class BottomUp final : public Engine {
public:
    BottomUp(ByteGame& game, Convention convention, Meter& meter)
        : game_(game), convention_(convention), meter_(meter), index_(meter) {}

    // The nodes from `first_` on are new; those of earlier questions are settled for good.
    i64 value(Key position) override {
        first_ = index_.size();
        const u32 root = index_.number_of(position);
        if (root < first_) return values_[root];
        while (values_.size() < index_.size()) {
            const size_t first_edge = edges_.size();
            while (values_.size() < index_.size() && index_.asked() < kBatch) list_moves();
            Edge* edge = edges_.data() + first_edge;
            for (const u32 target : index_.answer()) {
                while (edge->node == kNothing) ++edge;
                edge++->node = target;
            }
        }
        first_edge_.push_back(edges_.size());
        settle_from(root);
        edges_ = {};
        scores_ = {};
        first_edge_ = {};
        return values_[root];
    }

    std::optional<i64> known(Key position) override {
        const std::optional<u32> node = index_.find(position);
        return node ? std::optional(values_[*node]) : std::nullopt;
    }

private:
    // A move to `node`, or one part of it.
    struct Edge {
        u32 node : 30;
        u32 again : 1;
        u32 more_parts : 1;
    };
    // The target of a move that splits into nothing.
    static constexpr u32 kNothing = PositionIndex::kMaxSize;

    // A node on the path from the root, and its first edge that may lead to an open one.
    struct Frame {
        u32 node;
        u64 edge;
    };

    // The targets are filled in when the index answers.
    void list_moves() {
        meter_.count_positions();
        first_edge_.push_back(edges_.size());
        index_.read(static_cast<u32>(values_.size()), position_);
        const Result ending = game_.expand(position_, [&](const KeyStep& step) {
            meter_.spend();
            if (step.count == 0) edges_.push_back({kNothing, 0, 0});
            for (i64 i = 0; i < step.count; ++i) {
                index_.ask(key_of(step.parts[i]));
                edges_.push_back({0, step.again ? 1U : 0U, i + 1 < step.count ? 1U : 0U});
            }
            if (convention_.goal == Goal::Score) scores_.push_back(step.score);
            return true;
        });
        values_.push_back(
            edges_.size() > first_edge_.back()
                ? kOpen
                : convention_.value_of(ending == Result::Continue ? convention_.stuck : ending));
    }

    i64 value_after(Edge edge) const { return edge.node == kNothing ? 0 : values_[edge.node]; }

    void settle_from(u32 root) {
        if (values_[root] != kOpen) return;
        std::vector<bool> entered(values_.size() - first_);
        entered[0] = true;
        Buffer<Frame> path;
        path.push_back({root, 0});
        while (!path.empty()) {
            meter_.spend();
            Frame& frame = path.back();
            if (frame.edge == first_edge_[frame.node - first_ + 1]) {
                values_[frame.node] = value_from_successors(frame.node);
                path.pop_back();
            } else if (const Edge edge = edges_[frame.edge++]; value_after(edge) == kOpen) {
                if (entered[edge.node - first_]) throw cycle_from(edge.node, path);
                entered[edge.node - first_] = true;
                path.push_back({edge.node, first_edge_[edge.node - first_]});
            }
        }
    }

    i64 value_from_successors(u32 node) {
        i64 best = kMinInt;
        i64 option = 0;
        options_.clear();
        for (u64 i = first_edge_[node - first_]; i < first_edge_[node - first_ + 1]; ++i) {
            const Edge edge = edges_[i];
            if (convention_.goal == Goal::Score) {
                best =
                    std::max(best, value_of_move(scores_[i], edge.again != 0, value_after(edge)));
                continue;
            }
            option ^= value_after(edge);
            if (edge.more_parts == 0) options_.push_back(std::exchange(option, 0));
        }
        return convention_.goal == Goal::Score ? best : least_excluded(options_);
    }

    CycleFound cycle_from(u32 node, Buffer<Frame>& path) const {
        CycleFound cycle;
        for (const Frame& frame : path) {
            if (frame.node == node || !cycle.keys.empty())
                index_.read(frame.node, cycle.keys.emplace_back());
        }
        return cycle;
    }

    ByteGame& game_;
    Convention convention_;
    Meter& meter_;
    PositionIndex index_;
    Buffer<i64> values_;
    u32 first_ = 0;
    // These are about the new nodes alone.
    Buffer<Edge> edges_;
    Buffer<i64> scores_;
    Buffer<u64> first_edge_;
    std::string position_;
    std::vector<i64> options_;
};

}  // namespace

std::unique_ptr<Engine> make_bottom_up(ByteGame& game, Convention convention, Meter& meter) {
    if (convention.goal == Goal::Outcome) return make_retrograde(game, convention, meter);
    return std::make_unique<BottomUp>(game, convention, meter);
}

}  // namespace whowins::solve
