// The axes are chosen from the outside in. Each is one that no move left over turns back on, and
// the moves that surely advance it are then settled.
#include "analysis/tables/fill_order.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/unproved.hpp"
#include "base/text.hpp"

namespace whowins::analysis {
namespace {

constexpr size_t kMaxAxes = 6;
constexpr i64 kMaxRollingStep = 8;

// What one step does to one variable.
struct Change {
    bool never_rises, never_falls, falls, rises;
    bool can_be_short;
    bool is_chosen;  // Its next value depends on a choice.
};

// Whether the choice can be a small number wherever play is.
bool starts_small(const Expr& source) {
    if (source.op == Op::Range || source.op == Op::DivisorWalk || source.op == Op::Stride)
        return !source.arg(0).reads_state;
    return !source.reads_state || source.op == Op::Divisors || source.op == Op::Digits ||
           source.op == Op::Primes;
}

bool can_be_short(const MoveForm& move, const ExprPtr& variable, const ExprPtr& next) {
    const ExprPtr step = tidied(apply(Op::Subtract, next, variable));
    if (step->op == Op::Literal)
        return !step->is_number(0) && std::abs(step->number()) <= kDenseStep;
    const bool is_scaled = contains(*step, [](const Expr& node) {
        return node.op == Op::Literal && node.type == kInt && node.number() > kDenseStep;
    });
    const auto is_next_in_range = [&](const Choice& choice) {
        return same(*choice.variable, *next) &&
               (choice.source->op == Op::Range || choice.source->op == Op::Stride);
    };
    const bool chooses_it =
        next->op == Op::MinOfTwo || std::ranges::any_of(move.choices, is_next_in_range);
    return !is_scaled && (chooses_it || !step->reads_state) &&
           std::all_of(move.choices.begin(), move.choices.end(), [&](const Choice& choice) {
               return !step->reads_local(choice.variable->slot) || starts_small(*choice.source);
           });
}

struct Effects {
    std::vector<Change> changes;  // For each variable.
    bool changes_some = false;

    const Change& operator[](size_t slot) const { return changes[slot]; }
    bool keeps_to(const FillOrder::Axis& axis) const {
        return axis.falls ? changes[axis.slot].never_rises : changes[axis.slot].never_falls;
    }
    bool advances(const FillOrder::Axis& axis) const {
        return axis.falls ? changes[axis.slot].falls : changes[axis.slot].rises;
    }
};

Effects effects_of(const Next& now, const MoveForm& move, const Next& next, Facts& facts) {
    Effects step;
    for (size_t slot = 0; slot < now.size(); ++slot) {
        const ExprPtr& from = now[slot];
        const ExprPtr& to = next[slot];
        const bool never_rises = facts.at_most(to, from);
        const bool never_falls = facts.at_most(from, to);
        step.changes.push_back({never_rises, never_falls,
                                never_rises && facts.proves(apply(Op::Less, to, from)),
                                never_falls && facts.proves(apply(Op::Less, from, to)),
                                can_be_short(move, from, to), !to->locals.empty()});
    }
    const Facts::Scope scope(facts);
    for (size_t slot = 1; slot < now.size(); ++slot) facts.assume_value(now[slot], next[slot]);
    step.changes_some = facts.proves(apply(Op::NotEqual, now[0], next[0]));
    return step;
}

class AxisFinder {
public:
    AxisFinder(const Script& script, const std::vector<Effects>& steps)
        : script_(script), variables_(script.variables()), all_(steps), open_(steps) {}

    FillOrder run() {
        while (order_.axes.size() < variables_.size()) {
            if (!open_.empty()) order_.deciding = order_.axes.size() + 1;
            const FillOrder::Axis axis = best_axis();
            order_.axes.push_back(axis);
            std::erase_if(open_, [&](const Effects& step) { return step.advances(axis); });
        }
        if (!std::ranges::all_of(open_, &Effects::changes_some)) refuse();
        return order_;
    }

private:
    [[noreturn]] static void refuse() {
        throw Unproved{"no number is proved to fall, or to rise, with every move"};
    }

