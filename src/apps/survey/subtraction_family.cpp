// The subsets of some amounts: the smaller first, and those of one size in the order of a
// dictionary.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "apps/survey/family.hpp"
#include "rules/catalog/families.hpp"
#include "whowins/errors.hpp"

namespace whowins::apps::survey {
namespace {

// Or, if that is past kMaxGames, some number that is.
i128 count_of_subsets(i64 members, i64 size) {
    i128 count = 1;
    for (i64 i = 0; i < std::min(size, members - size) && count <= kMaxGames; ++i)
        count = count * (members - i) / (i + 1);
    return count;
}

class AmountSubsets {
public:
    AmountSubsets(std::vector<i64> amounts, std::vector<i64> sizes)
        : amounts_(std::move(amounts)), sizes_(std::move(sizes)) {}

    std::string operator()() {
        advance();
        std::vector<i64> subset;
        subset.reserve(chosen_.size());
        for (const size_t index : chosen_) subset.push_back(amounts_[index]);
        return fmt::format("subtract:{}", fmt::join(subset, ","));
    }

private:
    void advance() {
        for (size_t after = 0; after < chosen_.size(); ++after) {
            const auto place = chosen_.end() - 1 - after;
            if (*place + 1 + after < amounts_.size())
                return std::iota(place, chosen_.end(), *place + 1);
        }
        chosen_.resize(sizes_.at(sizes_begun_++));
        std::iota(chosen_.begin(), chosen_.end(), 0);
    }

    std::vector<i64> amounts_;
    std::vector<i64> sizes_;
    size_t sizes_begun_ = 0;
    std::vector<size_t> chosen_;
};

}  // namespace

GameFamily subtraction_family(const std::string& amounts, std::vector<i64> sizes) {
    std::vector<i64> pool = subtraction_amounts(amounts);
    if (pool.size() == 1) pool = subtraction_amounts(fmt::format("1..{}", pool[0]));
    const i64 members = std::ssize(pool);
    if (sizes.empty()) {
        sizes.resize(members);
        std::iota(sizes.begin(), sizes.end(), 1);
    }
    std::erase_if(sizes, [&](i64 size) { return size > members; });
    if (sizes.empty()) {
        throw InputError("no set of these amounts has that size",
                         fmt::format("give a size from 1 to {}", members));
    }
    i128 count = 0;
    for (const i64 size : sizes) count += count_of_subsets(members, size);
    return {{"subtract"}, count, AmountSubsets(std::move(pool), std::move(sizes))};
}

}  // namespace whowins::apps::survey
