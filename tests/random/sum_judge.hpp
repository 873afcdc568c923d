// The judge of random sums: the plain interpreter, and a std::map of every reachable state of the
// whole sum. It knows nothing of Grundy values of parts or of canonical forms.
#pragma once

#include <deque>
#include <map>

#include "rules/eval/interpreter.hpp"
#include "solve/answers/open_game.hpp"
#include "support/layers.hpp"

namespace whowins::testing {

class SumJudge {
public:
    // Needs: the games have no params, and one state variable, an int that starts at `heaps`.
    SumJudge(const std::vector<Program>& programs, const std::vector<int>& heaps, int turn,
             bool misere, bool grundy);

    bool is_too_large() const { return nodes_.size() > kMaxPositions; }
    bool has_cycle() const { return !nodes_[0].number; }
    // How many lines of play there are. Needs: no cycle.
    double tree_size() const { return nodes_[0].lines; }
    // What is wrong with the answer; empty if nothing.
    std::string complaint(const Answer& answer, Wishes wishes) const;

private:
    static constexpr size_t kMaxPositions = 2500;

    // The turn, and each heap with the index of its game.
    using State = std::pair<int, std::vector<std::pair<size_t, i64>>>;
    struct Edge {
        size_t game;
        std::string name;
        std::string part;
        bool again;
        i64 score;
        size_t next;
    };
    struct Node {
        State state;
        std::vector<Edge> edges;
        int outcome = 0;
        std::optional<i64> number;  // Its score or Grundy value.
        double lines = 1;
    };

    size_t node_for(State state);
    void expand(size_t index);
    bool settle(Node& node) const;
    Verdict verdict_of(const Node& node) const;
    Verdict verdict_of(const Edge& edge) const;
    bool is_best(const Node& node, const Edge& edge) const;
    std::string complaint_about_line(const Answer& answer) const;

    bool scoring_;
    bool misere_;
    bool grundy_;
    Budget budget_;
    Meter meter_{budget_};
    Constants none_;
    std::deque<Interpreter> interpreters_;
    std::map<State, size_t> indices_;
    std::deque<Node> nodes_;
};

}  // namespace whowins::testing
