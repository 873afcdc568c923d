#include "analysis/shapes/line.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/algebra/linear.hpp"
#include "analysis/moves/substitution.hpp"
#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

constexpr std::chrono::milliseconds kSurveyTime{1};
constexpr i64 kMaxRows = i64{1} << 38;
// Beyond this many rows, a game whose shortest move is long too is likely to reach few of them.
constexpr i64 kFewRows = 1 << 20;
constexpr i64 kLongStep = 1 << 12;
// Keeps sums of a few rows and numbers within 64 bits.
constexpr i64 kLargest = i64{1} << 60;

void add_at_most(const MoveForm& move, const ExprPtr& a, const ExprPtr& b,
                 std::vector<ExprPtr>& out) {
    const auto counts_up = [&](const Choice& choice) {
        const Expr& source = *choice.source;
        return same(*choice.variable, *a) && source.op == Op::Range &&
               source.arg(0).op == Op::Literal && source.arg(0).number() >= 0;
    };
    if (b->op == Op::MinOfTwo) {
        for (const ExprPtr& bound : b->args) add_at_most(move, a, bound, out);
    } else if (a->op == Op::MaxOfTwo) {
        for (const ExprPtr& bound : a->args) add_at_most(move, bound, b, out);
    } else if (b->op == Op::Subtract && b->arg(1).is_number(1) && b->arg(0).op == Op::Add &&
               b->arg(0).arg(1).is_number(1)) {
        add_at_most(move, a, b->arg(0).args[0], out);  // The end of range(1, x + 1).
    } else if (b->op == Op::Isqrt &&
               std::any_of(move.choices.begin(), move.choices.end(), counts_up)) {
        add_at_most(move, make(Op::Multiply, kInt, a->span, {a, a}), b->args[0], out);
    } else {
        out.push_back(make(Op::LessEqual, kBool, a->span, {a, b}));
    }
}

// Lower bounds on a height, which is the number times the sign.
class EdgeFinder {
public:
    EdgeFinder(Evaluator& evaluator, int sign) : evaluator_(evaluator), sign_(sign) {}

    std::optional<i128> lowest_height(const NormalForm& form) {
        std::vector<ExprPtr> playing;
        for (const Ending& ending : form.endings) add_conjuncts(ending.condition, false, playing);
        std::optional<i128> lowest;
        for (const MoveForm& move : form.moves) {
            for (const Path& path : move.paths) {
                std::vector<ExprPtr> constraints = constraints_of(move, path);
                constraints.insert(constraints.end(), playing.begin(), playing.end());
                for (const std::vector<ExprPtr>& part : path.parts) {
                    const std::optional<i128> bound = bound_from(constraints, part[0]);
                    if (!bound) return {};
                    lowest = std::min(lowest.value_or(*bound), *bound);
                }
            }
        }
        return lowest;
    }

private:
    Linear linear_at(const ExprPtr& number) {
        return linear(simplified(with_values(number, evaluator_)));
    }
    // `n != 0` is the last resort: play that counts towards a number is likely to stop there.
    std::optional<i128> bound_from(const std::vector<ExprPtr>& constraints, const ExprPtr& next) {
        std::optional<i128> bound;
        std::optional<i128> stop;
        // A bound on where the move lands is better than one on where it starts.
        for (const ExprPtr& subject : {next, make(Op::State, kInt, {})}) {
            if (bound) break;
            const Linear height = Linear().plus(linear_at(subject), sign_);
            for (const ExprPtr& test : constraints) {
                if (!is_comparison(*test) || test->op == Op::Equal ||
                    !test->arg(0).type.is_number() || height.terms.empty())
                    continue;
                const Linear gap = linear_at(test->args[1]).plus(linear_at(test->args[0]), -1);
                const i64 times = gap.factor_of(*height.terms[0].atom) / height.terms[0].factor;
                const Linear rest = gap.plus(height, -times);
                if (times == 0 || !rest.terms.empty()) continue;
                const i128 least =
                    -floor_div(i128{rest.constant} - (test->op == Op::Less ? 1 : 0), times);
                if (test->op == Op::NotEqual) {
                    stop = std::min(stop.value_or(least), least);
                } else if (times > 0) {
                    bound = std::max(bound.value_or(least), least);
                }
            }
        }
        if (bound || !stop) return bound || sign_ < 0 ? bound : 0;
        return sign_ > 0 ? std::min<i128>(*stop, 0) : *stop;
    }

    Evaluator& evaluator_;
    int sign_;
};