    bool is_placed(i64 slot) const {
        return std::ranges::count(order_.axes, slot, &FillOrder::Axis::slot) > 0;
    }

    // The range of a window's first index follows from its length.
    bool has_to_wait(i64 slot) const {
        return is_placed(slot) || std::ranges::any_of(script_.windows, [&](const Window& window) {
                   return window.first == slot && !is_placed(window.length);
               });
    }

    // A variable that never changes goes outermost. A flag goes outside a number where it is free
    // to, so that the rows are long.
    int rank_of(const FillOrder::Axis& axis) const {
        const auto all = [&](auto holds) { return std::ranges::all_of(all_, holds); };
        const ExprPtr& variable = variables_[axis.slot];
        const bool is_flag = variable->type == kBool || variable->op == Op::Turn;
        const bool is_still = all([&](const Effects& step) {
            return step[axis.slot].never_falls && step[axis.slot].never_rises;
        });
        const bool settles =
            std::ranges::any_of(open_, [&](const Effects& step) { return step.advances(axis); });
        const int kind = is_still        ? 4
                         : open_.empty() ? (is_flag ? 2 : 1)
                         : settles       ? 3 - is_flag
                                         : 0;
        return 2 * kind + (all([&](const Effects& step) { return step.keeps_to(axis); }) ? 1 : 0);
    }

    FillOrder::Axis best_axis() const {
        std::optional<FillOrder::Axis> best;
        for (size_t slot = 0; slot < variables_.size(); ++slot) {
            for (const bool falls : {true, false}) {
                const FillOrder::Axis axis{slot, falls};
                const auto keeps_to = [&](const Effects& step) { return step.keeps_to(axis); };
                if (has_to_wait(static_cast<i64>(slot)) || !std::ranges::all_of(open_, keeps_to))
                    continue;
                if (!best || rank_of(axis) > rank_of(*best)) best = axis;
            }
        }
        if (!best) refuse();
        return *best;
    }

