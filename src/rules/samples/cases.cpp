#include "rules/samples/cases.hpp"
#include "rules/samples/recipes.hpp"

#include <algorithm>
#include <cmath>

namespace whowins::rules::samples {
namespace {

constexpr i64 kMostSteps = 1'000'000;
// The walk recurses once for each place of a value.
constexpr int kMostPlaces = 500;
constexpr double kLeastReach = 4;
// A smaller value may well be a tree or a permutation by luck.
constexpr u64 kTellingSize = 4;

// Fills the places of a value one after another, each with a share of the weight.
class Enumerator {
public:
    explicit Enumerator(Meter& meter) : meter_(meter) {}

    using Next = FunctionRef<bool()>;

    // Calls `next` with each value of exactly this weight in `pick`. False if it was stopped.
    bool fill(const Shape& shape, Pick& pick, u64 weight, Next next) {
        meter_.spend();
        if (++steps_ > kMostSteps) return false;
        if (shape.kind == Shape::Kind::Number) {
            pick.rank = weight;
            return weight >= shape.numbers.size() || next();
        }
        if (shape.kind == Shape::Kind::Record) {
            pick.items.resize(shape.inner.size());
            return fill_items(shape, pick, 0, weight, next);
        }
        for (u64 extra = 0; extra <= std::min(weight, shape.most_length - shape.least_length);
             ++extra) {
            pick.items.resize(shape.least_length + extra);
            if (!fill_items(shape, pick, 0, weight - extra, next)) return false;
        }
        return true;
    }

private:
    static double most_weight_from(const Shape& shape, size_t index, size_t end) {
        if (shape.kind == Shape::Kind::Collection)
            return shape.inner[0].most_weight() * static_cast<double>(end - index);
        double sum = 0;
        for (; index < end; ++index) sum += shape.inner[index].most_weight();
        return sum;
    }

    bool fill_items(const Shape& shape, Pick& pick, size_t index, u64 weight, Next next) {
        const size_t end = pick.items.size();
        if (index == end) return weight > 0 || next();
        if (places_ == kMostPlaces) return false;
        const auto at_most = [&](double most) {
            return static_cast<u64>(std::min(most, static_cast<double>(weight)));
        };
        u64 least = weight - at_most(most_weight_from(shape, index + 1, end));
        u64 most = at_most(shape.of_item(index).most_weight());
        if (shape.is_unordered()) {
            most = std::min(most, weight / (end - index));
            if (index > 0)
                least = std::max(least, pick.items[index - 1].rank + (shape.type == kSet ? 1 : 0));
        }
        bool goes_on = true;
        ++places_;
        for (u64 own = least; own <= most && goes_on; ++own) {
            goes_on = fill(shape.of_item(index), pick.items[index], own,
                           [&] { return fill_items(shape, pick, index + 1, weight - own, next); });
        }
        --places_;
        return goes_on;
    }

    Meter& meter_;
    i64 steps_ = 0;
    int places_ = 0;
};

}  // namespace

bool each_lighter_than(u128 weight, const Shape& shape, Meter& meter, VisitPick visit) {
    Enumerator enumerator(meter);
    Pick pick;
    for (u64 exact = 0; exact < weight && static_cast<double>(exact) <= shape.most_weight();
         ++exact) {
        if (!enumerator.fill(shape, pick, exact, [&] { return visit(pick); })) return false;
    }
    return true;
}

u64 RandomPicks::rank(u64 size, double reach) {
    const double far = std::max(kLeastReach, std::pow(size, reach));
    const u64 limit = reach >= 1 || far >= static_cast<double>(size) ? size : static_cast<u64>(far);
    const u64 way = below(8);
    if (way == 0) return limit - 1 - below(std::min<u64>(limit, 2));
    if (way > 2) return below(limit);
    return below(std::clamp<u64>(static_cast<u64>(std::pow(limit, fraction())) + 1, 1, limit));
}

Pick RandomPicks::pick(const Shape& shape, Spread reach) {
    const double own = shape.is_given ? reach.given : reach.assumed;
    if (shape.kind == Shape::Kind::Number) return {rank(shape.numbers.size(), own), {}};
    u64 length = shape.inner.size();
    if (shape.kind == Shape::Kind::Collection) {
        length = shape.least_length + rank(shape.most_length - shape.least_length + 1, own);
        if (shares_lengths_) {
            shared_length_ = shared_length_.value_or(length);
            length = std::clamp(*shared_length_, shape.least_length, shape.most_length);
        }
        if (const double share = fraction(); below(3) == 0)
            reach = {reach.given * share, reach.assumed * share};
    }
    // Half of the time, rows of one length that is not their count.
    if (shape.type.lists > 0 && shape.kind == Shape::Kind::Collection &&
        shape.inner[0].kind == Shape::Kind::Collection && below(2) == 0)
        shared_length_.reset();
    Pick made;
    for (u64 i = 0; i < length; ++i) made.items.push_back(pick(shape.of_item(i), reach));
    if (shape.kind != Shape::Kind::Collection || shape.inner[0].kind != Shape::Kind::Number)
        return made;
    const Ladder& numbers = shape.inner[0].numbers;
    // A long set seldom comes out without repeats, so those are moved up to free ranks.
    if (shape.type == kSet) {
        std::ranges::sort(made.items, {}, &Pick::rank);
        for (u64 i = 0, free = 0; i < length; free = made.items[i++].rank + 1)
            made.items[i].rank =
                std::clamp(made.items[i].rank, free, numbers.size() - (length - i));
    } else if (below(6) == 0) {
        std::ranges::sort(made.items, {}, [&](const Pick& item) { return numbers.at(item.rank); });
    }
    return made;
}

Pick RandomPicks::next(const Shape& shape, Spread reach) {
    shares_lengths_ = below(2) == 0;
    shared_length_.reset();
    recipe_.reset();
    const auto longest = std::ranges::max_element(shape.inner, {}, &Shape::most_length);
    if (longest == shape.inner.end() || longest->most_length == 0 || below(2) == 0)
        return pick(shape, reach);
    const u64 size =
        1 + rank(longest->most_length + 1, longest->is_given ? reach.given : reach.assumed);
    const u64 recipe = good_recipes_.empty() || below(4) == 0
                           ? engine_()
                           : good_recipes_[below(good_recipes_.size())];
    if (size >= kTellingSize) recipe_ = recipe;
    return follow_recipe(shape, recipe, size, engine_,
                         [&](const Shape& part) { return pick(part, reach); });
}

void RandomPicks::hear(bool is_allowed) {
    if (!recipe_) return;
    const bool is_known = std::ranges::count(good_recipes_, *recipe_) > 0;
    if (is_allowed && !is_known) good_recipes_.push_back(*recipe_);
    if (!is_allowed && is_known && below(4) == 0) std::erase(good_recipes_, *recipe_);
}

std::vector<u64> landmarks_of(const Ladder& numbers) {
    std::vector<u64> ranks;
    for (const i64 offset : {0, -1, 1}) {
        for (const i64 base : {2, 10, 3}) {
            for (i128 power = base; power < kMaxInt; power *= base) {
                const std::optional<u64> rank = numbers.rank_of(static_cast<i64>(power) + offset);
                if (rank && std::ranges::count(ranks, *rank) == 0) ranks.push_back(*rank);
            }
        }
        if (offset == 0) ranks.push_back(numbers.size() - 1);
    }
    return ranks;
}

}  // namespace whowins::rules::samples