struct Steps {
    bool complete = false;
    i128 least = kMaxInt;
    i128 most = kMinInt;
};

// By how much the first moves of a position lower its number.
Steps steps_from(Interpreter& interpreter, const Position& start) {
    Steps steps;
    std::optional<Meter::Trial> trial;
    try {
        if (interpreter.ending(start) != Result::Continue) return steps;
        steps.complete = interpreter.each_move(start, [&](const Step& step) {
            for (const Position& part : step.parts) {
                const i128 fall = i128{start.state[0].number()} - part.state[0].number();
                steps.least = std::min(steps.least, fall);
                steps.most = std::max(steps.most, fall);
                if (!trial)
                    trial.emplace(interpreter.evaluator().meter(), Clock::now() + kSurveyTime);
            }
            return true;
        });
    } catch (const TrialOver&) {
        steps.complete = false;
    } catch (const PlayError&) {
        throw Unproved{"a move from the start raises an error"};
    }
    return steps;
}

// A number above the start where play seems to be over, found by doubling and then halving.
i64 probe_ceiling(Interpreter& interpreter, Position position) {
    const i64 start = position.state[0].number();
    const auto is_over = [&](i64 distance) {
        position.state[0] = Value(start + distance);
        try {
            return interpreter.ending(position) != Result::Continue ||
                   interpreter.is_stuck(position);
        } catch (const PlayError&) {
            return true;
        }
    };
    i64 over = 1;
    for (; !is_over(over); over *= 2) {
        if (over >= kMaxRows) throw Unproved{"no bound was found for the rising number"};
    }
    for (i64 playing = over / 2; over - playing > 1;) {
        const i64 middle = std::midpoint(playing, over);
        (is_over(middle) ? over : playing) = middle;
    }
    return start + over;
}

}  // namespace

std::vector<ExprPtr> constraints_of(const MoveForm& move, const Path& path) {
    std::vector<ExprPtr> constraints;
    for (const auto& [variable, source] : move.choices) {
        if (source->op == Op::Range) add_at_most(move, source->args[0], variable, constraints);
        if (source->op == Op::Range || source->op == Op::Primes || source->op == Op::Divisors) {
            add_at_most(move, variable, source->args.back(), constraints);
        }
    }
    for (const ExprPtr& condition : path.conditions) {
        if (condition->op == Op::LessEqual && condition->arg(0).type.is_number()) {
            add_at_most(move, condition->args[0], condition->args[1], constraints);
        } else {
            constraints.push_back(condition);
        }
    }
    return constraints;
}

LineSurvey survey_line(Interpreter& interpreter, const NormalForm* form,
                       std::span<const Position> starts) {
    if (interpreter.program().state != std::vector{kInt})
        throw Unproved{"the state is not one number"};
    const auto [lowest, highest] = std::minmax_element(starts.begin(), starts.end());
    if (lowest->state[0].number() < -kLargest || highest->state[0].number() > kLargest) {
        throw Unproved{"the number is too large for a table"};
    }
    Steps steps = steps_from(interpreter, *highest);
    if (steps.least <= 0 || steps.least > steps.most) steps = steps_from(interpreter, *lowest);
    if (steps.least > steps.most) throw Unproved{"play is over within one move"};
    if (steps.least <= 0 && steps.most >= 0)
        throw Unproved{"the number does not always fall, or always rise"};

    const int sign = steps.least > 0 ? 1 : -1;
    const i128 bottom = i128{sign} * (sign > 0 ? lowest : highest)->state[0].number();
    const i128 top = i128{sign} * (sign > 0 ? highest : lowest)->state[0].number();
    std::optional<i128> edge = form != nullptr
                                   ? EdgeFinder(interpreter.evaluator(), sign).lowest_height(*form)
                                   : std::nullopt;
    if (!edge && sign < 0) edge = -probe_ceiling(interpreter, *lowest);
    edge = std::min(edge.value_or(0), bottom);
    if (top - *edge >= kMaxRows) throw Unproved{"the number is too large for a table"};

    const Line line{sign, static_cast<i64>(*edge * sign), static_cast<i64>(top - *edge + 1)};
    const i128 shortest = sign > 0 ? steps.least : -steps.most;
    if (line.rows > kFewRows && steps.complete && shortest > kLongStep) {
        throw Unproved{"every move is long, so play reaches few of the numbers"};
    }
    return {line, static_cast<i64>(std::min<i128>(sign > 0 ? steps.most : -steps.least, line.rows)),
            !steps.complete};
}

}  // namespace whowins::analysis
