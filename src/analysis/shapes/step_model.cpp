// Lists the steps of each path for given inputs. A condition on both the choices and the landing
// has to add nothing to the others.
#include "analysis/shapes/step_model.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/algebra/linear.hpp"
#include "analysis/shapes/step_shape.hpp"
#include "analysis/unproved.hpp"
#include "base/number_theory.hpp"

namespace whowins::analysis {
namespace {

constexpr i64 kMaxOvershoot = 1 << 24;
constexpr i64 kRunAllowance = 100'000;
constexpr i64 kFewChoices = 64;

class StepFinder {
public:
    StepFinder(const Program& program, const Constants& constants, const Line& line, Meter& meter)
        : line_(line),
          estimator_(program, constants, {{Value()}}, meter),
          evaluator_(estimator_.evaluator()),
          allowance_(kRunAllowance + 16 * line.rows) {}

    StepModel run(const NormalForm& form) {
        std::vector<MoveForm> moves;
        moves.reserve(form.moves.size());
        for (const MoveForm& move : form.moves) {
            moves.emplace_back(transform(
                move, [&](const ExprPtr& expr) { return with_values(expr, evaluator_); }));
        }
        for (const StepPath& path : find_step_paths(evaluator_.program(), moves, line_.sign))
            add(path);
        set_rows(-overshoot_, line_.rows - 1);
        for (const ExprPtr& expr : form.evaluated_by_endings) need_safe(expr);
        i64 allowance = kRunAllowance;
        model_.endings =
            find_runs(-overshoot_, line_.rows - 1, allowance, [&](i64 first, i64 last) {
                set_rows(first, last);
                return label_ending(estimator_, form.endings);
            });
        for (const Run& run : model_.endings) check_ending(run);

        model_.line = {line_.sign, line_.edge - line_.sign * overshoot_, line_.rows + overshoot_};
        shift(model_.endings);
        for (StepModel::Moves& moves : model_.moves) {
            shift(moves.lands);
            std::sort(moves.steps.begin(), moves.steps.end());
            moves.steps.erase(std::unique(moves.steps.begin(), moves.steps.end()),
                              moves.steps.end());
        }
        return std::move(model_);
    }

private:
    void shift(Runs& runs) const {
        for (Run& run : runs) run = {run.first + overshoot_, run.last + overshoot_, run.label};
    }

    void set_rows(i64 first, i64 last) {
        const i64 a = line_.edge + line_.sign * first;
        const i64 b = line_.edge + line_.sign * last;
        estimator_.set_state(0, Bounds::between(std::min(a, b), std::max(a, b)));
    }

    Bounds need_safe(const ExprPtr& expr) {
        const std::optional<Bounds> bounds = estimator_.estimate(expr);
        if (!bounds) throw Unproved{"a move or an ending may raise an error"};
        return *bounds;
    }

    void check_ending(const Run& run) const {
        if (run.label == static_cast<u8>(Result::Draw))
            throw Unproved{"the game can end in a draw"};
        if (run.label != static_cast<u8>(Result::Continue) || run.first >= 0) return;
        for (const StepModel::Moves& moves : model_.moves) {
            for (const Run& landing :
                 runs_meeting(moves.lands, run.first, std::min<i64>(run.last, -1))) {
                if (moves.result == Result::Continue && landing.label != 0)
                    throw Unproved{"no end was found to play"};
            }
        }
    }

