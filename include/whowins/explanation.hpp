// Why a position has its value: one best move wherever the hero is to move, and every reply of the
// other player. The hero is the winner, or in a draw the player to move. A position that is met
// twice is one node.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "whowins/answers.hpp"

#pragma GCC visibility push(default)
namespace whowins {

struct Explanation {
    struct Edge {
        std::string name;
        std::size_t game = 0;
        std::int64_t points = 0;
        Outcome result = Outcome::None;  // For the mover.
        std::optional<std::size_t> to;   // Nothing if the move ends the game.
        bool is_first = false;           // The node was first reached by this edge.
    };

    struct Node {
        std::string position;
        int player = 0;  // To move: 0 for the first player, and 1 for the second.
        Verdict verdict;
        Outcome result = Outcome::None;  // For that player, if the game is over.
        bool is_stuck = false;
        std::vector<Edge> edges;
        bool is_whole = false;  // No edge was left out at a limit.
    };

    int hero = 0;
    bool is_sum = false;
    std::vector<Node> nodes;  // The start, and then by their distance from it.

    // For people: a line for each reply and its answer.
    std::string text() const;
    // For Graphviz.
    std::string dot() const;

    bool is_whole() const;
    // With the game that it is made in, in a sum.
    std::string name_of(const Edge& edge) const;
};

struct ExplanationLimits {
    std::size_t rounds = 8;   // How often the other player chooses along one line.
    std::size_t width = 100;  // The replies of one position.
    std::size_t moves = 500;  // In all.
    // A round after the first is left out whole if it would take the moves past this.
    std::optional<std::size_t> readable_moves = {};
};

}  // namespace whowins
#pragma GCC visibility pop
