// The searches over sums of regions.
#pragma once

#include "solve/regions/regions.hpp"
#include "solve/search/search_engine.hpp"

namespace whowins::solve::regions {

// What the engines need besides the regions. They keep the references.
struct RegionGame {
    // It may be called from any thread. All that it gives agree on their keys.
    std::function<std::shared_ptr<const Regions>()> regions;
    const Program& program;

    // Adds the regions of the bytes that an Engine is asked about. Throws board::BoardFault.
    void split(const Regions& own, Key position, Sums& sums, Meter& meter) const;
};

// For the outcomes of a partizan game. It throws RegionsFail if play goes round.
std::unique_ptr<SearchEngine> make_sum_search(RegionGame game, Tuning tuning, Meter& meter);
// For an impartial game whose play surely ends. The goal is an outcome or a Grundy value.
std::unique_ptr<SearchEngine> make_nimber_search(RegionGame game, Goal goal, Tuning tuning,
                                                 Meter& meter);

// Whether a few random games from the start come to more than one region.
bool falls_apart(const Regions& regions, const Position& start, Meter& meter);

}  // namespace whowins::solve::regions
