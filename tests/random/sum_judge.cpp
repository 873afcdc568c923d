#include "random/sum_judge.hpp"

#include <algorithm>
#include <set>

namespace whowins::testing {

SumJudge::SumJudge(const std::vector<Program>& programs, const std::vector<int>& heaps, int turn,
                   bool misere, bool grundy)
    : scoring_(programs[0].scoring), misere_(misere), grundy_(grundy) {
    State start{turn, {}};
    for (size_t game = 0; game < programs.size(); ++game) {
        interpreters_.emplace_back(programs[game], none_, meter_);
        start.second.emplace_back(game, heaps[game]);
    }
    node_for(start);
    for (size_t index = 0; index < nodes_.size() && !is_too_large(); ++index) expand(index);
    for (bool changed = !is_too_large(); std::exchange(changed, false);) {
        for (size_t index = nodes_.size(); index-- > 0;) changed = settle(nodes_[index]) || changed;
    }
}

size_t SumJudge::node_for(State state) {
    std::sort(state.second.begin(), state.second.end());
    const auto [entry, is_new] = indices_.emplace(state, nodes_.size());
    if (is_new) nodes_.emplace_back().state = std::move(state);
    return entry->second;
}

void SumJudge::expand(size_t index) {
    const int turn = nodes_[index].state.first;
    const auto& heaps = nodes_[index].state.second;
    for (size_t i = 0; i < heaps.size(); ++i) {
        const size_t game = heaps[i].first;
        Interpreter& interpreter = interpreters_[game];
        const Position position{{Value(heaps[i].second)},
                                interpreter.program().partizan ? turn : 0};
        if (interpreter.ending(position) != Result::Continue) continue;
        const std::string shown = interpreter.show(position);
        interpreter.each_move(position, [&](const Step& step) {
            State next{step.again ? turn : 1 - turn, heaps};
            next.second.erase(next.second.begin() + static_cast<i64>(i));
            for (const Position& part : step.parts)
                next.second.emplace_back(game, part.state[0].number());
            nodes_[index].edges.push_back(
                {game, interpreter.move_name(), shown, step.again, step.score, node_for(next)});
            return true;
        });
    }
}

// True if it learnt something.
bool SumJudge::settle(Node& node) const {
    const auto before = std::pair(node.outcome, node.number);
    node.outcome = node.edges.empty() && misere_ ? 1 : -1;
    node.lines = 1;
    std::set<std::optional<i64>> numbers;
    for (const Edge& edge : node.edges) {
        const Node& next = nodes_[edge.next];
        const int sign = edge.again ? 1 : -1;
        node.outcome =
            std::max(node.outcome, sign * (&next == &node ? before.first : next.outcome));
        node.lines += next.number ? next.lines : 0;
        numbers.insert(scoring_ && next.number ? edge.score + sign * *next.number : next.number);
    }
    if (!numbers.contains(std::nullopt)) {
        i64 least = 0;
        while (numbers.contains(least)) ++least;
        node.number = scoring_ && !numbers.empty() ? *numbers.rbegin() : least;
    }
    return before != std::pair(node.outcome, node.number);
}

Verdict SumJudge::verdict_of(const Node& node) const {
    if (scoring_) return {*node.number > 0 ? 1 : *node.number < 0 ? -1 : 0, node.number, {}};
    return {node.outcome, {}, grundy_ ? node.number : std::nullopt};
}

Verdict SumJudge::verdict_of(const Edge& edge) const {
    Verdict verdict = verdict_of(nodes_[edge.next]);
    const int sign = edge.again ? 1 : -1;
    verdict.outcome *= sign;
    if (!scoring_) return verdict;
    const i64 score = edge.score + sign * *verdict.score;
    return {score > 0 ? 1 : score < 0 ? -1 : 0, score, {}};
}

bool SumJudge::is_best(const Node& node, const Edge& edge) const {
    return verdict_of(edge).outcome == verdict_of(node).outcome &&
           verdict_of(edge).score == verdict_of(node).score;
}

std::string SumJudge::complaint(const Answer& answer, Wishes wishes) const {
    const Node& start = nodes_[0];
    if (answer.verdict != verdict_of(start)) return "the verdict is wrong";
    const bool has_best = std::ranges::any_of(start.edges, [&](const Edge& edge) {
        return edge.game == answer.game && edge.name == answer.move && is_best(start, edge);
    });
    if (start.edges.empty() ? answer.move.has_value() : !has_best) return "the move is not best";
    if (wishes.moves && answer.moves.size() != start.edges.size()) return "a move is missing";
    for (size_t i = 0; i < answer.moves.size(); ++i) {
        const Edge& edge = start.edges[i];
        const ValuedMove& move = answer.moves[i];
        if (move.game != edge.game || move.name != edge.name || move.verdict != verdict_of(edge))
            return "the value of " + move.name + " is wrong";
    }
    return wishes.line ? complaint_about_line(answer) : "";
}

std::string SumJudge::complaint_about_line(const Answer& answer) const {
    const Node* node = &nodes_[0];
    for (const PlayedMove& move : answer.line) {
        const auto edge = std::ranges::find_if(node->edges, [&](const Edge& offered) {
            return offered.game == move.game &&
                   (move.name == offered.name || move.name == offered.name + " in " + offered.part);
        });
        if (edge == node->edges.end() || !is_best(*node, *edge) || move.points != edge->score ||
            move.player != (node->state.first ^ nodes_[0].state.first))
            return "the line goes wrong at " + move.name;
        node = &nodes_[edge->next];
    }
    const bool ends_well = answer.line_repeats ? answer.verdict.outcome == 0 : node->edges.empty();
    return ends_well ? "" : "the line does not reach the end";
}

}  // namespace whowins::testing