    void add(const StepPath& path) {
        path_ = &path;
        const MoveForm& move = path.move;
        set_rows(0, line_.rows - 1);
        for (const auto& [variable, source] : move.choices)
            estimator_.set_local(*variable, Estimator::element_of(need_safe(source), source->type));
        for (const ExprPtr& expr : move.evaluated) need_safe(expr);
        const Bounds steps = need_safe(path.step);
        const i64 longest = std::clamp<i64>(steps.high, 1, i64{1} << 61);
        i64 allowance = kRunAllowance;
        const Runs lands = find_runs(-longest, line_.rows - 1, allowance,
                                     [&](i64 first, i64 last) -> std::optional<u8> {
                                         set_rows(first, last);
                                         return estimator_.decide_all(path_->on_landing);
                                     });
        const auto lowest =
            std::find_if(lands.begin(), lands.end(), [](const Run& run) { return run.label != 0; });
        if (lowest == lands.end()) {
            // It may still go the wrong way, and land beyond the last row. Only such steps are
            // left.
            lowest_landing_ = line_.rows;
            steps_ = nullptr;
            if (steps.low < 0) choose(move.choices);
            return;
        }
        lowest_landing_ = lowest->first;
        if (lowest_landing_ < -kMaxOvershoot)
            throw Unproved{"a move can go far past the end of play"};
        overshoot_ = std::max(overshoot_, -lowest_landing_);
        steps_ = &group(path.result, Runs(lowest, lands.end())).steps;
        choose(move.choices);
    }

    StepModel::Moves& group(Result result, Runs lands) {
        for (StepModel::Moves& moves : model_.moves) {
            if (moves.result == result && moves.lands == lands) return moves;
        }
        return model_.moves.emplace_back(StepModel::Moves{result, {}, std::move(lands)});
    }

    void choose(std::span<const Choice> choices) {
        if (choices.empty()) {
            offer();
            return;
        }
        const auto& [variable, source] = choices.front();
        const auto take = [&, &variable = variable](const Value& value) {
            if (--allowance_ < 0) throw Unproved{"there are too many steps to list"};
            estimator_.set_local(*variable, Bounds::of(value, variable->type));
            choose(choices.subspan(1));
            return true;
        };
        set_rows(0, line_.rows - 1);
        if (source->op == Op::Range) {
            const Bounds range = need_safe(source);
            if (range.most > 0)
                choose_between(range.low, range.high, *variable, choices.size() == 1, take);
        } else if (source->op == Op::Primes) {
            evaluator_.walk(
                *make(Op::Primes, kIntList, source->span, {make_int(need_safe(source).high)}),
                take);
        } else {
            evaluator_.walk(*source, take);
        }
    }

    // Halves a range, to pass over stretches in which no choice gives a step.
    void choose_between(i64 low, i64 high, const Expr& variable, bool is_last,
                        Evaluator::Visit take) {
        if (i128{high} - low < kFewChoices) {
            for (i64 offset = 0; offset <= high - low; ++offset) take(Value(low + offset));
            return;
        }
        if (is_last) {
            estimator_.set_local(variable, Bounds::between(low, high));
            if (need_safe(path_->step).low >= line_.rows - lowest_landing_ ||
                estimator_.decide_all(path_->on_choices) == false)
                return;
        }
        const i64 middle = std::midpoint(low, high);
        choose_between(low, middle, variable, is_last, take);
        choose_between(middle + 1, high, variable, is_last, take);
    }

    void offer() {
        for (const ExprPtr& condition : path_->on_choices) {
            if (!evaluator_.holds(*condition)) return;
        }
        const i64 step = evaluator_.number(*path_->step);
        if (step >= line_.rows - lowest_landing_) return;
        if (step <= 0) throw Unproved{"the number does not always fall, or always rise"};
        if (!path_->on_both.empty()) {
            set_rows(std::max(lowest_landing_, -step), line_.rows - 1 - step);
            const std::optional<bool> holds = estimator_.decide_all(path_->on_both);
            if (!holds) throw Unproved{kStepsDepend};
            if (!*holds) return;
        }
        steps_->push_back(step);
    }

    Line line_;
    Estimator estimator_;
    Evaluator& evaluator_;
    StepModel model_;
    i64 allowance_;
    i64 overshoot_ = 0;
    // About the path in hand.
    const StepPath* path_ = nullptr;
    i64 lowest_landing_ = 0;
    std::vector<i64>* steps_ = nullptr;
};

}  // namespace

StepModel find_steps(const Program& program, const NormalForm& form, const Constants& constants,
                     const Line& line, Meter& meter) {
    try {
        return StepFinder(program, constants, line, meter).run(form);
    } catch (const PlayError&) {
        throw Unproved{"a move or an ending may raise an error"};
    }
}

}  // namespace whowins::analysis
