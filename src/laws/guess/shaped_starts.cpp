#include "laws/guess/shaped_starts.hpp"

#include <algorithm>

namespace whowins::laws {
namespace {

using samples::Pick;
using samples::Shape;

// As exponents on a range of about 10^9: up to 4, 7, 12, 30, 500 and all of it.
constexpr std::array kNumberReaches = {0.0, 0.0, 0.094, 0.12, 0.165, 0.3, 1.0};
constexpr double kLengthGain = 0.004;
constexpr double kLengthLoss = 0.06;
constexpr double kLengthBeyond = 0.15;
// A regime that fails even at the shortest lengths sinks below 0, and is then seldom tried.
constexpr double kLeastLengths = -0.2;
constexpr size_t kMostInShell = 20'000;
constexpr u64 kMostWeight = 40;

// The Spread has one reach for what is given, which here is the lengths, and one for the rest.
void give_only_lengths(Shape& shape) {
    shape.is_given = shape.kind == Shape::Kind::Collection;
    for (Shape& part : shape.inner) give_only_lengths(part);
}

}  // namespace

// NOLINTNEXTLINE(bugprone-random-generator-seed): every run is to try the same starts.
ShapedStarts::ShapedStarts(const Family& family, Meter& meter)
    : meter_(meter),
      space_(samples::make_domain(family.rules(), inputs_for(family.rules(), family.held()),
                                  {{}, {}, {}, true}, meter)) {
    give_only_lengths(space_.shape);
    for (const double reach : kNumberReaches) regimes_.push_back({reach});
}

std::optional<Point> ShapedStarts::next() {
    while (shell_.empty() && weight_ < kMostWeight) {
        const bool is_whole =
            samples::each_lighter_than(++weight_, space_.shape, meter_, [&](const Pick& pick) {
                if (space_.shape.weight_of(pick) + 1 == weight_) shell_.push_back(pick);
                return shell_.size() < kMostInShell;
            });
        if (!is_whole) weight_ = kMostWeight;
        std::ranges::reverse(shell_);
    }
    if (shell_.empty()) return {};
    latest_ = std::move(shell_.back());
    shell_.pop_back();
    regime_ = nullptr;
    return space_.values_of(latest_);
}

void ShapedStarts::narrow_letters(const Shape& shape, Pick& pick, std::span<const u64> kept) {
    if (shape.kind == Shape::Kind::Number && shape.type == kStr)
        pick.rank = kept[below(kept.size())] % shape.numbers.size();
    for (size_t i = 0; i < pick.items.size(); ++i)
        narrow_letters(shape.of_item(i), pick.items[i], kept);
}

Pick ShapedStarts::fresh(samples::Spread reach) {
    Pick pick = picks_.next(space_.shape, reach);
    is_altered_ = below(3) == 0;
    for (size_t i = 0; i < pick.items.size() && is_altered_; ++i) {
        const Shape& input = space_.shape.inner[i];
        if (input.kind == Shape::Kind::Number && below(3) > 0)
            pick.items[i] = numbers_.next(input, {0, kNumberReaches.at(below(5))});
    }
    if (below(2) == 0) {
        std::vector<u64> kept(2 + below(3));
        std::ranges::generate(kept, std::ref(engine_));
        narrow_letters(space_.shape, pick, kept);
    }
    return pick;
}

void ShapedStarts::mutate(const Shape& shape, Pick& pick) {
    if (shape.kind == Shape::Kind::Number) {
        const u64 moved = below(2) == 0 ? pick.rank + 1 + below(2) : pick.rank - 1 - below(2);
        if (moved < shape.numbers.size()) pick.rank = moved;
        return;
    }
    std::vector<Pick>& items = pick.items;
    if (items.empty()) return;
    const size_t one = below(items.size());
    const size_t other = below(items.size());
    const auto at = [&](size_t index) { return items.begin() + static_cast<i64>(index); };
    switch (shape.kind == Shape::Kind::Record ? 0 : below(8)) {
        case 3: items[one] = Pick(items[other]); break;
        case 4: std::swap(items[one], items[other]); break;
        case 5: items.erase(at(one)); break;
        case 6: items.insert(at(one), Pick(items[other])); break;
        case 7:
            items.insert(at(one), 2,
                         numbers_.next(shape.inner[0], {0, kNumberReaches.at(below(4))}));
            break;
        default: mutate(shape.of_item(one), items[one]);
    }
}

Point ShapedStarts::random() {
    for (;; meter_.spend()) {
        if (by_class_.empty() || below(5) < 3) {
            do {
                regime_ = &regimes_[below(regimes_.size())];
            } while (regime_->lengths < 0 && below(regime_->lengths <= kLeastLengths ? 60 : 4) > 0);
            latest_ = fresh({std::max(regime_->lengths, 0.0), regime_->numbers});
        } else {
            // The later ones of a class are the larger.
            const std::vector<Pick>& picks =
                std::next(by_class_.begin(), static_cast<i64>(below(by_class_.size())))->second;
            latest_ = picks[std::max(below(picks.size()), below(picks.size()))];
            for (u64 changes = 1 + below(2); changes > 0; --changes) mutate(space_.shape, latest_);
            regime_ = nullptr;
        }
        if (space_.shape.tidy(latest_)) return space_.values_of(latest_);
    }
}

Point ShapedStarts::longer() {
    for (;; meter_.spend()) {
        const Regime& regime = regimes_[below(regimes_.size() - 1)];
        Pick pick = fresh({std::max(regime.lengths, 0.0) + kLengthBeyond, regime.numbers});
        for (u64 changes = below(3); changes > 0; --changes) mutate(space_.shape, pick);
        if (space_.shape.tidy(pick)) return space_.values_of(pick);
    }
}

void ShapedStarts::hear(Fate fate, i64 value) {
    if (fate == Fate::Valued) by_class_[value].push_back(latest_);
    if (regime_ == nullptr) return;
    if (!is_altered_ || fate != Fate::Refused) picks_.hear(fate != Fate::Refused);
    regime_->has_failed = regime_->has_failed || fate == Fate::TooLarge;
    const double gain = regime_->has_failed ? kLengthGain : 4 * kLengthGain;
    const double change = fate == Fate::TooLarge  ? -kLengthLoss
                          : fate == Fate::Refused ? gain / 16
                                                  : gain;
    regime_->lengths = std::clamp(regime_->lengths + change, kLeastLengths, 1.0);
}

}  // namespace whowins::laws
