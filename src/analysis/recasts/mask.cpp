// Every move flips one more bit, so play ends, and the turn follows from how many are flipped. Any
// other variable must gain, with each move, an amount that depends only on the number moved; then
// it follows from the set, in whatever order that came about.
#include "analysis/recasts/mask.hpp"

#include <algorithm>

#include "analysis/algebra/slices.hpp"
#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

using Kind = Statement::Kind;

// What a set of a whole range, or a range, runs over; or null.
ExprPtr as_range(const Script& script, const ExprPtr& written) {
    ExprPtr source = script.definition_of(written);
    if (source->op == Op::Range) return source;
    if (source->op == Op::ToSet) return as_range(script, source->args[0]);
    const std::span<const i64> members = source->value.numbers();
    if (source->op == Op::Literal && source->type == kSet && !members.empty() &&
        i128{members.back()} - members.front() + 1 == std::ssize(members)) {
        return range_of(make_int(members.front()), make_int(members.back()));
    }
    return nullptr;
}

class MaskFinder {
public:
    MaskFinder(const Script& script, int slot)
        : script_(script), set_(script.state(slot)), gains_(script.start().size()) {}

    // The range that the members come from, or null.
    ExprPtr run(const NormalForm& form) {
        const ExprPtr start = script_.definition_of(script_.start()[set_->slot]);
        range_ = as_range(script_, start);
        shrinks_ = range_ != nullptr;
        if (!shrinks_ && (start->op != Op::Literal || start->value.size() > 0)) return nullptr;
        for (const MoveForm& move : form.moves) {
            for (const Path& path : move.paths) {
                if (!path.parts.empty() && !flips_one(move, path)) return nullptr;
            }
        }
        return range_;
    }

    bool shrinks() const { return shrinks_; }

private:
    bool flips_one(const MoveForm& move, const Path& path) {
        const Expr& next = *path.parts[0][set_->slot];
        if (next.op != (shrinks_ ? Op::Difference : Op::Union) || !same(next.arg(0), *set_) ||
            next.arg(1).op != Op::SetOf || next.arg(1).args.size() != 1) {
            return false;
        }
        const ExprPtr& moved = next.arg(1).args[0];
        const auto choice =
            std::find_if(move.choices.begin(), move.choices.end(),
                         [&](const Choice& one) { return same(*one.variable, *moved); });
        return choice != move.choices.end() && is_fresh(*choice, path) &&
               follows(moved, path.parts[0]);
    }

    // Whether the choice is a number of the range that has not been moved yet.
    bool is_fresh(const Choice& choice, const Path& path) {
        ExprPtr source = choice.source;
        if (shrinks_ && same(*source, *set_)) return true;
        const ExprPtr member = make(Op::Contains, kBool, {}, {set_, choice.variable});
        const ExprPtr wanted = shrinks_ ? member : negated(member);
        if (!shrinks_ && source->op == Op::Difference && same(source->arg(1), *set_)) {
            source = ExprPtr(source->args[0]);
        } else if (std::none_of(
                       path.conditions.begin(), path.conditions.end(),
                       [&](const ExprPtr& condition) { return same(*condition, *wanted); })) {
            return false;
        }
        const ExprPtr range = as_range(script_, source);
        if (!range || !range->is_fixed()) return false;
        if (!range_) range_ = range;
        return same(*range, *range_);
    }

    bool follows(const ExprPtr& moved, const std::vector<ExprPtr>& next) {
        const ExprPtr any_number = make(Op::Constant, kInt, {}, {}, -1);
        for (int slot = 0; slot < std::ssize(next); ++slot) {
            if (slot == set_->slot) continue;
            if (script_.program.state[slot] != kInt) return false;
            const ExprPtr gain = substituted(
                tidied(apply(Op::Subtract, next[slot], script_.state(slot))), *moved, any_number);
            if (!gains_[slot]) gains_[slot] = gain;
            if (!gain->is_fixed() || !same(*gain, *gains_[slot])) return false;
        }
        return true;
    }

    const Script& script_;
    ExprPtr set_;
    ExprPtr range_;
    bool shrinks_ = false;
    std::vector<ExprPtr> gains_;
};

class MaskRewriter {
public:
    MaskRewriter(Script& script, int slot, ExprPtr range)
        : script_(script), set_(script.state(slot)), range_(std::move(range)) {}

