// A game, or a sum of games, set up at its start for any number of questions.
#pragma once

#include <deque>

#include "solve/answers/analyst.hpp"
#include "solve/answers/games.hpp"
#include "solve/plan/start.hpp"

namespace whowins::solve {

// It holds an Analyst, and all that that refers to.
class OpenGame {
public:
    // The inputs have no ranges. `is_whole` says that more will be asked than the value of the
    // start and a best move. Throws InputError, LimitError or Cancelled. It keeps the references.
    OpenGame(std::span<const GivenGame> games, bool is_whole);
    explicit OpenGame(Games& games, bool is_whole = true) : OpenGame(games.given(), is_whole) {}
    OpenGame(const OpenGame&) = delete;
    OpenGame& operator=(const OpenGame&) = delete;

    std::span<const GameInPlay> games() const { return games_; }
    Analyst& analyst() { return *analyst_; }

private:
    // For a misère sum of heaps of one game; otherwise null.
    std::unique_ptr<Solver> by_quotient();

    Planner planner_;
    Meter meter_;
    std::deque<Start> starts_;
    std::vector<GameInPlay> games_;
    std::optional<Analyst> analyst_;
};

// Who wins, and how.
Answer answer_for(std::span<const GivenGame> games, Wishes wishes = {});

inline Answer answer_for(Job& job, const Inputs& inputs, Wishes wishes = {}) {
    const GivenGame game{&job, &inputs};
    return answer_for({&game, 1}, wishes);
}

}  // namespace whowins::solve
