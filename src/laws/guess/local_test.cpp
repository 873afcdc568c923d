#include "laws/guess/local_test.hpp"

#include <algorithm>

#include "laws/law/exact_formula.hpp"

namespace whowins::laws {
namespace {

constexpr u64 kWorkForAll = 3'000'000;
constexpr u64 kWorkForOne = 60'000;
constexpr i64 kMostTested = 1500;
constexpr int kPliesAhead = 2;
constexpr i128 kBeyondScores = i128{1} << 100;

// Of a score; or else of 1 for a win, 0 for a draw and -1 for a loss.
struct Bounds {
    i128 least;
    i128 most;
};

class Lookahead {
public:
    Lookahead(const Evidence& evidence, const Formula& law, Meter& meter)
        : evidence_(evidence),
          rules_(evidence.family().rules()),
          meter_(meter),
          law_(law, meter),
          starter_(evidence.family(), meter),
          least_win_(evidence.has_draws() ? 0 : 1) {}

    // Nothing if the point is no start, or the moves do not settle its value.
    std::optional<bool> agrees_at(const Point& point) {
        if (!starter_.settle(point)) return {};
        constants_ = starter_.constants();
        const Position start = starter_.position();
        const Bounds said = by_law(start);
        const Bounds found = by_moves(start, kPliesAhead);
        if (found.most < said.least || said.most < found.least) return false;
        return said.least <= found.least && found.most <= said.most ? std::optional(true)
                                                                    : std::nullopt;
    }

private:
    Bounds unknown() const {
        return rules_.scoring ? Bounds{-kBeyondScores, kBeyondScores} : Bounds{-1, 1};
    }
    static Bounds of_result(Result result) {
        const i128 value = value_of(result, Goal::Outcome);
        return {value, value};
    }

    Bounds by_law(const Position& start) {
        const std::optional<i64> value = law_.value(constants_, start);
        if (!value) return unknown();
        if (rules_.scoring) return {*value, *value};
        return (*value == 0) == evidence_.is_of_numbers() ? Bounds{-1, -1} : Bounds{least_win_, 1};
    }

    Bounds by_moves(const Position& position, int plies) {
        Interpreter interpreter(rules_, constants_, meter_);
        if (const Result ending = interpreter.ending(position); ending != Result::Continue)
            return of_result(ending);
        if (plies == 0) return unknown();
        std::optional<Bounds> best;
        interpreter.each_move(position, [&](const Step& step) {
            const Bounds own =
                step.result != Result::Continue ? of_result(step.result) : after(step, plies - 1);
            best = {std::max(own.least, best.value_or(own).least),
                    std::max(own.most, best.value_or(own).most)};
            return rules_.scoring || own.least < 1;
        });
        return best.value_or(of_result(rules_.stuck));
    }

    Bounds after(const Step& step, int plies) {
        const Position& next = step.parts.front();
        const Bounds left =
            starter_.starts_at(constants_, next) ? by_law(next) : by_moves(next, plies);
        return step.again ? Bounds{step.score + left.least, step.score + left.most}
                          : Bounds{step.score - left.most, step.score - left.least};
    }

    const Evidence& evidence_;
    const Program& rules_;
    Meter& meter_;
    ExactFormula law_;
    Starter starter_;
    i128 least_win_;
    Constants constants_;
};

}  // namespace

LocalTest test_locally(Evidence& evidence, const Formula& law, Meter& meter,
                       std::vector<Point> suspects) {
    LocalTest test;
    if (evidence.family().rules().splits) return test;
    Lookahead lookahead(evidence, law, meter);
    for (const u64 end = meter.spent() + kWorkForAll;
         meter.spent() < end && test.passed < kMostTested;) {
        meter.check();
        meter.spend(Meter::kFuel / 8);
        if (suspects.empty()) suspects.push_back(evidence.far_point());
        const Point point = std::move(suspects.back());
        suspects.pop_back();
        try {
            const Meter::Ration ration(meter, kWorkForOne);
            const std::optional<bool> agrees = lookahead.agrees_at(point);
            if (agrees == false) return {test.passed, point};
            test.passed += agrees ? 1 : 0;
        } catch (const TrialOver&) {
            continue;
        } catch (const LengthError&) {
            continue;
        } catch (const PlayError&) {
            continue;
        }
    }
    return test;
}

}  // namespace whowins::laws
