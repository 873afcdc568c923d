// Bounds are guessed from the guards, and then those that some move may break are dropped until
// the rest support each other. Each guess is widened to hold at the start.
#include "analysis/shapes/box.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "analysis/algebra/slices.hpp"
#include "analysis/unproved.hpp"
#include "base/text.hpp"

namespace whowins::analysis {
namespace {

constexpr size_t kMaxGuesses = 6;  // For one side of one variable.
constexpr size_t kMaxRowsCombined = 24;
constexpr size_t kMaxAxes = 3;
constexpr i64 kMaxRollingStep = 8;
// Play is taken to come to most cells if some move can make a step this short.
constexpr i64 kDenseStep = 100;

using Next = std::vector<ExprPtr>;

// Calls `visit` with each next position, while `facts` hold the conditions of the way there.
void each_step(const NormalForm& form, Facts facts, const std::vector<ExprPtr>& premises,
               FunctionRef<void(const MoveForm&, const Next&, Facts&)> visit) {
    for (const ExprPtr& premise : premises) facts.assume(premise);
    for (const Ending& ending : form.endings) facts.assume(ending.condition, false);
    for (const MoveForm& move : form.moves) {
        for (const Path& path : move.paths) {
            const Facts::Scope scope(facts);
            for (const Choice& choice : move.choices)
                facts.assume_element(choice.variable, choice.source);
            for (const ExprPtr& condition : path.conditions) facts.assume(condition);
            for (const Next& next : path.parts) visit(move, next, facts);
        }
    }
}

bool is_in_window(const Script& script, int slot) {
    return std::any_of(script.windows.begin(), script.windows.end(), [&](const Window& window) {
        return window.length == slot || window.first == slot;
    });
}

class BoxFinder {
public:
    BoxFinder(const Script& script, const NormalForm& form, i64& effort)
        : script_(script), form_(form), facts_(script.facts(effort)) {}

    Box run() {
        guess();
        while (drop_broken()) {
        }
        Box box{std::vector<Box::Side>(script_.start.size())};
        for (const Guess& guess : guesses_) {
            ExprPtr& side = guess.is_low ? box.sides[guess.slot].low : box.sides[guess.slot].high;
            side = side ? extreme(guess.is_low ? Op::MaxOfTwo : Op::MinOfTwo, side, guess.bound,
                                  facts_)
                        : guess.bound;
        }
        for (const Window& window : script_.windows) {
            const ExprPtr size = length_of(window.whole);
            box.sides[window.length] = {make_int(0), size};
            if (window.first < 0) continue;
            box.sides[window.first] = {make_int(0),
                                       apply(Op::Subtract, size, script_.state(window.length))};
        }
        return box;
    }

private:
    struct Guess {
        int slot;
        bool is_low;
        ExprPtr bound;

        ExprPtr about(const ExprPtr& number) const {
            return apply(Op::LessEqual, is_low ? bound : number, is_low ? number : bound);
        }
    };

    void guess() {
        std::vector<int> slots;
        for (int slot = 0; slot < std::ssize(script_.start); ++slot) {
            if (script_.program.state[slot] != kInt || is_in_window(script_, slot)) continue;
            slots.push_back(slot);
            for (const bool is_low : {true, false})
                guesses_.push_back({slot, is_low, script_.start_at(slot, is_low)});
            offer(slot, true, {{}, 0});
            for (const Ending& ending : form_.endings) guess_from_stop(slot, ending.condition);
        }
        const size_t settled = facts_.rows().size();
        each_step(form_, facts_, {}, [&](const MoveForm&, const Next& next, Facts& facts) {
            const auto guards = std::span(facts.rows()).subspan(settled);
            for (const int slot : slots) {
                try {
                    guess_from(slot, next[slot],
                               guards.last(std::min(guards.size(), kMaxRowsCombined)));
                } catch (const Unproved&) {
                    continue;
                }
            }
        });
    }

