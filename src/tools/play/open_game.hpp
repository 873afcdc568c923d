#pragma once

#include <deque>
#include <memory>

#include "solve/answers/analyst.hpp"
#include "solve/answers/sum.hpp"
#include "solve/plan/start.hpp"

namespace whowins::play {

// A game, or a sum of games, set up for many questions: an Analyst, and all that it refers to.
class OpenGame {
public:
    // These throw InputError, LimitError or Cancelled. They keep the references.
    OpenGame(Job& job, const Inputs& inputs);
    explicit OpenGame(const Sum& sum);
    OpenGame(const OpenGame&) = delete;
    OpenGame& operator=(const OpenGame&) = delete;

    Analyst& analyst() { return *analyst_; }

private:
    void add(Job& job, const Inputs& inputs);

    Meter meter_;
    std::deque<Start> starts_;
    std::vector<GameInPlay> games_;
    std::vector<std::string> facts_;
    std::unique_ptr<Valuer> valuer_;
    std::optional<Analyst> analyst_;
};

}  // namespace whowins::play
