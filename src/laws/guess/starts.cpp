// Each input has an order on its values, and a count of those within a radius. A shell holds the
// points that are within one radius, but not within the one before.
#include "laws/guess/starts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cmath>

#include "base/text.hpp"

namespace whowins::laws {
namespace {

constexpr size_t kMaxFreeInputs = 6;
// One int in this many is negative. Most rules forbid them, but a law has to know if they do not.
constexpr i64 kNegativeEvery = 5;
constexpr u64 kStatePerParam = 3;
constexpr int kTriesForOrigin = 3000;
constexpr size_t kMaxShell = 200'000;

i64 magnitude(i64 number) { return number == kMinInt ? kMaxInt : std::abs(number); }

// Each number, and the length of each collection.
void each_size_in(const Value& value, FunctionRef<void(i64)> visit) {
    visit(value.size() == 0 ? value.number() : value.size());
    for (const i64 number : value.numbers()) visit(number);
    for (const Value& item : value.items()) each_size_in(item, visit);
}

}  // namespace

std::optional<std::string> why_no_starts(const Family& family) {
    if (family.free().empty()) return "every input has a value, so there is only one start";
    if (family.free().size() > kMaxFreeInputs)
        return fmt::format("more than {} inputs are free", kMaxFreeInputs);
    return {};
}

i64 size_of(const Point& point) {
    i64 size = 0;
    for (const Value& value : point)
        each_size_in(value, [&](i64 number) { size = std::max(size, magnitude(number)); });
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
        for (const Value& value : point) each_size_in(value, add);
        return std::pair(total, negatives);
    };
    return weight(a) != weight(b) ? weight(a) < weight(b) : a < b;
}

// NOLINTNEXTLINE(bugprone-random-generator-seed): every run is to try the same starts.
Starts::Starts(const Family& family, const Literals& literals, Starter& starter) {
    assert(!why_no_starts(family) && !family.is_shaped());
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
        Point point = random(4);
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
    return radius * (axis.is_wide ? kStatePerParam : 1);
}

Value Starts::value_at(const Axis& axis, u64 index) const {
    const i64 place = static_cast<i64>(index);
    const i64 negatives = (place + 1) / kNegativeEvery;
    return Value(axis.origin +
                 ((place + 1) % kNegativeEvery == 0 ? -negatives : place - negatives));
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

Point Starts::random(i64 scale) {
    Point point;
    for (const Axis& axis : axes_) {
        const bool is_small = axes_.size() > 1 && !axis.is_wide && below(3) == 0;
        const i64 top = is_small ? 2 + static_cast<i64>(std::sqrt(scale)) : scale;
        point.emplace_back(axis.type == kBool ? below(2) : axis.origin + below(top));
    }
    return point;
}

std::vector<Point> points_around(const Family& family, const Point& point, i64 distance) {
    std::vector<Point> points;
    for (i64 offset = -distance; offset <= distance; ++offset) {
        for (size_t i = 0; i < point.size(); ++i) {
            const i128 moved = static_cast<i128>(point[i].number()) + offset;
            if (family.free()[i].type == kInt && fits_int(moved))
                points.emplace_back(point)[i] = Value(static_cast<i64>(moved));
        }
    }
    return points;
}

}  // namespace whowins::laws
