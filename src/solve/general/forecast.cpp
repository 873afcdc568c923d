#include "solve/general/forecast.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "solve/engine/interpreted_game.hpp"

namespace whowins::solve {
namespace {

constexpr int kSteadyRounds = 3;
// How a distance grows when the work doubles, if it grows like a cube root or like a line.
constexpr double kSlowestGrowth = 1.2;
constexpr double kFastestGrowth = 2.4;
// A number may pass a landmark this many times over, and a forecast may be this much too high.
constexpr double kMargin = 4;
constexpr double kLeastDistance = 1000;
constexpr u64 kSamplesPerRound = 64;
constexpr size_t kMaxLandmarks = 1000;

// A search's work is the bytes of the positions that it expands, and this many more for each.
constexpr u64 kBytesPerPosition = 16;
constexpr u64 kFirstSearchWork = u64{1} << 20;

// A number stands for itself. A collection gives its size, and its least and greatest number.
void add_numbers(const Value& value, std::vector<double>& numbers) {
    double size = 0;
    double least = HUGE_VAL;
    double greatest = -HUGE_VAL;
    const auto add = [&](i64 number) {
        least = std::min(least, static_cast<double>(number));
        greatest = std::max(greatest, static_cast<double>(number));
    };
    const std::function<void(const Value&)> walk = [&](const Value& part) {
        size += static_cast<double>(part.size());
        if (part.size() == 0) add(part.number());
        std::ranges::for_each(part.numbers(), add);
        for (i64 i = 0; i < std::ssize(part.items()); ++i) {
            if (!part.repeats_at(i)) walk(part.items()[i]);
        }
    };
    walk(value);
    numbers.insert(numbers.end(), {size, least, greatest});
}

std::vector<double> numbers_in(std::span<const Value> values) {
    std::vector<double> numbers;
    for (const Value& value : values) add_numbers(value, numbers);
    return numbers;
}

class ForecastGame final : public ByteGame {
public:
    ForecastGame(std::shared_ptr<ByteGame> game, const Program& program, const Constants& constants,
                 Meter& meter)
        : game_(std::move(game)), program_(program), constants_(constants), meter_(meter) {}

    Result expand(Key position, Visit visit) override {
        if (!forecast_) {
            start_ = decode(program_, position);
            forecast_.emplace(start_, kFirstSearchWork, kBytesPerPosition, meter_);
        }
        if (forecast_->counts(position.size() + kBytesPerPosition)) {
            forecast_->see(
                decode(program_, position),
                [&] { return landmarks_of(program_, constants_, start_, meter_); },
                [&] { return game_->show(position); });
        }
        return game_->expand(position, visit);
    }

    std::string show(Key position) override { return game_->show(position); }

private:
    std::shared_ptr<ByteGame> game_;
    const Program& program_;
    const Constants& constants_;
    Meter& meter_;
    Position start_;
    std::optional<Forecast> forecast_;
};

}  // namespace

std::vector<double> landmarks_of(const Program& program, const Constants& constants,
                                 const Position& start, Meter& meter) {
    const std::vector<double> origins = numbers_in(start.state);
    std::vector<double> numbers = numbers_in(constants);
    numbers.insert(numbers.end(), origins.begin(), origins.end());
    Evaluator evaluator(program, constants, meter);
    const auto add_fixed = [&](const Expr& expr) {
        try {
            if (expr.op == Op::Literal) {
                add_numbers(expr.value, numbers);
            } else if (expr.is_fixed() && expr.type == kInt && expr.op != Op::Omitted &&
                       expr.op != Op::Each && expr.op != Op::When) {
                numbers.push_back(static_cast<double>(evaluator.number(expr)));
            }
        } catch (const PlayError&) {
            return false;  // Play cannot come to this number.
        }
        return false;
    };
    Program rules = program;
    each_expression_in_play(rules, [&](const ExprPtr& expr) { contains(*expr, add_fixed); });

    std::set<double> landmarks;
    for (const double number : numbers) {
        landmarks.insert(std::abs(number));
        for (const double origin :
             std::span(origins).first(std::min(origins.size(), kMaxLandmarks)))
            landmarks.insert(std::abs(number - origin));
        meter.spend(std::ssize(origins));
    }
    return {landmarks.begin(), landmarks.end()};
}

Forecast::Forecast(const Position& start, u64 first_work, u64 bytes_per_step, Meter& meter)
    : bytes_per_step_(bytes_per_step),
      meter_(meter),
      next_look_(first_work),
      next_sample_(first_work / 2) {
    for (const double number : numbers_in(start.state)) tracks_.push_back({number});
}

void Forecast::see(const Position& position, FunctionRef<std::vector<double>()> landmarks,
                   FunctionRef<std::string()> show) {
    const std::vector<double> numbers = numbers_in(position.state);
    for (size_t i = 0; i < tracks_.size(); ++i)
        tracks_[i].distance =
            std::max(tracks_[i].distance, std::abs(numbers[i] - tracks_[i].start));
    next_sample_ = work_ + next_look_ / (2 * kSamplesPerRound);
    if (work_ < next_look_) return;
    next_look_ = 2 * work_;

    bool drifts = false;
    for (Track& track : tracks_) {
        const double earlier = std::exchange(track.earlier, track.distance);
        const bool is_steady = earlier > 0 && track.distance >= kSlowestGrowth * earlier &&
                               track.distance <= kFastestGrowth * earlier;
        track.steady_rounds = is_steady ? track.steady_rounds + 1 : 0;
        drifts =
            drifts || (track.steady_rounds >= kSteadyRounds && track.distance >= kLeastDistance);
    }
    if (drifts) judge(landmarks(), show);
}

void Forecast::judge(const std::vector<double>& landmarks, FunctionRef<std::string()> show) const {
    double fewest_steps = HUGE_VAL;
    for (const Track& track : tracks_) {
        const auto next = std::ranges::upper_bound(landmarks, track.distance / kMargin);
        // A number that has only just begun to move, such as an outer counter, may end play too.
        if (track.steady_rounds > 0 && next != landmarks.end())
            fewest_steps =
                std::min(fewest_steps, static_cast<double>(steps_) * *next / track.distance);
    }
    const auto room = static_cast<double>(meter_.budget().room());
    if (fewest_steps * static_cast<double>(bytes_per_step_) <= kMargin * room) return;
    constexpr const char* kGoOn = "; '--without forecast' goes on up to the memory limit";
    if (fewest_steps == HUGE_VAL) {
        throw LimitError(
            fmt::format("the answer is unknown: play seems never to end, and has come to {}",
                        show()),
            std::string("check that each move has its guard, as in 'if k <= n', and that no move "
                        "steps over an ending") +
                kGoOn);
    }
    throw MemoryError(
        fmt::format("the answer is unknown: the end of play is about {:.0e} positions away, which "
                    "is past the memory limit; it has come to {}",
                    fewest_steps, show()),
        std::string("try smaller inputs") + kGoOn);
}

std::shared_ptr<ByteGame> with_forecast(std::shared_ptr<ByteGame> game, const Program& program,
                                        const Constants& constants, Meter& meter) {
    return std::make_shared<ForecastGame>(std::move(game), program, constants, meter);
}

}  // namespace whowins::solve
