// Each input has an order on its values, and a count of those within a radius. A shell holds the
// points that are within one radius, but not within the one before.
#include "laws/guess/starts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

#include "base/text.hpp"

namespace whowins::laws {
namespace {

constexpr size_t kMaxFreeInputs = 6;
constexpr size_t kMaxAlphabet = 4;
// One int in this many is negative. Most rules forbid them, but a law has to know if they do not.
constexpr i64 kNegativeEvery = 5;
constexpr u64 kStatePerParam = 3;
constexpr double kCollectionsPerRadius = 1.4;
constexpr int kTriesForOrigin = 3000;
constexpr size_t kMaxShell = 200'000;

bool is_collection(Type type) {
    return type == kIntList || type == kSet || type == kBag || type == kStr;
}

i64 magnitude(i64 number) { return number == kMinInt ? kMaxInt : std::abs(number); }

// Two characters of each text of the rules, and one that is in none of them.
std::u32string alphabet_of(const Literals& literals) {
    std::u32string alphabet;
    char32_t other = 'a';
    for (const Value& text : literals.texts) {
        for (const i64 c : text.numbers().first(std::min<i64>(2, text.size()))) {
            if (alphabet.size() + 1 < kMaxAlphabet && alphabet.find(c) == std::u32string::npos)
                alphabet += static_cast<char32_t>(c);
        }
    }
    const auto has_other = [&](const Value& text) {
        return std::ranges::count(text.numbers(), other) > 0;
    };
    while (std::ranges::any_of(literals.texts, has_other)) ++other;
    return alphabet.empty() ? U"ab" : alphabet + other;
}

// Each 1 of the index ends an element, and the 0s before it count that element up.
std::vector<i64> list_at(u64 index) {
    std::vector<i64> list;
    for (i64 element = 0; index != 0; index /= 2) {
        if (index % 2 == 1) list.push_back(element);
        element = index % 2 == 1 ? 0 : element + 1;
    }
    return list;
}

Value collection_of(std::vector<i64> elements, Type type) {
    if (type != kIntList) std::ranges::sort(elements);
    if (type == kSet) elements.erase(std::ranges::unique(elements).begin(), elements.end());
    return Value::of_numbers(elements);
}

}  // namespace

std::optional<std::string> why_no_starts(const Family& family) {
    if (family.free().empty()) return "every input has a value, so there is only one start";
    if (family.free().size() > kMaxFreeInputs)
        return fmt::format("more than {} inputs are free", kMaxFreeInputs);
    for (const Variable& variable : family.free()) {
        if (!variable.type.is_number() && !is_collection(variable.type)) {
            return fmt::format("the free input {} is {}; give it a value", quote(variable.name),
                               variable.type.with_article());
        }
    }
    return {};
}

i64 size_of(const Point& point) {
    i64 size = 0;
    for (const Value& value : point) {
        size = std::max(size, value.size() == 0 ? magnitude(value.number()) : value.size());
        for (const i64 number : value.numbers()) size = std::max(size, magnitude(number));
    }
    return size;
}

bool is_smaller(const Point& a, const Point& b) {
    const auto weight = [](const Point& point) {
        i128 total = 0;
        i64 negatives = 0;
        const auto add = [&](i64 number) {
            total += magnitude(number);
            negatives += number < 0 ? 1 : 0;
        };
        for (const Value& value : point) {
            add(value.size() == 0 ? value.number() : value.size());
            for (const i64 number : value.numbers()) add(number);
        }
        return std::pair(total, negatives);
    };
    return weight(a) != weight(b) ? weight(a) < weight(b) : a < b;
}

// NOLINTNEXTLINE(bugprone-random-generator-seed): every run is to try the same starts.
Starts::Starts(const Family& family, const Literals& literals, Starter& starter)
    : alphabet_(alphabet_of(literals)) {
    assert(!why_no_starts(family));
    const bool has_params = !std::ranges::all_of(family.free(), &Variable::is_state);
    for (const Variable& variable : family.free())
        axes_.push_back({variable.type, has_params && variable.is_state()});
    find_origin(literals, starter);
}

// Where `require` rules all small inputs out, the numbers of the rules say where to begin.
void Starts::find_origin(const Literals& literals, Starter& starter) {
    const auto is_start = [&](const Point& point) {
        try {
            return starter.settle(point);
        } catch (const PlayError&) {
            return false;
        }
    };
    Starts trial = *this;
    for (int tries = 0; tries < kTriesForOrigin; ++tries) {
        const std::optional<Point> point = trial.next();
        if (!point || is_start(*point)) return;
    }
    std::optional<Point> best;
    for (int tries = 0; tries < kTriesForOrigin && !literals.numbers.empty(); ++tries) {
        Point point = random(4, 0);
        for (size_t i = 0; i < axes_.size(); ++i) {
            if (axes_[i].type == kInt && below(3) > 0)
                point[i] =
                    Value(literals.numbers[below(std::ssize(literals.numbers))] + below(3) - 1);
        }
        if ((!best || is_smaller(point, *best)) && is_start(point)) best = point;
    }
    for (size_t i = 0; best && i < axes_.size(); ++i)
        axes_[i].origin = axes_[i].type == kInt ? (*best)[i].number() : 0;
}

u64 Starts::count_within(const Axis& axis, int radius) const {
    if (axis.type == kBool) return 2;
    if (axis.type == kInt) return radius * (axis.is_wide ? kStatePerParam : 1);
    const double grown = std::pow(kCollectionsPerRadius, radius);
    return static_cast<u64>(std::min(grown, static_cast<double>(axis.done + kMaxShell))) + radius;
}

Value Starts::value_at(const Axis& axis, u64 index) const {
    if (axis.type.is_number()) {
        const i64 place = static_cast<i64>(index);
        const i64 negatives = (place + 1) / kNegativeEvery;
        return Value(axis.origin +
                     ((place + 1) % kNegativeEvery == 0 ? -negatives : place - negatives));
    }
    if (axis.type == kStr) {
        std::u32string text;
        for (; index != 0; index = (index - 1) / alphabet_.size())
            text += alphabet_[(index - 1) % alphabet_.size()];
        return Value::of_text(text);
    }
    std::vector<i64> elements = list_at(index);
    if (axis.type != kIntList) std::partial_sum(elements.begin(), elements.end(), elements.begin());
    for (i64 i = 0; axis.type == kSet && i < std::ssize(elements); ++i) elements[i] += i;
    return Value::of_numbers(elements);
}

// The points whose first new value is on the axis `first`, for each axis.
void Starts::make_shell() {
    ++radius_;
    for (size_t first = 0; first < axes_.size(); ++first) {
        std::vector<std::vector<u64>> points = {{}};
        for (size_t i = 0; i < axes_.size(); ++i) {
            const u64 end = i < first ? axes_[i].done : count_within(axes_[i], radius_);
            std::vector<std::vector<u64>> longer;
            for (const std::vector<u64>& point : points) {
                for (u64 at = i == first ? axes_[i].done : 0; at < end; ++at)
                    longer.emplace_back(point).push_back(at);
                if (longer.size() > kMaxShell) break;
            }
            points = std::move(longer);
        }
        std::ranges::move(points, std::back_inserter(shell_));
    }
    std::ranges::reverse(shell_);
    for (Axis& axis : axes_) axis.done = count_within(axis, radius_);
}

std::optional<Point> Starts::next() {
    if (shell_.empty()) make_shell();
    if (shell_.empty()) return {};
    Point point;
    for (size_t i = 0; i < axes_.size(); ++i) point.push_back(value_at(axes_[i], shell_.back()[i]));
    shell_.pop_back();
    return point;
}

Value Starts::random_collection(Type type, int step) {
    const i64 length = 1 + below(4 + step / (type == kStr ? 1 : 3));
    if (type == kStr) {
        std::u32string text;
        for (i64 i = 0; i < length + 3; ++i) text += alphabet_[below(std::ssize(alphabet_))];
        return Value::of_text(text);
    }
    // Few long elements, or many short ones: the game stays small either way.
    const i64 top = 2 + (6 + 3 * static_cast<i64>(step)) * 3 / (length + 1);
    std::vector<i64> elements(length);
    for (i64& element : elements) element = below(top);
    if (below(4 * kNegativeEvery) == 0) elements[below(length)] = -1 - below(3);
    return collection_of(std::move(elements), type == kIntList && below(2) == 0 ? kSet : type);
}

Point Starts::random(i64 scale, int step) {
    Point point;
    for (const Axis& axis : axes_) {
        if (!axis.type.is_number()) {
            point.push_back(random_collection(axis.type, step));
            continue;
        }
        const bool is_small = axes_.size() > 1 && !axis.is_wide && below(3) == 0;
        const i64 top = is_small ? 2 + static_cast<i64>(std::sqrt(scale)) : scale;
        point.emplace_back(axis.type == kBool ? below(2) : axis.origin + below(top));
    }
    return point;
}

std::vector<Point> Starts::around(const Point& point, i64 distance) const {
    std::vector<Point> points;
    for (i64 offset = -distance; offset <= distance; ++offset) {
        for (size_t i = 0; i < axes_.size(); ++i) {
            const i128 moved = static_cast<i128>(point[i].number()) + offset;
            if (axes_[i].type == kInt && fits_int(moved))
                points.emplace_back(point)[i] = Value(static_cast<i64>(moved));
        }
    }
    return points;
}

bool Starts::has_collections() const {
    return std::ranges::any_of(axes_, [](const Axis& axis) { return !axis.type.is_number(); });
}

}  // namespace whowins::laws
