// The judge of the random games: the rules as written, the plain interpreter, a std::map of every
// reachable position, and values found by repeating until nothing changes. It shares no engine.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "eval/interpreter.hpp"
#include "solve/verdict.hpp"

namespace whowins::testing {

class Judge {
public:
    Judge(const Program& program, const Constants& constants, const Position& start, bool grundy);

    bool is_too_large() const { return too_large_; }
    // About how many lines of play there are, which is what backtracking costs.
    double tree_size() const;
    // Whether play can meet this error. Any error about a cycle counts if there is one.
    bool can_raise(const Error& error) const;
    // Nothing if it depends on an error.
    std::optional<Verdict> verdict() const;
    // For each move from the start, in order, up to the first that raises an error.
    std::vector<std::pair<std::string, std::optional<Verdict>>> moves() const;

private:
    using Parts = std::vector<Position>;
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
        std::optional<i64> number;  // Its score or Grundy value.
    };

    void explore(const Position& start, bool whole_sums);
    size_t node_for(Parts parts);
    void expand(size_t index, const Parts& parts, bool whole_sums);
    void find_outcomes();
    void find_numbers();
    std::optional<i64> number_of(const Edge& edge) const;
    std::optional<Verdict> verdict_of(std::optional<i64> number, bool of_move) const;
    static std::optional<Verdict> outcome_of(const bool* surely, const bool* possibly);
    bool holds(const Edge& edge, bool sure, int lost) const;

    const Program& program_;
    bool grundy_;
    bool by_numbers_;
    Budget budget_;
    Meter meter_{budget_};
    Interpreter interpreter_;
    std::map<Parts, size_t> indices_;
    std::vector<Node> nodes_;
    std::set<std::string> errors_;
    // In a part of a partizan game, either player may be the next to move.
    bool either_player_ = false;
    bool has_cycle_ = false;
    bool too_large_ = false;
};

}  // namespace whowins::testing
