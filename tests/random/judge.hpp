// The judge of the random games: the rules as written, the plain interpreter, a std::map of every
// reachable position, and values found by repeating until nothing changes. It shares no engine.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "rules/eval/interpreter.hpp"
#include "solve/solver.hpp"
#include "support/layers.hpp"

namespace whowins::testing {

class Judge {
public:
    Judge(const Program& program, const Constants& constants, const Position& start, bool grundy);

    bool is_too_large() const { return too_large_; }
    // About how many lines of play there are, which is what backtracking costs.
    double tree_size() const;
    bool meets_error() const { return !errors_.empty(); }
    bool is_loopy() const;
    // Whether play can meet this error. Any error about a cycle counts if there is one.
    bool can_raise(const Error& error) const;
    // Nothing if it depends on an error.
    std::optional<Verdict> verdict() const;
    // Whether it has what distance() needs: the outcome of every position.
    bool knows_distance() const { return !by_numbers_ && !meets_error(); }
    // The moves to the end, with the winner in a hurry and the loser stalling; nothing for a draw.
    std::optional<i64> distance() const;
    // For each move from the start, in order, up to the first that raises an error.
    std::vector<std::pair<std::string, std::optional<Verdict>>> moves() const;
    // Whether the line is legal, makes only best moves, and goes on to the end or to a position
    // that it has passed. Needs: the game does not split.
    bool is_best_line(const Answer& answer) const;

private:
    using Parts = std::vector<Position>;
    using Range = std::pair<i128, i128>;
    struct Edge {
        std::string name;
        Result result;
        bool again;
        i64 score;
        std::vector<size_t> next;
    };
    struct Node {
        Parts parts;
        Result ending = Result::Continue;
        std::vector<Edge> edges;
        bool fails = false;
        // Whether it is won or lost whatever stands in the place of the errors, and for some such.
        bool surely[2] = {};
        bool possibly[2] = {};
        // The least and the greatest that its score or Grundy value can be, whatever stands in the
        // place of the errors. Nothing if a cycle or, for a Grundy value, an error is in the way.
        std::optional<Range> range;
    };

    void explore(const Position& start, bool whole_sums);
    size_t node_for(Parts parts);
    void expand(size_t index, const Parts& parts, bool whole_sums);
    void find_outcomes();
    void find_numbers();
    std::optional<Range> range_of(const Edge& edge) const;
    std::optional<Range> range_of(const Node& node, bool errors_count) const;
    std::optional<Verdict> verdict_of(std::optional<Range> range, bool of_move) const;
    static std::optional<Verdict> outcome_of(const bool* surely, const bool* possibly);
    std::optional<Verdict> verdict_of(const Node& node) const;
    std::optional<Verdict> verdict_of(const Edge& edge) const;
    bool holds(const Edge& edge, bool sure, int lost) const;

    const Program& program_;
    bool grundy_;
    bool by_numbers_;
    // A list that doubles makes a game too large, with few positions.
    Budget budget_{{.bytes = 200 << 20}};
    Meter meter_{budget_};
    Interpreter interpreter_;
    std::map<Parts, size_t> indices_;
    std::vector<Node> nodes_;
    size_t moves_ = 0;
    std::set<std::string> errors_;
    // In a part of a partizan game, either player may be the next to move.
    bool either_player_ = false;
    bool has_cycle_ = false;
    bool too_large_ = false;
};

}  // namespace whowins::testing