    // Play that stops at `i == n` may be kept on one side of n.
    void guess_from_stop(int slot, const ExprPtr& condition) {
        for (const ExprPtr& either : operands(condition, Op::Or)) {
            for (size_t side = 0; either->op == Op::Equal && side < 2; ++side) {
                if (!same(either->arg(side), *script_.state(slot))) continue;
                for (const bool is_low : {true, false})
                    offer(slot, is_low, linear(either->args[1 - side]));
            }
        }
    }

    // If g >= 0, then next - g <= next <= next + g.
    void guess_from(int slot, const ExprPtr& next, std::span<const Linear> guards) {
        if (next->op == Op::Modulo) offer(slot, false, linear(shifted(next->args[1], -1)));
        const Linear value = linear(next);
        for (const int sign : {-1, 1}) {
            offer(slot, sign < 0, value);
            for (size_t i = 0; i < guards.size(); ++i) {
                const Linear once = value.plus(guards[i], sign);
                offer(slot, sign < 0, once);
                for (size_t j = 0; j < i; ++j) offer(slot, sign < 0, once.plus(guards[j], sign));
            }
        }
    }

    void offer(int slot, bool is_low, const Linear& limit) {
        // A limit that moves with another variable, as for `lo <= hi`, may be widest at the start.
        const ExprPtr fixed = tidied(transform(written(limit), [&](const ExprPtr& node) {
            const bool is_other = node->op == Op::State && node->slot != slot && node->type == kInt;
            return is_other ? script_.start[node->slot] : nullptr;
        }));
        // The program works a bound out at once, so it must be one that cannot fail.
        if (!fixed->is_fixed() || fixed->type != kInt || !is_small(*fixed)) return;
        size_t rivals = 0;
        for (const Guess& offered : offered_) {
            if (offered.slot != slot || offered.is_low != is_low) continue;
            if (same(*offered.bound, *fixed) || ++rivals == kMaxGuesses) return;
        }
        offered_.push_back({slot, is_low, fixed});
        const ExprPtr& start = script_.start_at(slot, is_low);
        const ExprPtr bound = extreme(is_low ? Op::MinOfTwo : Op::MaxOfTwo, fixed, start, facts_);
        if (bound != start) guesses_.push_back({slot, is_low, bound});
    }

    bool drop_broken() {
        std::vector<ExprPtr> premises;
        premises.reserve(guesses_.size());
        for (const Guess& guess : guesses_)
            premises.push_back(guess.about(script_.state(guess.slot)));
        each_step(form_, facts_, premises, [&](const MoveForm&, const Next& next, Facts& facts) {
            std::erase_if(guesses_, [&](const Guess& guess) {
                return !facts.proves(guess.about(next[guess.slot]));
            });
        });
        return guesses_.size() < premises.size();
    }

    const Script& script_;
    const NormalForm& form_;
    Facts facts_;
    std::vector<Guess> offered_;
    std::vector<Guess> guesses_;
};

// What one step does to one variable.
struct Change {
    bool never_rises, never_falls, falls, rises;
    bool can_be_short;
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
    const bool chooses_it = next->op == Op::Local || next->op == Op::MinOfTwo;
    return !is_scaled && (chooses_it || !step->reads_state) &&
           std::all_of(move.choices.begin(), move.choices.end(), [&](const Choice& choice) {
               return !step->reads_local(choice.variable->slot) || starts_small(*choice.source);
           });
}

struct Effects {
    std::vector<Change> changes;  // For each variable.
    bool changes_some = false;

