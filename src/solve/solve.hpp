// One question: who wins, and how.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "input/inputs.hpp"
#include "solve/job.hpp"

namespace whowins {

struct Wishes {
    bool moves = false;            // The value of every move.
    bool line = false;             // A whole game of best play.
    bool boards_as_lists = false;  // Not as rows, which are for people.
};

struct ValuedMove {
    std::string name;
    Verdict verdict;
    size_t game = 0;  // Here and below: in a sum, the index of the game that it is made in.
};

struct PlayedMove {
    int player = 0;  // 0 for the one who is to move at the start.
    std::string name;
    i64 points = 0;
    std::string position;  // After it; empty if it ends the game.
    size_t game = 0;
};

struct Answer {
    std::vector<std::string> games;  // The names of those in a sum; empty for one game.
    std::string start;
    bool partizan = false;
    int turn = 0;
    Verdict verdict;
    MethodUsed method;
    bool is_over = false;  // By an ending, before any move.
    std::optional<std::string> move;
    size_t game = 0;
    std::vector<ValuedMove> moves;
    std::vector<PlayedMove> line;
    bool line_repeats = false;  // It stops at a position that it has passed before.
    // The proved law that answered, in words; empty if none did.
    std::string law;
    // The names of the declared symmetries that it rests on.
    std::vector<std::string> relies_on;
};

// Throws InputError, LimitError or Cancelled. Needs: the inputs have no ranges.
Answer solve(Job& job, const Inputs& inputs, Wishes wishes = {});

}  // namespace whowins
