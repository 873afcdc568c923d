// A choice with few values is gone through, so that anything may be asked of it, as in
// `code[k - 1] & 4`. A long range becomes a variable, and what reads it has to be linear.
#include "analysis/shapes/heap_model.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/algebra/estimator.hpp"
#include "analysis/shapes/heap_families.hpp"
#include "analysis/unproved.hpp"
#include "rules/eval/interpreter.hpp"

namespace whowins::analysis {
namespace {

// Errors are ruled out for numbers up to this size. Beyond it they could only be overflows.
constexpr i64 kChecked = i64{1} << 58;
constexpr i64 kFewToList = 16;
constexpr i64 kMaxChoices = i64{1} << 17;
constexpr const char* kMayRaise = "a move or an ending may raise an error";

class HeapReader {
public:
    HeapReader(const Program& program, const Constants& constants, int sign, Meter& meter)
        : program_(program),
          estimator_(program, constants, {{Value()}}, meter),
          reader_(estimator_.evaluator(), sign),
          maker_(meter) {
        model_.sign = sign;
        estimator_.set_state(0, Bounds::between(-kChecked, kChecked));
    }

    HeapModel run(const NormalForm& form, Goal goal) {
        model_.grundy = goal == Goal::Grundy;
        model_.stuck_value = program_.stuck == Result::Win ? 1 : 0;
        read_endings(form);
        for (index_ = 0; index_ < form.moves.size(); ++index_) {
            move_ = &form.moves[index_];
            choose(move_->choices, playing_);
        }
        std::optional<i128> edge = maker_.lowest_part();
        if (model_.sign > 0) edge = std::min<i128>(edge.value_or(0), 0);
        if (!edge || !fits_int(-*edge) || !fits_int(*edge) || (program_.splits && *edge != 0))
            throw Unproved{"no end was found to play"};
        model_.edge = static_cast<i64>(*edge * model_.sign);
        model_.families = maker_.finish(*edge);
        // Parts of size 0 were dropped.
        if (program_.splits && model_.has_move_from_zero()) throw Unproved{"the heap 0 has a move"};
        place_endings(*edge);
        return std::move(model_);
    }

private:
    Bounds need_safe(const ExprPtr& expr) {
        const std::optional<Bounds> bounds = estimator_.estimate(expr);
        if (!bounds) throw Unproved{kMayRaise};
        return *bounds;
    }

    void read_endings(const NormalForm& form) {
        for (const ExprPtr& expr : form.evaluated_by_endings) need_safe(expr);
        for (const auto& [result, condition] : form.endings) {
            if (result == Result::Draw) throw Unproved{"the game can end in a draw"};
            for (const Region& region : intersect(playing_, reader_.where(*condition)))
                endings_.emplace_back(HeapRange::of(region), result == Result::Win ? 1 : 0);
            playing_ = intersect(playing_, reader_.where(*condition, false));
        }
    }

    void place_endings(i128 edge) {
        if (!maker_.has_moves_below(edge)) model_.value_below = model_.stuck_value;
        for (const auto& [heaps, value] : endings_) {
            if (heaps.first < edge && value != model_.value_below) model_.value_below.reset();
            if (heaps.is_empty() || heaps.last < edge) continue;
            const i128 last = heaps.last == HeapRange::kEndless ? 0 : heaps.last - edge;
            const i128 first = std::max(heaps.first, edge) - edge;
            if (std::max(first, last) >= kForEver) throw Unproved{"a number is too large"};
            model_.endings.push_back(
                {static_cast<i64>(first),
                 heaps.last == HeapRange::kEndless ? kForEver : static_cast<i64>(last), value});
        }
        for (const auto& [heaps, value] : endings_) {
            if (heaps.first == -HeapRange::kEndless && heaps.last >= edge - 1)
                model_.value_below = value;
        }
    }

