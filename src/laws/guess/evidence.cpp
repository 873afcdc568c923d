#include "laws/guess/evidence.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "laws/find/known_answers.hpp"

namespace whowins::laws {
namespace {

// A level ends after so many starts, or so much work as the Meter counts it.
struct Level {
    u64 starts;
    u64 checks;
    double seconds_for_large;  // For one start.
};
constexpr std::array<Level, Evidence::kLevels> kLevelSizes = {
    {{700, 80, 0.01}, {4000, 400, 0.03}, {20'000, 3000, 0.2}, {60'000, 12'000, 0.5}}};

// The same where there are collections.
struct ShapedLevel {
    Level small;
    Level random;
    u64 work_for_one;
};
constexpr std::array<ShapedLevel, Evidence::kLevels> kShapedLevels = {
    {{{200, 150, 0}, {500, 900, 0}, 40'000},
     {{300, 300, 0}, {1200, 2500, 0}, 80'000},
     {{500, 600, 0}, {3000, 6000, 0}, 200'000},
     {{0, 0, 0}, {5000, 12'000, 0}, 500'000}}};
constexpr u64 kPatience = 4;
constexpr int kMostRepeats = 3;
constexpr int kMostPlies = 12;
constexpr i64 kFewestTellingStarts = 200;
constexpr i64 kFewestOfEachClass = 10;
// What is left of the time when it stops growing, so that guesses can still be checked.
constexpr double kSecondsForChecks = 0.3;

constexpr double kSecondsForSmall = 0.25;
constexpr int kMaxSlowStarts = 3;
constexpr i64 kFewestStarts = 30;
constexpr i64 kFuelPerTry = 8;
constexpr i64 kFuelPerDraw = 40;
// Squares of sums of these fit in 64 bits.
constexpr i64 kMaxScale = 500'000'000;
constexpr int kMaxWalkSteps = 30;
constexpr u64 kExploredPerLevel = 200;
constexpr size_t kPositionsPerStart = 12;
constexpr size_t kMovesLookedAt = 256;
constexpr size_t kSuccessorsKept = 5;
constexpr size_t kRecentGames = 300;
constexpr i64 kNeighbourhood = 60;

// With slots as in the rules, and no shortcut that a law could share a mistake with.
JobOptions plain_search(bool grundy) {
    JobOptions options;
    options.method = Method::Memo;
    options.grundy = grundy;
    options.without = {Shortcut::Native,  Shortcut::FixedState, Shortcut::ListEnds,
                       Shortcut::Periods, Shortcut::HeapLists,  Shortcut::Laws};
    return options;
}

bool has_negative(const Point& point) {
    return std::ranges::any_of(point, [](const Value& value) {
        return (value.size() == 0 && value.number() < 0) ||
               std::ranges::any_of(value.numbers(), [](i64 number) { return number < 0; });
    });
}

std::string show_signed(i64 number) {
    return number < 0 ? std::to_string(number) : show_count(number);
}

}  // namespace

// NOLINTNEXTLINE(bugprone-random-generator-seed): every run is to try the same positions.
Evidence::Evidence(const Family& family, bool grundy, Meter& meter)
    : family_(family),
      meter_(meter),
      job_(family.rules(), plain_search(grundy), meter.budget()),
      literals_(literals_of(family)),
      starter_(family, meter) {
    if (family.is_shaped()) {
        shaped_.emplace(family, meter);
    } else {
        starts_.emplace(family, literals_, starter_);
    }
}

bool Evidence::has_draws() const {
    return std::ranges::any_of(samples_,
                               [](const Sample& one) { return one.is_start && one.is_draw; });
}

bool Evidence::is_late() const { return seconds_until(meter_.deadline()) < kSecondsForChecks; }

Point Evidence::point_of(const Sample& start) const {
    return values_of(family_.free(), *start.constants, start.position);
}

bool Evidence::grow(bool is_for_new_guess) {
    if (level_ == kLevels && is_for_new_guess && shaped_ && ++repeats_ <= kMostRepeats) --level_;
    if (level_ == kLevels || is_exhausted_) return false;
    const Level& size = kLevelSizes.at(level_++);
    const size_t before = samples_.size();
    if (shaped_) {
        add_shaped();
    } else {
        add_small(size.starts, size.checks);
    }
    if (level_ == 1) add_mentioned();
    if (starts_) add_large(size.checks / 3);
    return samples_.size() > before;
}

void Evidence::add_shaped() {
    const auto& [small, random, work] = kShapedLevels.at(level_ - 1);
    u64 end = meter_.checks() + small.checks;
    for (u64 valued = 0; valued < small.starts && meter_.checks() < end && !is_late();) {
        const std::optional<Point> point = shaped_->next();
        if (!point) break;
        if (add_shaped(*point, work) != Try::Valued) continue;
        ++valued;
        dense_size_ = std::max(dense_size_, size_of(*point));
    }
    // Where starts are dear, it goes on for longer to get a few.
    const u64 began = meter_.checks();
    for (u64 valued = 0; valued < random.starts && !is_late();) {
        const u64 patience = kPatience * valued < random.starts ? kPatience : 1;
        if (meter_.checks() - began >= patience * random.checks) break;
        meter_.spend(kFuelPerDraw);
        valued += add_shaped(shaped_->random(), work) == Try::Valued ? 1 : 0;
    }
}

// A start that it has already counts as refused.
Evidence::Try Evidence::add_shaped(const Point& point, u64 work) {
    using Fate = ShapedStarts::Fate;
    const size_t before = samples_.size();
    Try result = Try::Failed;
    {
        const Meter::Ration ration(meter_, work);
        result = add(point, kSecondsForSmall, random_() % (level_ + 1) == 0);
    }
    meter_.check();
    if (result == Try::Valued && samples_.size() == before) {
        shaped_->hear(Fate::Known);
        return Try::Refused;
    }
    shaped_->hear(result == Try::Valued                ? Fate::Valued
                  : result == Try::Failed && was_slow_ ? Fate::TooLarge
                                                       : Fate::Refused,
                  latest_class_);
    return result;
}

void Evidence::add_small(u64 starts, u64 checks) {
    const u64 end = meter_.checks() + checks;
    for (u64 valued = 0; valued < starts && meter_.checks() < end && !is_exhausted_;) {
        const std::optional<Point> point = starts_->next();
        is_exhausted_ = !point;
        if (!point) return;
        const Try result = add(*point, kSecondsForSmall, valued < kExploredPerLevel);
        if (result == Try::Valued) {
            ++valued;
            dense_size_ = std::max(dense_size_, size_of(*point));
        } else if (result == Try::Failed) {
            if (trouble_.empty() && level_ == 1) {
                trouble_ = fmt::format("Search could not value the start {}: {}.",
                                       family_.show(*point), failure_);
            }
            if (was_slow_ && has_negative(*point)) {
                skips_negatives_ = true;
            } else if (was_slow_) {
                is_exhausted_ = ++slow_starts_ == kMaxSlowStarts;
            }
        }
    }
}

// The starts of the `expect` lines, and the texts of the rules, may be of a kind that the order of
// the small starts does not come to.
void Evidence::add_mentioned() {
    const Clock::time_point end = deadline_in(kSecondsForSmall);
    for (const KnownStart& known : known_answers_in(family_, meter_)) {
        if (Clock::now() < end) add(known.start, kLevelSizes[1].seconds_for_large, true);
    }
    if (family_.free().size() != 1 || family_.free()[0].type != kStr) return;
    for (const Value& text : literals_.texts) add({text}, kLevelSizes[1].seconds_for_large, true);
}

void Evidence::add_large(u64 checks) {
    const u64 end = meter_.checks() + checks;
    const int tries = 4 * level_;
    i64 scale = std::clamp<i64>(dense_size_, 2, kMaxScale);
    for (int step = 0; step < kMaxWalkSteps; ++step) {
        if (scale == kMaxScale) return;
        scale = std::min(kMaxScale, 2 * scale);
        for (int tried = 0; tried < tries; ++tried) {
            const Point point = starts_->random(scale);
            const Try result = add(point, kLevelSizes.at(level_ - 1).seconds_for_large, true);
            if ((result == Try::Failed && was_slow_) || meter_.checks() >= end) return;
        }
    }
}

bool Evidence::visit(const Point& point, double seconds) {
    const Clock::time_point end = deadline_in(seconds);
    if (add(point, seconds, true) == Try::Failed) return false;
    for (const Point& near : points_around(family_, point, kNeighbourhood)) {
        if (add(near, seconds_until(end), true) == Try::Failed && was_slow_) break;
    }
    return true;
}

Evidence::Try Evidence::add(const Point& point, double seconds, bool explores) {
    if (skips_negatives_ && has_negative(point)) return Try::Refused;
    was_slow_ = false;
    try {
        const Meter::Trial trial(meter_, deadline_in(seconds));
        meter_.spend(kFuelPerTry);
        if (!starter_.settle(point)) return Try::Refused;
        Game& game = game_with(starter_.constants());
        const Position start = starter_.position();
        record(game, start, true);
        if (!samples_.empty()) {
            const Sample& latest = samples_.back();
            latest_class_ = latest.is_draw ? 2 : is_of_scores() || latest.value == 0 ? 0 : 1;
        }
        if (explores) shaped_ ? wander(game, start) : explore(game, start);
        return Try::Valued;
    } catch (const TrialOver&) {
        if (!shaped_) meter_.check();  // It may be the caller's own trial that is over.
        was_slow_ = true;
        failure_ = "play from there is long, or has no end";
    } catch (const LengthError& error) {
        was_slow_ = true;
        failure_ = error.what();
    } catch (const InputError& error) {
        if (!error_) error_ = std::current_exception();
        failure_ = error.what();
    }
    return Try::Failed;
}

Evidence::Game& Evidence::game_with(const Constants& constants) {
    Game& game = games_[constants];
    if (!game.constants) game.constants = std::make_shared<const Constants>(constants);
    if (game.solver) return game;
    const bool is_revisited = std::ranges::any_of(family_.free(), &Variable::is_state);
    if (recent_.size() >= (is_revisited ? kRecentGames : 1)) {
        recent_.back()->solver.reset();
        recent_.pop_back();
    }
    game.solver = planner_.solver_for(job_, constants, {}, meter_);
    recent_.push_back(&game);
    return game;
}

Point Evidence::far_point() {
    if (shaped_) return shaped_->longer();
    const i64 scale = std::max<i64>(dense_size_, 2) << random_() % (random_() % 2 == 0 ? 4 : 24);
    return starts_->random(std::min(scale, kMaxScale));
}

std::optional<i64> Evidence::value_at(const Point& point) {
    if (!starter_.settle(point)) return {};
    return value_at(starter_.constants(), starter_.position());
}

i64 Evidence::value_at(const Constants& constants, const Position& position) {
    return label(game_with(constants).solver->value({&position, 1}).value());
}

i64 Evidence::label(i64 value) const {
    return is_of_numbers() ? value : job_.verdict_of(value).outcome < 0 ? 1 : 0;
}

void Evidence::record(Game& game, const Position& position, bool is_start) {
    if (game.seen.contains(position)) return;
    const i64 value = game.solver->value({&position, 1}).value();
    game.seen.insert(position);
    samples_.push_back({game.constants, position, label(value), is_start,
                        !is_of_numbers() && job_.verdict_of(value).outcome == 0});
}

// A few positions of play, at various depths.
void Evidence::explore(Game& game, const Position& start) {
    Interpreter interpreter(job_.program(), *game.constants, meter_);
    std::vector<Position> open = {start};
    for (size_t added = 0; added < kPositionsPerStart && !open.empty();) {
        const Position position = std::move(open.back());
        open.pop_back();
        for (Position& next : some_successors(game, interpreter, position)) {
            if (game.seen.contains(next)) continue;
            const bool is_start = starter_.starts_at(*game.constants, next);
            record(game, next, is_start);
            ++added;
            if (!is_start) open.push_back(std::move(next));
        }
    }
}

// Along one play, of good moves and bad ones. It is through good ones that it meets rare losses.
void Evidence::wander(Game& game, Position position) {
    Interpreter interpreter(job_.program(), *game.constants, meter_);
    int starts = 0;
    for (int ply = 0; ply < kMostPlies; ++ply) {
        std::vector<Position> next = some_successors(game, interpreter, position);
        if (next.empty()) return;
        position = std::move(next[random_() % 2 == 0 ? 0 : random_() % next.size()]);
        const bool is_start = starter_.starts_at(*game.constants, position);
        if (!is_start || ++starts <= 2) record(game, position, is_start);
    }
}

// New ones. Losses may be rare, so one that search has met is always among them.
std::vector<Position> Evidence::some_successors(Game& game, Interpreter& interpreter,
                                                const Position& position) {
    std::vector<Position> all;
    if (interpreter.ending(position) != Result::Continue) return all;
    size_t moves = 0;
    interpreter.each_move(position, [&](const Step& step) {
        for (const Position& part : step.parts) {
            if (!game.seen.contains(part)) all.push_back(part);
        }
        return ++moves < kMovesLookedAt;
    });
    const auto loss = std::ranges::find_if(all, [&](const Position& next) {
        const std::optional<i64> value = game.solver->known({&next, 1});
        return value && job_.verdict_of(*value).outcome < 0;
    });
    if (loss != all.end()) std::iter_swap(all.begin(), loss);
    const size_t kept = std::min(all.size(), kSuccessorsKept);
    for (size_t i = 1; i < kept; ++i) std::swap(all[i], all[i + random_() % (all.size() - i)]);
    all.resize(kept);
    return all;
}

bool Evidence::is_enough() const {
    return std::ranges::count_if(samples_, &Sample::is_start) >= kFewestStarts;
}

bool Evidence::is_telling(size_t first) const {
    if (!shaped_) return is_enough();
    std::map<std::pair<i64, bool>, i64> classes;
    i64 starts = 0;
    for (size_t i = 0; i < samples_.size(); ++i) {
        const Sample& sample = samples_[i];
        if (!sample.is_start) continue;
        classes[{is_of_numbers() ? 0 : sample.value, sample.is_draw}] += i >= first ? 1 : 0;
        starts += i >= first ? 1 : 0;
    }
    return starts >= kFewestTellingStarts && std::ranges::all_of(classes, [](const auto& one) {
               return one.second >= kFewestOfEachClass;
           });
}

std::string Evidence::extent() const {
    const std::vector<Variable>& free = family_.free();
    u64 starts = 0;
    std::vector<i64> greatest(free.size(), kMinInt);
    i64 greatest_element = 0;
    for (const Sample& sample : samples_) {
        if (!sample.is_start) continue;
        ++starts;
        const Point point = point_of(sample);
        for (size_t i = 0; i < free.size(); ++i) {
            if (!free[i].type.is_number() && free[i].type.base != kStr.base)
                greatest_element = std::max(greatest_element, size_of({point[i]}));
        }
        for (size_t i = 0; i < free.size(); ++i)
            greatest[i] =
                std::max(greatest[i], free[i].type == kInt ? point[i].number() : point[i].size());
    }
    std::vector<std::string> bounds;
    for (size_t i = 0; i < free.size() && starts > 0; ++i) {
        if (free[i].type == kBool) continue;
        bounds.push_back(fmt::format("{} {} {}", free[i].name,
                                     free[i].type == kInt ? "up to" : "of length up to",
                                     show_signed(greatest[i])));
    }
    if (greatest_element > 0) bounds.push_back("elements up to " + show_count(greatest_element));
    return counted(starts, "start") + (bounds.empty() ? "" : ", with " + join(bounds, " and "));
}

void Evidence::need_samples() const {
    if (samples_.empty() && error_) std::rethrow_exception(error_);
}

}  // namespace whowins::laws
