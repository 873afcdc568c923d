#include "solve/answers/distances.hpp"

#include <numeric>

namespace whowins {

Distances::Distances(std::span<const GameInPlay> games, Meter& meter) {
    const auto [job, constants, start] = games.front();
    if (games.size() == 1 && !job->program().splits) {
        one_game_ =
            std::make_unique<Search>(*job, *constants, Goal::Outcome, Demand{{*start}}, meter);
        one_game_->use_retrograde_analysis();
        return;
    }
    std::vector<size_t> all(games.size());
    std::iota(all.begin(), all.end(), 0);
    sum_ = std::make_unique<SumSearch>(games, all, nullptr,
                                       Terms{Goal::Outcome, job->program().stuck}, meter);
    sum_->use_retrograde_analysis();
}

i64 Distances::of(const Layout& layout) {
    if (sum_) {
        sum_->value(layout, {});
        return sum_->distance(layout, {});
    }
    one_game_->value(layout.games[0], Job::Outlook::Unknown);
    return one_game_->distance(layout.games[0]);
}

}  // namespace whowins
