#include "rules/samples/shape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/text.hpp"

namespace whowins::rules::samples {
namespace {

constexpr size_t kShownCharacters = 60;

bool is_smaller(i64 a, i64 b) {
    const auto key = [](i128 number) { return number > 0 ? 2 * number - 1 : -2 * number; };
    return key(a) < key(b);
}

}  // namespace

Ladder::Ladder(Progression steps) : steps_(steps) {
    if (steps.step < 0) steps_ = {steps.at(steps.count - 1), -steps.step, steps.count};
    origin_ = std::clamp<i128>(floor_div(-i128{steps_.first}, steps_.step), 0, steps_.count - 1);
    if (origin_ + 1 < steps_.count && is_smaller(steps_.at(origin_ + 1), steps_.at(origin_)))
        ++origin_;
}

Ladder::Ladder(std::vector<i64> listed) : listed_(std::move(listed)) {
    std::ranges::sort(listed_, is_smaller);
    listed_.erase(std::unique(listed_.begin(), listed_.end()), listed_.end());
    steps_.count = std::ssize(listed_);
}

i64 Ladder::at(u64 rank) const {
    if (!listed_.empty()) return listed_[rank];
    const i128 above = steps_.count - 1 - origin_;
    const i128 both = std::min(origin_, above);
    if (rank <= 2 * both)
        return steps_.at(origin_ + (rank % 2 == 1 ? i128{rank} / 2 + 1 : -i128{rank} / 2));
    return steps_.at(above > both ? origin_ + (rank - both) : origin_ - (rank - both));
}

std::optional<u64> Ladder::rank_of(i64 number) const {
    const u64 rank = *std::ranges::partition_point(
        std::views::iota(u64{0}, size()), [&](u64 one) { return is_smaller(at(one), number); });
    return rank < size() && at(rank) == number ? std::optional(rank) : std::nullopt;
}

std::string Ladder::show(Type type) const {
    if (type == kBool && size() == 2) return "false,true";
    if (!listed_.empty()) {
        return rules::show(Value::of_numbers(listed_), type == kStr ? kStr : kIntList,
                           kShownCharacters);
    }
    return fmt::format("{}..{}{}", steps_.first, steps_.at(steps_.count - 1),
                       steps_.step == 1 ? "" : fmt::format(" in steps of {}", steps_.step));
}

bool Shape::is_all_given() const {
    return (is_given || kind == Kind::Record) && std::ranges::all_of(inner, &Shape::is_all_given);
}

double Shape::most_weight() const {
    if (kind == Kind::Number) return static_cast<double>(numbers.size() - 1);
    double sum = 0;
    for (const Shape& shape : inner) sum += shape.most_weight();
    if (kind == Kind::Record) return sum;
    return sum * static_cast<double>(most_length) + static_cast<double>(most_length - least_length);
}

double Shape::most_values() const {
    if (kind == Kind::Number) return static_cast<double>(numbers.size());
    double product = 1;
    for (const Shape& shape : inner) product *= shape.most_values();
    if (kind == Kind::Record) return product;
    double sum = 0;
    for (u64 length = least_length; length <= most_length && std::isfinite(sum); ++length)
        sum += std::pow(product, length);
    return type == kSet ? std::min(sum, std::exp2(product)) : sum;
}

double Shape::most_cells() const {
    double sum = 0;
    for (const Shape& shape : inner) sum += shape.most_cells();
    return std::max(1.0, kind == Kind::Record ? sum : sum * static_cast<double>(most_length));
}

u128 Shape::weight_of(const Pick& pick) const {
    u128 weight = kind == Kind::Collection ? pick.items.size() - least_length : pick.rank;
    for (size_t i = 0; i < pick.items.size(); ++i) weight += of_item(i).weight_of(pick.items[i]);
    return weight;
}

bool Shape::tidy(Pick& pick) const {
    std::vector<Pick>& items = pick.items;
    for (size_t i = 0; i < items.size(); ++i) {
        if (!of_item(i).tidy(items[i])) return false;
    }
    if (is_unordered()) std::ranges::sort(items, {}, &Pick::rank);
    if (is_unordered() && type == kSet)
        items.erase(std::ranges::unique(items, {}, &Pick::rank).begin(), items.end());
    return kind != Kind::Collection ||
           (least_length <= items.size() && items.size() <= most_length);
}

Value Shape::value_of(const Pick& pick) const {
    if (kind == Kind::Number) return Value(numbers.at(pick.rank));
    if (type.holds_numbers()) {
        Buffer<i64> cells(pick.items.size());
        for (size_t i = 0; i < cells.size(); ++i)
            cells[i] = of_item(i).numbers.at(pick.items[i].rank);
        if (is_unordered()) std::sort(cells.begin(), cells.end());
        return Value(std::move(cells));
    }
    std::vector<Value> items;
    items.reserve(pick.items.size());
    for (size_t i = 0; i < pick.items.size(); ++i)
        items.push_back(of_item(i).value_of(pick.items[i]));
    return Value(std::move(items));
}

}  // namespace whowins::rules::samples
