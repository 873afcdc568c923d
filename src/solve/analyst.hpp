// From values to an Answer: a best move, the value of every move, a game of best play.
#pragma once

#include <span>

#include "solve/solve.hpp"
#include "solve/valuer.hpp"

namespace whowins {

// A game with its inputs set.
struct GameInPlay {
    Job* job;
    const Constants* constants;
    const Position* start;
};

Layout start_of(std::span<const GameInPlay> games);

// Several games are played as their sum.
Answer analyse(std::span<const GameInPlay> games, Valuer& valuer, Wishes wishes, Meter& meter);

}  // namespace whowins
