// Bounds are guessed from the guards, and then those that some move may break are dropped until
// the rest support each other. Each guess is widened to hold at the start.
#include "analysis/tables/box.hpp"

#include <algorithm>
#include <utility>

#include "analysis/algebra/slices.hpp"
#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

constexpr size_t kMaxGuesses = 8;  // For one side of one variable.
constexpr size_t kMaxRowsCombined = 24;

class BoxFinder {
public:
    BoxFinder(const Script& script, const NormalForm& form, i64& effort)
        : script_(script), form_(form), facts_(script.facts(effort)) {}

    Box run() {
        guess();
        while (drop_broken()) {
        }
        Box box;
        for (const ExprPtr& variable : script_.variables()) {
            const bool is_flag = variable->type == kBool || variable->op == Op::Turn;
            box.sides.push_back(is_flag ? Box::Side{make_int(0), make_int(1)} : Box::Side());
        }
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
        for (int slot = 0; slot < std::ssize(script_.program.state); ++slot) {
            if (script_.program.state[slot] != kInt || is_in_window(script_, slot)) continue;
            slots.push_back(slot);
            for (const bool is_low : {true, false})
                guesses_.push_back({slot, is_low, script_.start_at(slot, is_low)});
            offer(slot, true, {{}, 0});
            for (const Ending& ending : form_.endings) guess_from_stop(slot, ending.condition);
            for (const Window& window : script_.windows)
                offer(slot, false, linear(length_of(window.whole)));
        }
        const size_t settled = facts_.rows().size();
        each_step(script_, form_, facts_, {}, [&](auto&, auto&, const Next& next, Facts& facts) {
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
        if (next->op == Op::Choose || next->op == Op::MinOfTwo || next->op == Op::MaxOfTwo) {
            for (const ExprPtr& either : std::span(next->args).last(2))
                guess_from(slot, either, guards);
        }
        // The element of a list is as the `require` lines say that all of them are.
        if (next->op == Op::Index) {
            Facts facts = facts_;
            if (next->arg(0).op == Op::Index)
                facts.assume_element(next->args[0], next->arg(0).args[0]);
            facts.assume_element(next, next->args[0]);
            guess_by(slot, next, std::span(facts.rows()).subspan(facts_.rows().size()));
        }
        guess_by(slot, next, guards);
    }

    void guess_by(int slot, const ExprPtr& next, std::span<const Linear> guards) {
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
            return is_other ? script_.start_at(node->slot, is_low) : nullptr;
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
        each_step(script_, form_, facts_, premises,
                  [&](auto&, auto&, const Next& next, Facts& facts) {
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

// Whether play is over wherever the facts hold, with a result that does not depend on the variable.
bool is_over(const NormalForm& form, const Expr& variable, Facts& facts) {
    for (const Ending& ending : form.endings) {
        if (facts.proves(ending.condition)) return true;
        if (mentions(*ending.condition, variable) && !facts.proves(ending.condition, false))
            return false;
    }
    return std::ranges::all_of(form.moves, [&](const MoveForm& move) {
        const Facts::Scope scope(facts);
        assume_choices(move, facts);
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

}  // namespace

bool is_in_window(const Script& script, size_t slot) {
    return std::ranges::any_of(script.windows, [&](const Window& window) {
        return std::cmp_equal(window.length, slot) || std::cmp_equal(window.first, slot);
    });
}

std::vector<ExprPtr> Box::premises(const Script& script) const {
    std::vector<ExprPtr> all;
    for (int slot = 0; slot < std::ssize(script.program.state); ++slot) {
        const ExprPtr& low = sides[slot].low;
        const ExprPtr& high = sides[slot].high;
        if (low) all.push_back(apply(Op::LessEqual, low, script.state(slot)));
        if (high) all.push_back(apply(Op::LessEqual, script.state(slot), high));
    }
    return all;
}

ExprPtr Box::extent(const Script& script, const ExprPtr& number, bool is_low,
                    const std::vector<Choice>& locals) const {
    const auto of_atom = [&](const ExprPtr& atom, bool low) -> ExprPtr {
        const auto inner = [&](const ExprPtr& part) { return extent(script, part, low, locals); };
        if (atom->is_fixed()) return atom;
        if (atom->op == Op::Turn) return make_int(low ? 0 : 1);
        if (atom->op == Op::State)
            return inner(low ? sides[atom->slot].low : sides[atom->slot].high);
        if (atom->op == Op::MinOfTwo || atom->op == Op::MaxOfTwo)
            return apply(atom->op, inner(atom->args[0]), inner(atom->args[1]));
        for (const Choice& local : locals) {
            if (same(*local.variable, *atom)) return inner(local.source->args[low ? 0 : 1]);
        }
        throw Unproved{"a number has no bound"};
    };
    const Linear sum = linear(number);
    Linear bound{{}, sum.constant};
    for (const auto& [atom, factor] : sum.terms)
        bound = bound.plus(linear(of_atom(atom, is_low == (factor > 0))), factor);
    return written(bound);
}

ExprPtr Box::width(const Script& script, size_t axis) const {
    return tidied(
        shifted(apply(Op::Subtract, extent(script, sides[axis].high, false), sides[axis].low), 1));
}

Box find_box(const Script& script, const NormalForm& form, i64& effort) {
    return BoxFinder(script, form, effort).run();
}

Box without_dead_margins(const Script& script, const NormalForm& form, Box box, i64& effort) {
    Facts facts = script.facts(effort);
    for (int slot = 0; slot < std::ssize(script.program.state); ++slot) {
        const ExprPtr variable = script.state(slot);
        if (variable->type != kInt) continue;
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

}  // namespace whowins::analysis
