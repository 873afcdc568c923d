#include "solve/misere/losing_sums.hpp"

#include <algorithm>

namespace whowins::solve::misere {

u32 LosingSums::add_size(std::vector<Leaves> moves) {
    const SumSet no_sums = sizes_.back().no_sums;
    sizes_.push_back({std::move(moves), sets_.make({no_sums}, 0), {}});
    // The player who has no move wins.
    empty_sum_ = sets_.make({empty_sum_, no_sums}, 1);
    losses_ = losses_given(empty_sum_);
    return sets_.level(losses_);
}

SumSet LosingSums::moves_of_next_size_into(SumSet set) {
    if (const auto known = next_size_into_.find(set); known != next_size_into_.end())
        return known->second;
    std::vector<SumSet> before;
    for (const Leaves& leaves : sizes_[sets_.level(set) + 1].moves) {
        SumSet& sums = before.emplace_back(set);
        for (const u32 size : leaves) sums = size == 0 ? sums : sets_.with_heap(sums, size);
    }
    std::sort(before.begin(), before.end());
    before.erase(std::unique(before.begin(), before.end()), before.end());
    SumSet all = before[0];
    for (const SumSet sums : before) all = sets_.unite(all, sums);
    return next_size_into_[set] = all;
}

// The losses are the one set that has no move into itself, and that all else wins against. So an
// earlier solution is tried first, and most often serves again.
SumSet LosingSums::losses_given(SumSet won) {
    if (sets_.level(won) == 0) return won == kNoSum ? kEmptySum : kNoSum;
    if (const auto known = losses_given_.find(won); known != losses_given_.end())
        return known->second;
    std::vector<SumSet>& solutions = sizes_[sets_.level(won)].solutions;
    const auto fits = std::ranges::find_if(solutions, [&](SumSet losses) {
        return sets_.are_disjoint(losses, won) &&
               sets_.cover_all(sets_.unite(losses, moves_into_.at(losses)), won);
    });
    return losses_given_[won] =
               fits != solutions.end() ? *fits : solutions.emplace_back(solve_by_counts(won));
}

SumSet LosingSums::solve_by_counts(SumSet won) {
    std::vector<SumSet> losses;
    std::vector<SumSet> moves_into;
    std::vector<std::pair<u32, SumSet>> asked;
    SumSet by_last_size = sizes_[sets_.level(won) - 1].no_sums;
    for (u32 count = 0; count < SumSets::kLongestSequence; ++count) {
        const std::pair question(sets_.place(won, count), by_last_size);
        if (const auto again = std::ranges::find(asked, question); again != asked.end()) {
            const auto loop = static_cast<u32>(again - asked.begin());
            const SumSet solution = sets_.make(std::move(losses), loop);
            moves_into_[solution] = sets_.make(std::move(moves_into), loop);
            return solution;
        }
        asked.push_back(question);
        losses.push_back(losses_given(sets_.unite(sets_.at(won, count), by_last_size)));
        moves_into.push_back(sets_.unite(moves_into_.at(losses.back()), by_last_size));
        by_last_size = moves_of_next_size_into(losses.back());
    }
    throw NoRepeat();
}

}  // namespace whowins::solve::misere
