#pragma once

#include <deque>
#include <memory>

#include "solve/analyst.hpp"
#include "solve/start.hpp"
#include "solve/sum.hpp"

namespace whowins::play {

// A game, or a sum of games, set up for many questions: an Analyst, and all that it refers to.
class OpenGame {
public:
    // These throw InputError, LimitError or Cancelled. The first keeps the references.
    OpenGame(Job& job, const Inputs& inputs);
    // Needs: a Sum has accepted the games.
    OpenGame(const std::vector<Summand>& games, Options options, Budget& budget);
    OpenGame(const OpenGame&) = delete;
    OpenGame& operator=(const OpenGame&) = delete;

    Analyst& analyst() { return *analyst_; }

private:
    void add(Job& job, const Inputs& inputs);

    Meter meter_;
    Options options_;
    std::deque<Job> jobs_;
    std::deque<Start> starts_;
    std::vector<GameInPlay> games_;
    std::vector<std::string> facts_;
    std::unique_ptr<Valuer> valuer_;
    std::optional<Analyst> analyst_;
};

}  // namespace whowins::play