    const Change& operator[](int slot) const { return changes[slot]; }
};

Effects step_of(const Script& script, const MoveForm& move, const Next& next, Facts& facts) {
    Effects step;
    for (int slot = 0; slot < std::ssize(next); ++slot) {
        const ExprPtr now = script.state(slot);
        step.changes.push_back({facts.at_most(next[slot], now), facts.at_most(now, next[slot]),
                                facts.at_most(shifted(next[slot], 1), now),
                                facts.at_most(shifted(now, 1), next[slot]),
                                can_be_short(move, now, next[slot])});
    }
    const Facts::Scope scope(facts);
    for (int slot = 1; slot < std::ssize(next); ++slot)
        facts.assume_value(script.state(slot), next[slot]);
    step.changes_some = facts.proves(apply(Op::NotEqual, script.state(0), next[0]));
    return step;
}

bool orders(const std::vector<FillOrder::Axis>& axes, const Effects& step) {
    for (const auto& [slot, falls] : axes) {
        if (falls ? step[slot].falls : step[slot].rises) return true;
        if (!(falls ? step[slot].never_rises : step[slot].never_falls)) return false;
    }
    return step.changes_some;
}

std::vector<FillOrder::Axis> find_axes(const Script& script, const std::vector<Effects>& steps) {
    std::vector<int> slots(script.start.size());
    std::iota(slots.begin(), slots.end(), 0);
    do {
        const auto place = [&](int slot) { return std::find(slots.begin(), slots.end(), slot); };
        // The range of a window's first index follows from its length.
        if (std::any_of(script.windows.begin(), script.windows.end(), [&](const Window& window) {
                return place(window.first) < place(window.length);
            })) {
            continue;
        }
        for (size_t rising = 0; rising < size_t{1} << slots.size(); ++rising) {
            std::vector<FillOrder::Axis> axes;
            axes.reserve(slots.size());
            for (const int slot : slots) axes.push_back({slot, (rising >> slot & 1) == 0});
            if (std::all_of(steps.begin(), steps.end(),
                            [&](const auto& step) { return orders(axes, step); }))
                return axes;
        }
    } while (std::next_permutation(slots.begin(), slots.end()));
    throw Unproved{"no number is proved to fall, or to rise, with every move"};
}

// Whether play is over wherever the facts hold, with a result that does not depend on the variable.
bool is_over(const NormalForm& form, const Expr& variable, Facts& facts) {
    for (const Ending& ending : form.endings) {
        if (facts.proves(ending.condition)) return true;
        if (mentions(*ending.condition, variable) && !facts.proves(ending.condition, false))
            return false;
    }
    return std::ranges::all_of(form.moves, [&](const MoveForm& move) {
        const Facts::Scope scope(facts);
        for (const Choice& choice : move.choices)
            facts.assume_element(choice.variable, choice.source);
        return std::ranges::all_of(move.paths, [&](const Path& path) {
            return std::ranges::any_of(
                path.conditions, [&](const ExprPtr& test) { return facts.proves(test, false); });
        });
    });
}

// The fixed numbers that the endings and the guards compare the variable with.
std::vector<ExprPtr> thresholds_of(const NormalForm& form, const Expr& variable) {
    std::vector<ExprPtr> found;
    const auto look_at = [&](const Expr& node) {
        for (size_t side = 0; is_comparison(node) && side < 2 && found.size() < kMaxGuesses;
             ++side) {
            const ExprPtr& other = node.args[1 - side];
            if (same(node.arg(side), variable) && other->is_fixed() && is_small(*other))
                found.push_back(other);
        }
        return false;
    };
    for (const Ending& ending : form.endings) contains(*ending.condition, look_at);
    for (const MoveForm& move : form.moves) {
        for (const Path& path : move.paths) {
            for (const ExprPtr& condition : path.conditions) contains(*condition, look_at);
        }
    }
    return found;
}

void need_bounded_ints(const Script& script, const Box& box) {
    if (script.start.empty() || script.start.size() > kMaxAxes)
        throw Unproved{fmt::format("the state is not 1 to {} ints", kMaxAxes)};
    for (int slot = 0; slot < std::ssize(script.start); ++slot) {
        const std::string name = quote(script.name_of(*script.state(slot)));
        if (script.program.state[slot] != kInt) throw Unproved{name + " is not an int"};
        if (!box.sides[slot].low || !box.sides[slot].high)
            throw Unproved{name + " is not proved to stay within bounds"};
    }
}

}  // namespace

std::vector<ExprPtr> Box::premises(const Script& script) const {
    std::vector<ExprPtr> all;
    for (int slot = 0; slot < std::ssize(sides); ++slot) {
        const ExprPtr& low = sides[slot].low;
        const ExprPtr& high = sides[slot].high;
        if (low) all.push_back(apply(Op::LessEqual, low, script.state(slot)));
        if (high) all.push_back(apply(Op::LessEqual, script.state(slot), high));
    }
    return all;
}

Box find_box(const Script& script, const NormalForm& form, i64& effort) {
    return BoxFinder(script, form, effort).run();
}

Box without_dead_margins(const Script& script, const NormalForm& form, Box box, i64& effort) {
    Facts facts = script.facts(effort);
    for (int slot = 0; slot < std::ssize(box.sides); ++slot) {
        const ExprPtr variable = script.state(slot);
        const auto cut = [&](ExprPtr& bound, const ExprPtr& threshold, i64 outwards) {
            const auto is_beyond = [&](const ExprPtr& a, const ExprPtr& b) {
                return outwards < 0 ? apply(Op::LessEqual, a, b) : apply(Op::LessEqual, b, a);
            };
            const Op outer = outwards < 0 ? Op::MinOfTwo : Op::MaxOfTwo;
            const ExprPtr edge =
                extreme(outer, threshold, script.start_at(slot, outwards < 0), facts);
            if (facts.proves(is_beyond(shifted(edge, outwards * kDenseStep), bound))) return false;
            {
                const Facts::Scope scope(facts);
                facts.assume(is_beyond(variable, threshold));
                if (!is_over(form, *variable, facts)) return false;
            }
            bound = extreme(outwards < 0 ? Op::MaxOfTwo : Op::MinOfTwo, bound, edge, facts);
            return true;
        };
        Box::Side& side = box.sides[slot];
        for (const ExprPtr& threshold :
             is_in_window(script, slot) ? std::vector<ExprPtr>() : thresholds_of(form, *variable)) {
            for (const i64 beyond : {0, 1}) {
                side.may_pass_low =
                    side.may_pass_low || cut(side.low, shifted(threshold, -beyond), -1);
                side.may_pass_high =
                    side.may_pass_high || cut(side.high, shifted(threshold, beyond), 1);
            }
        }
    }
    return box;
}

FillOrder find_fill_order(const Script& script, const NormalForm& form, const Box& box,
                          i64& effort) {
    need_bounded_ints(script, box);
    const Facts known = script.facts(effort);
    std::vector<Effects> steps;
    each_step(form, known, box.premises(script),
              [&](const MoveForm& move, const Next& next, Facts& facts) {
                  steps.push_back(step_of(script, move, next, facts));
              });
    FillOrder sweep{find_axes(script, steps), 1, true};

    // Each variable needs a short step that leaves those inside it alone, or else few values.
    for (auto axis = sweep.axes.begin(); axis != sweep.axes.end(); ++axis) {
        const auto fills = [&](const Effects& step) {
            return step[axis->slot].can_be_short &&
                   std::all_of(sweep.axes.begin(), axis, [&](const FillOrder::Axis& outer) {
                       return !step[outer.slot].falls && !step[outer.slot].rises;
                   });
        };
        const Box::Side& side = box.sides[axis->slot];
        const ExprPtr width = tidied(apply(Op::Subtract, side.high, side.low));
        sweep.is_dense =
            sweep.is_dense &&
            (is_in_window(script, axis->slot) || std::any_of(steps.begin(), steps.end(), fills) ||
             (width->op == Op::Literal && width->number() <= kDenseStep));
    }

    const auto [slot, falls] = sweep.axes[0];
    const ExprPtr now = script.state(slot);
    each_step(
        form, known, box.premises(script), [&](const MoveForm&, const Next& next, Facts& facts) {
            const ExprPtr step =
                falls ? apply(Op::Subtract, now, next[slot]) : apply(Op::Subtract, next[slot], now);
            while (sweep.longest_step && !facts.at_most(step, make_int(*sweep.longest_step))) {
                if (++*sweep.longest_step > kMaxRollingStep) sweep.longest_step.reset();
            }
        });
    return sweep;
}

}  // namespace whowins::analysis
