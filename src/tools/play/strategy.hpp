// Why a position has its value: one best move wherever the hero is to move, and every reply of the
// other player. The hero is the winner, or in a draw the player to move. A position that is met
// twice is one node.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solve/answers/analyst.hpp"

namespace whowins::play {

struct Strategy {
    struct Edge {
        std::string name;
        size_t game = 0;
        i64 points = 0;
        Result result = Result::Continue;  // For the mover.
        std::optional<size_t> to;          // Nothing if the move ends the game.
        bool is_first = false;             // The node was first reached by this edge.
    };

    struct Node {
        std::string position;
        int player = 0;  // To move: 0 for the first player, and 1 for the second.
        Verdict verdict;
        Result result = Result::Continue;  // For that player, if the game is over.
        bool is_stuck = false;
        std::vector<Edge> edges;
        bool is_whole = false;  // No edge was left out at a limit.
    };

    int hero = 0;
    bool is_sum = false;
    std::vector<Node> nodes;  // The start, and then by their distance from it.

    bool is_whole() const;
    // With the game that it is made in, in a sum.
    std::string name_of(const Edge& edge) const;
};

struct StrategyLimits {
    size_t rounds = 0;  // How often the other player chooses along one line.
    size_t width = 0;   // The replies of one position.
    size_t moves = 0;   // In all.
    // A round after the first is left out whole if it would take the moves past this.
    std::optional<size_t> readable_moves;
};

// It begins with the answer's move, unless only another one brings the win nearer.
Strategy find_strategy(Analyst& analyst, const Answer& answer, const StrategyLimits& limits);

// For people: a line for each reply and its answer.
std::string strategy_text(const Strategy& strategy);
// For Graphviz.
std::string strategy_dot(const Strategy& strategy);

}  // namespace whowins::play
