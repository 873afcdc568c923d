// How long play lasts, with the winner in a hurry and the loser stalling.
#pragma once

#include <memory>

#include "solve/plan/search.hpp"
#include "solve/plan/sum_search.hpp"

namespace whowins {

// Retrograde analysis of every position that play can reach, whatever method found the values.
class Distances {
public:
    // It keeps the references. Needs: the games keep no score.
    Distances(std::span<const GameInPlay> games, Meter& meter);

    // In moves of both players. Needs: the position is no draw.
    i64 of(const Layout& layout);

private:
    std::unique_ptr<Search> one_game_;
    std::unique_ptr<SumSearch> sum_;  // In its place, for several games or parts.
};

}  // namespace whowins