    // `regions` is where the earlier choices are in their ranges.
    void choose(std::span<const Choice> choices, const Regions& regions) {
        if (regions.empty()) return;
        if (choices.empty()) {
            add_paths(regions);
            return;
        }
        const auto& [variable, source] = choices.front();
        if (source->op != Op::Range) {
            const auto is_variable = [&](int slot) { return reader_.variables().contains(slot); };
            if (source->reads_state || std::ranges::any_of(source->locals, is_variable))
                throw Unproved{"a move chooses from a collection that depends on the heap"};
            estimator_.evaluator().walk(*source, [&](const Value& value) {
                fix(*choices.front().variable, value);
                choose(choices.subspan(1), regions);
                return true;
            });
            return;
        }
        const Bounds hull = need_safe(source);
        if (i128{hull.high} - hull.low < kFewToList &&
            stays_within(*source, hull.low, hull.high, regions)) {
            go_through(choices, regions, hull.low, hull.high);
            return;
        }
        const size_t families_before = maker_.size();
        const std::map<int, int> variables_before = reader_.variables();
        try {
            make_variable(*variable, hull);
            choose(choices.subspan(1), within_range(choices.front(), regions));
            reader_.variables() = variables_before;
        } catch (const Unproved&) {
            reader_.variables() = variables_before;
            maker_.cut_back(families_before);
            const std::optional<i64> last_legal = last_legal_choice(*variable, hull);
            const i64 high = last_legal.value_or(hull.high);
            if (i128{high} - hull.low >= allowance_ ||
                !stays_within(*source, hull.low, last_legal ? std::nullopt : std::optional(high),
                              regions))
                throw;
            go_through(choices, regions, hull.low, high);
        }
    }

    // The Estimator's bounds are for heaps up to kChecked, and this is for all.
    bool stays_within(const Expr& range, i64 low, std::optional<i64> high, const Regions& regions) {
        const auto may_be_less = [&](const ExprPtr& a, const ExprPtr& b) {
            return !intersect(regions, reader_.where(*make(Op::Less, kBool, {}, {a, b}))).empty();
        };
        return !may_be_less(range.args[0], make_int(low)) &&
               !(high && may_be_less(make_int(*high), range.args[1]));
    }

    void fix(const Expr& variable, const Value& value) {
        if (--allowance_ < 0) throw Unproved{"the moves have too many cases"};
        estimator_.set_local(variable, Bounds::of(value, variable.type));
    }

    void make_variable(const Expr& variable, const Bounds& hull) {
        const int index = static_cast<int>(reader_.variables().size()) + 1;
        if (index == HeapForm::kVariables) throw Unproved{"a move has many long ranges of choices"};
        reader_.variables()[variable.slot] = index;
        estimator_.set_local(variable, Bounds::between(hull.low, hull.high));
    }

    Regions within_range(const Choice& choice, const Regions& regions) {
        const ExprPtr test = make(Op::Contains, kBool, {}, {choice.source, choice.variable});
        return intersect(regions, reader_.where(*test));
    }

    void go_through(std::span<const Choice> choices, const Regions& regions, i64 low, i64 high) {
        for (i128 value = low; value <= high; ++value) {
            fix(*choices.front().variable, Value(static_cast<i64>(value)));
            choose(choices.subspan(1), within_range(choices.front(), regions));
        }
    }

    // A bound from the conditions that read only this choice, as in `k <= 9 and is_prime(k)`.
    std::optional<i64> last_legal_choice(const Expr& variable, const Bounds& hull) {
        const auto has_no_move_from = [&](i64 low) {
            estimator_.set_local(variable, Bounds::between(low, kMaxInt));
            return std::ranges::all_of(move_->paths, [&](const Path& path) {
                return std::ranges::any_of(path.conditions, [&](const ExprPtr& condition) {
                    return !condition->reads_state &&
                           condition->locals == std::vector{variable.slot} &&
                           estimator_.decide(condition) == false;
                });
            });
        };
        for (i64 length = 1; length <= allowance_ && i128{hull.low} + length <= hull.high;
             length *= 2) {
            if (has_no_move_from(hull.low + length)) return hull.low + length - 1;
        }
        return {};
    }