    const Script& script_;
    Next variables_;
    const std::vector<Effects>& all_;
    std::vector<Effects> open_;
    FillOrder order_;
};

void need_bounded_numbers(const Script& script, const Box& box) {
    const size_t count = script.program.state.size();
    if (count == 0 || count > kMaxAxes)
        throw Unproved{fmt::format("the state is not 1 to {} ints", kMaxAxes)};
    for (int slot = 0; slot < std::ssize(script.program.state); ++slot) {
        const std::string name = quote(script.name_of(*script.state(slot)));
        if (!script.program.state[slot].is_number()) throw Unproved{name + " is not an int"};
        if (!box.sides[slot].low || !box.sides[slot].high)
            throw Unproved{name + " is not proved to stay within bounds"};
    }
}

// The lengths of all the constants together, with a little room.
ExprPtr size_of_input(const Script& script) {
    std::vector<ExprPtr> sizes = {make_int(kDenseStep)};
    for (const Setting& setting : script.program.settings) {
        if (setting.kind == Setting::Kind::Input && !setting.target->type.is_number() &&
            !setting.target->type.is_tuple())
            sizes.push_back(length_of(setting.target));
    }
    return joined(Op::Add, sizes);
}

// The variables that a step changes, if it can change each of them by little; or else none.
std::set<size_t> changed_by_little(const Effects& step) {
    std::set<size_t> slots;
    for (size_t slot = 0; slot < step.changes.size(); ++slot) {
        if (step[slot].never_falls && step[slot].never_rises) continue;
        if (!step[slot].can_be_short) return {};
        slots.insert(slot);
    }
    return slots;
}

// Each variable needs few values; or a short step that leaves those outside it alone; or a short
// step in a direction that no other variable has taken; or else to be chosen among no more values
// than the input has.
bool is_dense(const Script& script, const Box& box, const std::vector<FillOrder::Axis>& axes,
              const std::vector<Effects>& steps, Facts facts) {
    std::set<std::set<size_t>> directions;
    for (const Effects& step : steps) directions.insert(changed_by_little(step));
    for (auto axis = axes.begin(); axis != axes.end(); ++axis) {
        const auto fills = [&](const Effects& step) {
            return step[axis->slot].can_be_short &&
                   std::all_of(axes.begin(), axis, [&](const FillOrder::Axis& outer) {
                       return !step[outer.slot].falls && !step[outer.slot].rises;
                   });
        };
        const auto own = std::ranges::find_if(
            directions, [&](const std::set<size_t>& slots) { return slots.contains(axis->slot); });
        if (own != directions.end()) {
            directions.erase(own);
            continue;
        }
        const auto chooses = [&](const Effects& step) { return step[axis->slot].is_chosen; };
        const ExprPtr width = box.width(script, axis->slot);
        if (!is_in_window(script, axis->slot) && !std::ranges::any_of(steps, fills) &&
            !facts.at_most(width, make_int(kDenseStep + 1)) &&
            !(std::ranges::any_of(steps, chooses) && facts.at_most(width, size_of_input(script))))
            return false;
    }
    return true;
}

// A variable that rises may be proved to rise no further than the outermost one has moved.
ExprPtr reach_of(const Script& script, const NormalForm& form, const Box& box,
                 const std::vector<FillOrder::Axis>& axes, const Facts& known) {
    const Next now = script.variables();
    const FillOrder::Axis outer = axes.front();
    const FillOrder::Axis inner = axes.back();
    const auto is_int = [&](size_t slot) {
        return now[slot]->op == Op::State && now[slot]->type == kInt;
    };
    if (axes.size() < 2 || inner.falls || !script.has_one_start() || !is_int(outer.slot) ||
        !is_int(inner.slot) || is_in_window(script, inner.slot))
        return nullptr;
    const auto reach_at = [&](const Next& position) {
        const Linear moved =
            linear(position[outer.slot]).plus(linear(script.start()[outer.slot]), -1);
        return written(linear(script.start()[inner.slot]).plus(moved, outer.falls ? -1 : 1));
    };
    std::vector<ExprPtr> premises = box.premises(script);
    premises.push_back(apply(Op::LessEqual, now[inner.slot], reach_at(now)));
    bool holds = true;
    each_step(script, form, known, premises, [&](auto&, auto&, const Next& next, Facts& facts) {
        holds = holds && facts.at_most(next[inner.slot], reach_at(next));
    });
    Facts facts = known;
    for (const ExprPtr& premise : box.premises(script)) facts.assume(premise);
    return holds && facts.fits(reach_at(now)) ? reach_at(now) : nullptr;
}

}  // namespace

FillOrder find_fill_order(const Script& script, const NormalForm& form, const Box& box,
                          i64& effort) {
    need_bounded_numbers(script, box);
    const Facts known = script.facts(effort);
    const Next now = script.variables();
    std::vector<Effects> steps;
    each_step(script, form, known, box.premises(script),
              [&](const MoveForm& move, const Path&, const Next& next, Facts& facts) {
                  steps.push_back(effects_of(now, move, next, facts));
              });
    FillOrder order = AxisFinder(script, steps).run();
    order.is_dense = is_dense(script, box, order.axes, steps, known);
    order.reach = reach_of(script, form, box, order.axes, known);

    const FillOrder::Axis first = order.axes[0];
    if (now[first.slot]->op == Op::Turn || now[first.slot]->type == kBool) return order;
    order.longest_step = 1;
    each_step(
        script, form, known, box.premises(script),
        [&](const MoveForm&, const Path&, const Next& next, Facts& facts) {
            const ExprPtr step = first.falls
                                     ? apply(Op::Subtract, now[first.slot], next[first.slot])
                                     : apply(Op::Subtract, next[first.slot], now[first.slot]);
            while (order.longest_step && !facts.at_most(step, make_int(*order.longest_step))) {
                if (++*order.longest_step > kMaxRollingStep) order.longest_step.reset();
            }
        });
    return order;
}

}  // namespace whowins::analysis
