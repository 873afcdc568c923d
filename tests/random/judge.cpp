#include "random/judge.hpp"

#include <algorithm>

namespace whowins::testing {
namespace {

constexpr size_t kMaxPositions = 5000;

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
    if (program.splits && (program.stuck == Result::Win || program.partizan) && nodes_[0].number) {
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
            }
        }
        too_large_ = too_large_ || nodes_.size() > kMaxPositions;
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
            Edge edge{index == 0 ? interpreter_.move_name() : "",
                      step.result,
                      step.again,
                      step.score,
                      {}};
            if (whole_sums) {
                Parts next = parts;
                next.erase(next.begin() + static_cast<i64>(i));
                next.insert(next.end(), step.parts.begin(), step.parts.end());
                for (Position& part : next) part.turn = program_.partizan ? 1 - parts[i].turn : 0;
                edge.next = {node_for(next)};
            } else {
                for (const Position& part : step.parts) edge.next.push_back(node_for({part}));
            }
            nodes_[index].edges.push_back(edge);
            return true;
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

std::optional<i64> Judge::number_of(const Edge& edge) const {
    i64 sum = 0;
    for (const size_t next : edge.next) {
        const std::optional<i64>& number = nodes_[next].number;
        if (!number) return {};
        sum ^= *number;
    }
    return program_.scoring ? edge.score + (edge.again ? sum : -sum) : sum;
}

void Judge::find_numbers() {
    // First with the errors ignored, where only a cycle can leave the start open.
    for (const bool errors_count : {false, true}) {
        for (Node& node : nodes_) node.number.reset();
        for (bool changed = true; std::exchange(changed, false);) {
            for (size_t index = nodes_.size(); index-- > 0;) {
                Node& node = nodes_[index];
                if (node.number || (node.fails && errors_count)) continue;
                std::set<std::optional<i64>> options;
                for (const Edge& edge : node.edges) options.insert(number_of(edge));
                if (options.contains(std::nullopt)) continue;
                i64 least = 0;
                while (options.contains(least)) ++least;
                node.number = program_.scoring && !options.empty() ? *options.rbegin() : least;
                changed = true;
            }
        }
        if (!errors_count) has_cycle_ = !nodes_[0].number;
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

std::optional<Verdict> Judge::verdict_of(std::optional<i64> number, bool of_move) const {
    if (!number) return {};
    if (program_.scoring) return Verdict{*number > 0 ? 1 : *number < 0 ? -1 : 0, number, {}};
    return Verdict{(*number != 0) != of_move ? 1 : -1, {}, grundy_ ? number : std::nullopt};
}

std::optional<Verdict> Judge::verdict() const {
    return by_numbers_ ? verdict_of(nodes_[0].number, false)
                       : outcome_of(nodes_[0].surely, nodes_[0].possibly);
}

std::vector<std::pair<std::string, std::optional<Verdict>>> Judge::moves() const {
    std::vector<std::pair<std::string, std::optional<Verdict>>> moves;
    for (const Edge& edge : nodes_[0].edges) {
        if (by_numbers_) {
            moves.emplace_back(edge.name, verdict_of(number_of(edge), true));
            continue;
        }
        const bool surely[] = {holds(edge, true, 0), holds(edge, true, 1)};
        const bool possibly[] = {holds(edge, false, 0), holds(edge, false, 1)};
        moves.emplace_back(edge.name, outcome_of(surely, possibly));
    }
    return moves;
}

}  // namespace whowins::testing