    void rewrite(ExprPtr& expr) { expr = transform(expr, rule_); }

    void rewrite(Move& move) {
        masks_.clear();
        in_range_.clear();
        Block guards;
        for (Choice& choice : move.choices) {
            const ExprPtr source = choice.source;
            const bool is_rest = source->op == Op::Difference && same(source->arg(1), *set_);
            const ExprPtr range = as_range(script_, is_rest ? source->args[0] : source);
            const bool is_whole = range && same(*range, *range_);
            if (is_whole || same(*source, *set_)) in_range_.insert(choice.variable->slot);
            // A later source may rely on the guard, so only the last choice can have one.
            if (&choice == &move.choices.back() &&
                (same(*source, *set_) || (is_rest && is_whole))) {
                const ExprPtr test = has_bit(bits(set_), choice.variable);
                guards.push_back(statement_of(Kind::Require, is_rest ? negated(test) : test));
                choice.source = range_;
            } else {
                rewrite(choice.source);
            }
        }
        rewrite(move.body);
        move.body.insert(move.body.begin(), guards.begin(), guards.end());
    }

private:
    void rewrite(Block& block) {
        for (Statement& statement : block) {
            if (statement.kind == Kind::Let && !changing_.contains(statement.target->slot) &&
                is_mask(*statement.value)) {
                masks_.insert(statement.target->slot);
                statement.value = bits(statement.value);
                statement.target = bits(statement.target);
                continue;
            }
            ExprPtr next;
            if (statement.kind == Kind::Split) {
                next = statement.parts[0].values[set_->slot];
                if (!is_mask(*next)) throw Unproved{"the set is changed in several steps"};
            }
            each_expression(statement, [&](ExprPtr& expr) { rewrite(expr); });
            if (next) statement.parts[0].values[set_->slot] = bits(next);
            rewrite(statement.body);
            rewrite(statement.otherwise);
        }
    }

    bool is_mask(const Expr& expr) const {
        if (expr.type != kSet) return false;
        if (expr.op == Op::Local) return masks_.contains(expr.slot);
        if (expr.op != Op::Union && expr.op != Op::Difference) return same(expr, *set_);
        const Expr& one = expr.arg(1);
        return is_mask(expr.arg(0)) && one.op == Op::SetOf && one.args.size() == 1 &&
               one.arg(0).op == Op::Local && in_range_.contains(one.arg(0).slot);
    }

    ExprPtr place(const ExprPtr& number) const {
        return tidied(apply(Op::Subtract, number, range_->args[0]));
    }

    ExprPtr bits(const ExprPtr& mask) const {
        if (is_variable(*mask)) return make(mask->op, kInt, {}, {}, mask->slot);
        const ExprPtr bit = apply(Op::ShiftLeft, make_int(1), place(mask->arg(1).args[0]));
        if (mask->op == Op::Union) return apply(Op::BitOr, bits(mask->args[0]), bit);
        return apply(Op::BitAnd, bits(mask->args[0]), make(Op::Invert, kInt, {}, {bit}));
    }

    ExprPtr has_bit(const ExprPtr& mask, const ExprPtr& number) const {
        const ExprPtr bit =
            apply(Op::BitAnd, apply(Op::ShiftRight, mask, place(number)), make_int(1));
        return apply(Op::NotEqual, bit, make_int(0));
    }

    ExprPtr loop(const ExprPtr& mask, const ExprPtr& member, const ExprPtr& inner) const {
        const ExprPtr kept = make(Op::When, inner->type, {}, {has_bit(bits(mask), member), inner});
        return make(Op::Each, inner->type, {}, {range_, kept}, member->slot);
    }

    ExprPtr over_bits(const ExprPtr& node) {
        const auto members = [&](const ExprPtr& mask) {
            const ExprPtr member = script_.new_local(kInt);
            return loop(mask, member, member);
        };
        if (is_mask(*node))
            return make(Op::ToSet, kSet, {}, {make(Op::Collect, kIntList, {}, {members(node)})});
        if (node->args.empty() || !is_mask(node->arg(0))) return nullptr;
        const ExprPtr& mask = node->args[0];
        switch (node->op) {
            case Op::Length: return make(Op::Popcount, kInt, {}, {bits(mask)});
            case Op::Total: return make(Op::Sum, kInt, {}, {members(mask)});
            case Op::Each:
                return loop(mask, make(Op::Local, kInt, {}, {}, node->slot),
                            transform(node->args[1], rule_));
            case Op::Contains: {
                const ExprPtr number = transform(node->args[1], rule_);
                const ExprPtr inside = apply(Op::And, apply(Op::LessEqual, range_->args[0], number),
                                             apply(Op::LessEqual, number, range_->args[1]));
                return apply(Op::And, inside, has_bit(bits(mask), number));
            }
            default: return nullptr;
        }
    }

