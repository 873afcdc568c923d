#include "random/judge.hpp"

#include <algorithm>

namespace whowins::testing {
namespace {

constexpr size_t kMaxPositions = 5000;
constexpr size_t kMaxMoves = 40'000;
// A few moves may take very long, where each copies a list that grows.
constexpr u64 kMaxWork = 300'000'000;

}  // namespace

Judge::Judge(const Program& program, const Constants& constants, const Position& start, bool grundy)
    : program_(program),
      grundy_(grundy),
      by_numbers_(grundy || program.scoring || program.splits),
      interpreter_(program, constants, meter_) {
    explore(start, false);
    if (too_large_) return;
    if (by_numbers_) find_numbers();
    // Here the numbers only showed that no part meets an error or a cycle.
    if (program.splits && (program.stuck == Result::Win || program.partizan) && nodes_[0].range) {
        by_numbers_ = false;
        explore(start, true);
    }
    if (!by_numbers_ && !too_large_) find_outcomes();
}

void Judge::explore(const Position& start, bool whole_sums) {
    nodes_.clear();
    indices_.clear();
    either_player_ = program_.splits && program_.partizan && !whole_sums;
    node_for({start});
    const Meter::Ration ration(meter_, kMaxWork);
    for (size_t index = 0; index < nodes_.size() && !too_large_; ++index) {
        for (int turn = 0; turn < (either_player_ ? 2 : 1); ++turn) {
            Parts parts = nodes_[index].parts;
            if (either_player_) parts[0].turn = turn;
            try {
                expand(index, parts, whole_sums);
            } catch (const PlayError& error) {
                nodes_[index].fails = true;
                errors_.insert(error.report());
            } catch (const LimitError&) {
                too_large_ = true;
            } catch (const TrialOver&) {
                too_large_ = true;
            }
        }
        too_large_ = too_large_ || nodes_.size() > kMaxPositions || moves_ > kMaxMoves;
    }
}

size_t Judge::node_for(Parts parts) {
    if (either_player_) parts[0].turn = 0;
    std::sort(parts.begin(), parts.end());
    const auto [entry, is_new] = indices_.emplace(parts, nodes_.size());
    if (is_new) nodes_.emplace_back().parts = std::move(parts);
    return entry->second;
}

void Judge::expand(size_t index, const Parts& parts, bool whole_sums) {
    for (size_t i = 0; i < parts.size(); ++i) {
        nodes_[index].ending = interpreter_.ending(parts[i]);
        if (nodes_[index].ending != Result::Continue) return;
        interpreter_.each_move(parts[i], [&](const Step& step) {
            Edge edge{interpreter_.move_name(), step.result, step.again, step.score, {}};
            if (whole_sums) {
                Parts next = parts;
                next.erase(next.begin() + static_cast<i64>(i));
                next.insert(next.end(), step.parts.begin(), step.parts.end());
                for (Position& part : next) part.turn = program_.partizan ? 1 - parts[i].turn : 0;
                edge.next = {node_for(next)};
            } else {
                for (const Position& part : step.parts) edge.next.push_back(node_for({part}));
            }
            nodes_[index].edges.push_back(std::move(edge));
            return ++moves_ <= kMaxMoves;
        });
    }
}

// Whether the move wins (lost = 0) or loses (lost = 1) for its maker, surely or possibly.
bool Judge::holds(const Edge& edge, bool sure, int lost) const {
    if (edge.result != Result::Continue)
        return edge.result == (lost != 0 ? Result::Loss : Result::Win);
    const Node& next = nodes_[edge.next[0]];
    return (sure ? next.surely : next.possibly)[edge.again ? lost : 1 - lost];
}

void Judge::find_outcomes() {
    for (bool changed = true; std::exchange(changed, false);) {
        for (size_t index = nodes_.size(); index-- > 0;) {
            Node& node = nodes_[index];
            const bool is_stuck =
                node.ending == Result::Continue && node.edges.empty() && !node.fails;
            const Result end = is_stuck ? program_.stuck : node.ending;
            for (const bool sure : {true, false}) {
                bool won = end == Result::Win || (node.fails && !sure);
                bool lost =
                    end == Result::Loss || (end == Result::Continue && !(node.fails && sure));
                for (const Edge& edge : node.edges) {
                    won = won || holds(edge, sure, 0);
                    lost = lost && holds(edge, sure, 1);
                }
                bool* known = sure ? node.surely : node.possibly;
                changed = changed || known[0] != won || known[1] != lost;
                known[0] = won;
                known[1] = lost;
            }
        }
    }
}

std::optional<i64> Judge::distance() const {
    constexpr i64 kUnknown = i64{1} << 40;
    std::vector<i64> distances(nodes_.size(), kUnknown);
    for (bool changed = true; std::exchange(changed, false);) {
        for (size_t index = nodes_.size(); index-- > 0;) {
            const Node& node = nodes_[index];
            if (!node.surely[0] && !node.surely[1]) continue;
            i64 best = node.surely[0] && !node.edges.empty() ? kUnknown : 0;
            for (const Edge& edge : node.edges) {
                const i64 length =
                    1 + (edge.result == Result::Continue ? distances[edge.next[0]] : 0);
                if (node.surely[1]) best = std::max(best, length);
                if (node.surely[0] && holds(edge, true, 0)) best = std::min(best, length);
            }
            changed = changed || best < distances[index];
            distances[index] = std::min(best, distances[index]);
        }
    }
    return distances[0] < kUnknown ? std::optional(distances[0]) : std::nullopt;
}

std::optional<Judge::Range> Judge::range_of(const Edge& edge) const {
    i128 sum = 0;
    for (const size_t next : edge.next) {
        const std::optional<Range>& range = nodes_[next].range;
        if (!range) return {};
        const auto [low, high] = *range;
        if (program_.scoring)
            return edge.again ? Range(edge.score + low, edge.score + high)
                              : Range(edge.score - high, edge.score - low);
        sum ^= low;
    }
    return Range(sum, sum);
}

std::optional<Judge::Range> Judge::range_of(const Node& node, bool errors_count) const {
    const bool fails = node.fails && errors_count;
    if (fails && !program_.scoring) return {};
    constexpr i128 kAnyScore = i128{1} << 100;
    Range best(-kAnyScore, fails ? kAnyScore : -kAnyScore);
    std::set<i128> options;
    for (const Edge& edge : node.edges) {
        const std::optional<Range> range = range_of(edge);
        if (!range) return {};
        best = {std::max(best.first, range->first), std::max(best.second, range->second)};
        options.insert(range->first);
    }
    if (program_.scoring && (fails || !options.empty())) return best;
    i128 least = 0;
    while (options.contains(least)) ++least;
    return Range(least, least);
}

void Judge::find_numbers() {
    // First with the errors ignored, where only a cycle can leave the start open.
    for (const bool errors_count : {false, true}) {
        for (Node& node : nodes_) node.range.reset();
        for (bool changed = true; std::exchange(changed, false);) {
            for (size_t index = nodes_.size(); index-- > 0;) {
                Node& node = nodes_[index];
                if (node.range) continue;
                node.range = range_of(node, errors_count);
                changed = changed || node.range;
            }
        }
        if (!errors_count) has_cycle_ = !nodes_[0].range;
    }
}

double Judge::tree_size() const {
    std::vector<double> sizes(nodes_.size());
    const std::function<double(size_t)> size_of = [&](size_t index) {
        if (sizes[index] > 0) return sizes[index];
        sizes[index] = 1;
        double total = 1;
        for (const Edge& edge : nodes_[index].edges) {
            for (const size_t next : edge.next) total += size_of(next);
        }
        return sizes[index] = total;
    };
    return size_of(0);
}

bool Judge::is_loopy() const {
    std::vector<bool> ends(nodes_.size());
    for (bool changed = true; std::exchange(changed, false);) {
        for (size_t index = nodes_.size(); index-- > 0;) {
            bool all_end = true;
            for (const Edge& edge : nodes_[index].edges) {
                for (const size_t next : edge.next) all_end = all_end && ends[next];
            }
            changed = changed || all_end != ends[index];
            ends[index] = all_end;
        }
    }
    return !ends[0];
}

bool Judge::can_raise(const Error& error) const {
    const std::string report = error.report();
    if (report.find("cycle") != std::string::npos) return has_cycle_;
    return std::any_of(errors_.begin(), errors_.end(),
                       [&](const std::string& known) { return report.starts_with(known); });
}

std::optional<Verdict> Judge::outcome_of(const bool* surely, const bool* possibly) {
    if (!surely[0] && !surely[1] && (possibly[0] || possibly[1])) return {};
    return Verdict{surely[0] ? 1 : surely[1] ? -1 : 0, {}, {}};
}

std::optional<Verdict> Judge::verdict_of(std::optional<Range> range, bool of_move) const {
    if (!range || range->first != range->second) return {};
    const std::optional number(static_cast<i64>(range->first));
    if (program_.scoring) return Verdict{*number > 0 ? 1 : *number < 0 ? -1 : 0, number, {}};
    return Verdict{(*number != 0) != of_move ? 1 : -1, {}, grundy_ ? number : std::nullopt};
}

std::optional<Verdict> Judge::verdict_of(const Node& node) const {
    return by_numbers_ ? verdict_of(node.range, false) : outcome_of(node.surely, node.possibly);
}

std::optional<Verdict> Judge::verdict_of(const Edge& edge) const {
    if (by_numbers_) return verdict_of(range_of(edge), true);
    const bool surely[] = {holds(edge, true, 0), holds(edge, true, 1)};
    const bool possibly[] = {holds(edge, false, 0), holds(edge, false, 1)};
    return outcome_of(surely, possibly);
}

std::optional<Verdict> Judge::verdict() const { return verdict_of(nodes_[0]); }

std::vector<std::pair<std::string, std::optional<Verdict>>> Judge::moves() const {
    std::vector<std::pair<std::string, std::optional<Verdict>>> moves;
    for (const Edge& edge : nodes_[0].edges) moves.emplace_back(edge.name, verdict_of(edge));
    return moves;
}

bool Judge::is_best_line(const Answer& answer) const {
    // Several moves may have one name, so the line may have come to any of these.
    std::set<size_t> places = {0};
    bool has_ended = nodes_[0].edges.empty();
    for (const PlayedMove& move : answer.line) {
        has_ended = false;
        for (const size_t place : std::exchange(places, {})) {
            const std::optional<Verdict> best = verdict_of(nodes_[place]);
            for (const Edge& edge : nodes_[place].edges) {
                if (edge.name != move.name || edge.score != move.points) continue;
                const std::optional<Verdict> made = verdict_of(edge);
                if (!best || !made || made->outcome != best->outcome || made->score != best->score)
                    continue;
                places.insert(edge.next.begin(), edge.next.end());
                has_ended = has_ended || edge.next.empty() || nodes_[edge.next[0]].edges.empty();
            }
        }
    }
    return answer.line_repeats ? !places.empty() && answer.verdict.outcome == 0 : has_ended;
}

}  // namespace whowins::testing