    void add_paths(const Regions& regions) {
        for (const ExprPtr& expr : move_->evaluated) need_safe(expr);
        for (const Path& path : move_->paths) {
            if (path.again) throw Unproved{"a player may move again"};
            if (path.result == Result::Draw) throw Unproved{"the game can end in a draw"};
            const MoveRegion moves{{}, {}, path.result == Result::Loss, index_, chosen()};
            add_parts(path.parts, reader_.where_all(regions, path.conditions), moves);
        }
    }

    void add_parts(std::span<const std::vector<ExprPtr>> parts, const Regions& regions,
                   const MoveRegion& moves) {
        if (regions.empty()) return;
        if (parts.empty()) {
            for (const Region& region : regions) {
                MoveRegion placed = moves;
                placed.region = region;
                maker_.add(std::move(placed));
            }
            return;
        }
        for (const AffineReader::Piece& piece : reader_.number(*parts.front()[0])) {
            if (piece.divisor != 1) throw Unproved{"a move divides the heap"};
            MoveRegion longer = moves;
            longer.parts.push_back(piece.numerator.times(model_.sign));
            add_parts(parts.subspan(1), intersect(regions, {piece.region}), longer);
        }
    }

    // As many of the choices in the rules as the normal form has kept.
    std::vector<std::pair<Value, std::optional<HeapForm>>> chosen() {
        std::vector<std::pair<Value, std::optional<HeapForm>>> values;
        for (const Choice& choice : program_.moves[index_].choices) {
            const int slot = choice.variable->slot;
            const auto is_it = [&](const Choice& kept) { return kept.variable->slot == slot; };
            if (const auto at = reader_.variables().find(slot); at != reader_.variables().end()) {
                values.emplace_back(Value(), HeapForm::of_variable(at->second));
            } else if (has_one_value(*choice.source) ||
                       std::ranges::any_of(move_->choices, is_it)) {
                values.emplace_back(estimator_.evaluator().local(slot), std::nullopt);
            } else {
                break;
            }
        }
        return values;
    }

    const Program& program_;
    Estimator estimator_;
    AffineReader reader_;
    FamilyMaker maker_;
    HeapModel model_;
    Regions playing_{1};
    std::vector<std::pair<HeapRange, i64>> endings_;
    i64 allowance_ = kMaxChoices;
    size_t index_ = 0;  // Of the move in hand.
    const MoveForm* move_ = nullptr;
};

}  // namespace

bool HeapModel::splits() const {
    return std::ranges::any_of(
        families, [](const MoveFamily& family) { return family.kind == MoveFamily::Kind::Splits; });
}

bool HeapModel::has_move_from_zero() const {
    return std::ranges::any_of(families, [](const MoveFamily& family) { return family.holds(0); });
}

HeapModel find_heap_model(const Program& program, const NormalForm& form,
                          const Constants& constants, Goal goal, Meter& meter) {
    if (program.state != std::vector{kInt}) throw Unproved{"the state is not one number"};
    if (program.partizan) throw Unproved{"the moves depend on whose turn it is"};
    if (program.stuck == Result::Draw) throw Unproved{"the game has scores or draws"};
    if (program.splits && goal != Goal::Grundy) throw Unproved{"the parts have no Grundy values"};
    const auto read = [&](int sign) {
        try {
            return HeapReader(program, constants, sign, meter).run(form, goal);
        } catch (const PlayError&) {
            throw Unproved{kMayRaise};
        }
    };
    try {
        return read(1);
    } catch (const Unproved& falling) {
        if (program.splits) throw;
        try {
            return read(-1);
        } catch (const Unproved&) {
            throw Unproved{falling.missing};
        }
    }
}

}  // namespace whowins::analysis
