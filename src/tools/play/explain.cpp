#include "tools/play/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "tools/play/move_reader.hpp"

namespace whowins::tools::play {
namespace {

class Builder {
public:
    Builder(Analyst& analyst, const ExplanationLimits& limits)
        : analyst_(analyst), limits_(limits) {}

    Explanation build(const std::optional<LegalMove>& opening) {
        const Layout& start = analyst_.start();
        strategy_.is_sum = analyst_.games() > 1;
        strategy_.hero = start.turn ^ (analyst_.verdict(start).outcome < 0 ? 1 : 0);
        add_node(start, start.turn);
        if (opening && start.turn == strategy_.hero) {
            strategy_.nodes[0].is_whole = true;
            follow(add_edge(0, *opening));
        } else {
            follow(0);
        }
        for (size_t round = 0; round < limits_.rounds && !waiting_.empty(); ++round) {
            const std::vector<size_t> nodes = std::exchange(waiting_, {});
            if (round > 0 && !is_readable_with(nodes)) break;
            for (const size_t node : nodes) answer_replies(node, round == 0);
        }
        return std::move(strategy_);
    }

private:
    // Its index, and whether it is new.
    std::pair<size_t, bool> add_node(const Layout& layout, int player) {
        const auto [entry, is_new] =
            index_.try_emplace({with_sorted_parts(layout), player}, layouts_.size());
        if (!is_new) return {entry->second, false};
        layouts_.push_back(layout);
        Explanation::Node& node = strategy_.nodes.emplace_back();
        node.position = analyst_.show(layout);
        node.player = player;
        node.verdict = analyst_.verdict(layout);
        node.result = ending_of(analyst_.result(layout));
        node.is_whole = node.result != Outcome::None;
        node.is_stuck = node.is_whole && analyst_.ending(layout) == Result::Continue;
        return {entry->second, true};
    }

    // The node that it leads to, if that is new.
    std::optional<size_t> add_edge(size_t from, const LegalMove& option) {
        ++moves_;
        Explanation::Edge edge{option.name, option.game, option.score, ending_of(option.result),
                               {},          false};
        if (option.result == Result::Continue) {
            const int player = strategy_.nodes[from].player ^ (option.again ? 0 : 1);
            std::tie(edge.to, edge.is_first) = add_node(analyst_.after(option), player);
        }
        strategy_.nodes[from].edges.push_back(edge);
        return edge.is_first ? edge.to : std::nullopt;
    }

    // Makes the hero's moves, until the other player has a choice.
    void follow(std::optional<size_t> node) {
        while (node && strategy_.nodes[*node].result == Outcome::None) {
            if (strategy_.nodes[*node].player != strategy_.hero) {
                waiting_.push_back(*node);
                return;
            }
            if (moves_ >= limits_.moves) return;
            strategy_.nodes[*node].is_whole = true;
            node = add_edge(*node, analyst_.natural_option(layouts_[*node]).value());
        }
    }

    bool is_readable_with(const std::vector<size_t>& nodes) {
        if (!limits_.readable_moves) return true;
        size_t moves = moves_;
        return std::ranges::all_of(nodes, [&](size_t node) {
            moves += 2 * analyst_.options(layouts_[node], limits_.width).options.size();
            return moves <= *limits_.readable_moves;
        });
    }

    // Past the first round, a position gets all the replies that its width allows, or none.
    void answer_replies(size_t node, bool is_first_round) {
        if (moves_ >= limits_.moves) return;
        const Analyst::Listing replies = analyst_.options(layouts_[node], limits_.width);
        if (!is_first_round && moves_ + 2 * replies.options.size() > limits_.moves) return;
        for (const LegalMove& reply : replies.options) {
            if (moves_ >= limits_.moves) return;
            follow(add_edge(node, reply));
        }
        strategy_.nodes[node].is_whole = !replies.has_more;
    }

    Analyst& analyst_;
    const ExplanationLimits& limits_;
    Explanation strategy_;
    std::deque<Layout> layouts_;
    std::map<std::pair<Layout, int>, size_t> index_;
    std::vector<size_t> waiting_;  // Nodes at which the other player is to move.
    size_t moves_ = 0;
};

// Nodes that nothing leads to are removed for as long as there are any; what stays has a cycle.
bool has_cycle(const Explanation& strategy) {
    std::vector<size_t> ways_in(strategy.nodes.size());
    for (const Explanation::Node& node : strategy.nodes) {
        for (const Explanation::Edge& edge : node.edges) {
            if (edge.to) ++ways_in[*edge.to];
        }
    }
    std::vector<size_t> removed;
    if (ways_in[0] == 0) removed.push_back(0);
    for (size_t at = 0; at < removed.size(); ++at) {
        for (const Explanation::Edge& edge : strategy.nodes[removed[at]].edges) {
            if (edge.to && --ways_in[*edge.to] == 0) removed.push_back(*edge.to);
        }
    }
    return removed.size() < strategy.nodes.size();
}

// Two moves may share a name, so the one that is found has to be a best one.
std::optional<LegalMove> opening_of(const Answer& answer, Analyst& analyst) {
    if (!answer.move || answer.verdict.outcome < 0) return {};
    std::optional<LegalMove> option =
        read_move(analyst, analyst.start(), *answer.move, answer.game);
    if (!option) return {};
    const Verdict verdict = analyst.verdict(*option);
    const bool is_best =
        verdict.outcome == answer.verdict.outcome && verdict.score == answer.verdict.score;
    return is_best ? option : std::nullopt;
}

}  // namespace

Explanation explain(Analyst& analyst, const Answer& answer, const ExplanationLimits& limits) {
    Explanation strategy = Builder(analyst, limits).build(opening_of(answer, analyst));
    if (answer.verdict.outcome == 0 || !has_cycle(strategy)) return strategy;
    analyst.need_progress();
    return Builder(analyst, limits).build({});
}

}  // namespace whowins::tools::play