    Script& script_;
    ExprPtr set_;
    ExprPtr range_;
    Rule rule_ = [this](const ExprPtr& node) { return over_bits(node); };
    std::set<int> changing_ = script_.changing();
    // Of the move in hand: the locals that hold masks, and the choices that lie in the range.
    std::set<int> masks_;
    std::set<int> in_range_;
};

std::optional<Mask::Picks> picks_in(Script& script, const NormalForm& form, const Mask& mask) {
    if (script.program.state.size() != 1 || !form.endings.empty() || form.moves.size() != 1 ||
        form.moves[0].choices.size() != 1 || form.moves[0].paths.size() != 1)
        return {};
    const Path& path = form.moves[0].paths[0];
    const ExprPtr set = script.state(0);
    const ExprPtr& number = form.moves[0].choices[0].variable;
    const auto is_membership = [&](const ExprPtr& test) {
        const ExprPtr member = make(Op::Contains, kBool, {}, {set, number});
        return same(*test, mask.shrinks ? *member : *negated(member));
    };
    if (!path.score || path.again || !std::ranges::all_of(path.conditions, is_membership))
        return {};
    const ExprPtr left = script.new_local(kInt, "count");
    const ExprPtr taken = apply(Op::Subtract, mask.size, left);
    const ExprPtr points = transform(path.score, [&](const ExprPtr& node) -> ExprPtr {
        if (node->op == Op::Turn)
            return apply(Op::Modulo, shifted(taken, script.turn), make_int(2));
        if (node->op != Op::Length) return nullptr;
        if (same(node->arg(0), *set)) return mask.shrinks ? left : taken;
        if (!same(node->arg(0), *path.parts[0][0])) return nullptr;
        return mask.shrinks ? shifted(left, -1) : shifted(taken, 1);
    });
    if (points->reads_state) return {};
    return Mask::Picks{points, number, left};
}

}  // namespace

Mask use_bit_mask(Script& script, const NormalForm& form, i64& effort) {
    const Program& rules = script.program;
    if (rules.splits || script.is_sum || (rules.partizan && script.moves_again))
        throw Unproved{"the position does not follow from a set"};
    for (int slot = 0; slot < std::ssize(rules.state); ++slot) {
        if (rules.state[slot] != kSet) continue;
        MaskFinder finder(script, slot);
        const ExprPtr range = finder.run(form);
        if (!range) continue;
        Facts facts = script.facts(effort);
        const ExprPtr count =
            tidied(shifted(apply(Op::Subtract, range->args[1], range->args[0]), 1));
        if (facts.at_least(count, kMaxMaskBits + 1)) throw Unproved{"the set is too large"};

        Script masked = script;
        MaskRewriter rewriter(masked, slot, range);
        for (Ending& ending : masked.program.endings) rewriter.rewrite(ending.condition);
        for (Move& move : masked.program.moves) rewriter.rewrite(move);
        const ExprPtr size = masked.keep("bits", extreme(Op::MaxOfTwo, count, make_int(0), facts));
        Mask mask{slot, range->args[0], size, finder.shrinks()};
        mask.picks = picks_in(masked, form, mask);
        masked.program.state[slot] = kInt;
        masked.starts[0].values[slot] =
            finder.shrinks() ? shifted(apply(Op::ShiftLeft, make_int(1), size), -1) : make_int(0);
        for (Part& position : masked.asked) {
            const ExprPtr member = masked.new_local(kInt);
            position.values[slot] = fold_over(
                Op::Sum, member, position.values[slot],
                apply(Op::ShiftLeft, make_int(1), apply(Op::Subtract, member, mask.first)));
        }
        script = std::move(masked);
        return mask;
    }
    throw Unproved{"no set loses or gains one number of a range with each move"};
}

}  // namespace whowins::analysis
