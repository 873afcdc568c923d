#include "analysis/shapes/subset_shape.hpp"

#include <algorithm>

#include "analysis/moves/substitution.hpp"
#include "analysis/shapes/removals.hpp"
#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

constexpr const char* kNoPool = "no variable loses or gains one element with each move";

// Whether `next` is the variable plus something that does not depend on the state.
bool only_adds(const Expr& next, int slot) {
    if (next.op == Op::State) return next.slot == slot;
    if (next.op != Op::Add && next.op != Op::Subtract) return false;
    if (next.op == Op::Add && !next.arg(0).reads_state) return only_adds(next.arg(1), slot);
    return !next.arg(1).reads_state && only_adds(next.arg(0), slot);
}

class ShapeFinder {
public:
    ShapeFinder(const Program& program, const Pool& pool)
        : shape_{pool, static_cast<int>(program.state.size()), {}, {}, {}, {}},
          pool_(shape_.pool) {}

    // Whether every move that play goes on from changes one cell.
    bool fits(const NormalForm& form) const {
        bool any = false;
        for (const MoveForm& move : form.moves) {
            for (const Path& path : move.paths) {
                if (path.parts.empty()) continue;
                if (!pool_.match_change(*path.parts[0][pool_.variable()->slot])) return false;
                any = true;
            }
        }
        return any;
    }

    SubsetShape run(const NormalForm& form) {
        for (const MoveForm& move : form.moves) add(move);
        element_ = nullptr;
        next_pool_ = nullptr;
        for (const Ending& ending : form.endings)
            shape_.endings.push_back({ending.result, rewrite(ending.condition)});
        shape_.evaluated_by_endings = form.evaluated_by_endings;
        return std::move(shape_);
    }

private:
    void add(MoveForm move) {
        std::vector<ExprPtr> from_sources;
        for (const Choice& choice : move.choices) read_source(choice, from_sources);
        element_ = nullptr;
        next_pool_ = nullptr;
        for (Path& path : move.paths) {
            path.conditions.insert(path.conditions.begin(), from_sources.begin(),
                                   from_sources.end());
            if (!path.parts.empty()) read_effect(path);
        }
        if (!element_ && !move.paths.empty()) find_read(move.paths[0].conditions);
        if (!element_) throw Unproved{"a move takes no element"};
        for (Path& path : move.paths) {
            for (ExprPtr& condition : path.conditions) condition = rewrite(condition);
        }
        shape_.takings.push_back({std::move(move), element_});
    }

    void find_read(const std::vector<ExprPtr>& exprs) {
        for (const ExprPtr& expr : exprs) {
            if (element_) return;
            if (const auto read = pool_.match_read(expr)) element_ = read->element;
            if (expr->op != Op::Each) find_read(expr->args);
        }
    }

    void read_source(const Choice& choice, std::vector<ExprPtr>& conditions) {
        const Expr& source = *choice.source;
        const ExprPtr member =
            make(Op::Contains, kBool, source.span, {pool_.variable(), choice.variable});
        if (pool_.has_members() && pool_.is_variable(source)) {
            shape_.needs_ones = true;
            conditions.push_back(member);
        } else if (source.op == Op::Difference && !source.arg(0).reads_state &&
                   pool_.is_variable(source.arg(1))) {
            shape_.needs_zeros = true;
            conditions.push_back(make(Op::Not, kBool, source.span, {member}));
        } else {
            const auto without_length = [&](const ExprPtr& node) {
                return pool_.is_fixed_length(*node) ? make_int(0) : nullptr;
            };
            if (transform(choice.source, without_length)->reads_state)
                throw Unproved{"a move's choices depend on the position"};
        }
    }

    void read_effect(const Path& path) {
        if (path.again) throw Unproved{"a player may move again"};
        const std::vector<ExprPtr>& next = path.parts[0];
        for (int slot = 0; slot < std::ssize(next); ++slot) {
            if (slot == pool_.variable()->slot) continue;
            if (!next[slot]->type.is_number() || !only_adds(*next[slot], slot)) {
                throw Unproved{"other state does not follow from the elements taken"};
            }
        }
        const ExprPtr& pool = next[pool_.variable()->slot];
        if (next_pool_ && !same(*next_pool_, *pool))
            throw Unproved{"the branches of a move take different elements"};
        next_pool_ = pool;
        element_ = pool_.match_change(*pool);
    }

    const SubsetShape::Tally& tally(const ExprPtr& value) {
        for (const SubsetShape::Tally& known : shape_.tallies) {
            if (known.value == value || (known.value && value && same(*known.value, *value)))
                return known;
        }
        const int slot = shape_.cell_slot + 1 + 2 * static_cast<int>(shape_.tallies.size());
        return shape_.tallies.emplace_back(SubsetShape::Tally{value, slot, slot + 1});
    }

    static ExprPtr stand_in(int slot) { return make(Op::State, kInt, {}, {}, slot); }

    // An additive expression over the pool after the move, rewritten; or null.
    ExprPtr tally_after(const ExprPtr& expr) {
        if (!next_pool_) return nullptr;
        bool reads_before = false;
        const ExprPtr before = transform(expr, [&](const ExprPtr& node) {
            reads_before = reads_before || pool_.is_variable(*node);
            return same(*node, *next_pool_) ? pool_.variable() : nullptr;
        });
        if (reads_before || !pool_.is_additive(*before)) return nullptr;
        const SubsetShape::Tally& found = tally(before);
        return make(Op::Add, kInt, expr->span, {stand_in(found.slot), stand_in(found.gain_slot)});
    }

    ExprPtr rewrite(const ExprPtr& expr) {
        return transform(expr, [&](const ExprPtr& node) -> ExprPtr {
            if (!node->reads_state) return node;
            if (const auto read = pool_.match_read(node);
                read && element_ && same(*read->element, *element_)) {
                return read->over(stand_in(shape_.cell_slot));
            }
            if (pool_.is_additive(*node)) return stand_in(tally(node).slot);
            if (ExprPtr after = tally_after(node)) return after;
            if ((node->op == Op::Equal || node->op == Op::NotEqual) &&
                node->arg(1).op == Op::Literal && !node->arg(1).type.is_number() &&
                node->arg(1).value.size() == 0) {
                return rewrite(
                    make(node->op, kBool, node->span,
                         {make(Op::Length, kInt, node->span, {node->args[0]}), make_int(0)}));
            }
            if (node->op == Op::Turn)
                return make(Op::Modulo, kInt, node->span,
                            {stand_in(tally(nullptr).slot), make_int(2)});
            if (node->op != Op::State) return nullptr;
            if (pool_.is_variable(*node))
                throw Unproved{"a condition looks at more than sums over the elements taken"};
            return stand_in(tally(node).slot);
        });
    }

    SubsetShape shape_;
    const Pool& pool_;
    // About the move in hand.
    ExprPtr element_;
    ExprPtr next_pool_;
};

// `win if any(... for k in ...)`, as the last ending, says that some k is a
// winning move.
std::optional<NormalForm> with_last_ending_as_move(NormalForm form) {
    if (form.endings.empty() || form.endings.back().result != Result::Win) return {};
    const ExprPtr any = form.endings.back().condition;
    if (any->op != Op::Any || any->arg(0).type != kBool || !any->reads_state) return {};
    const Expr& each = any->arg(0);
    Path path;
    path.result = Result::Win;
    ExprPtr clause = each.args[1];
    for (; clause->op == Op::When; clause = clause->args[1])
        add_conjuncts(clause->args[0], true, path.conditions);
    if (clause->op == Op::Each) return {};
    add_conjuncts(clause, true, path.conditions);
    const Choice choice{make(Op::Local, each.arg(0).type.element(), each.span, {}, each.slot),
                        each.args[0]};
    form.moves.push_back({{choice}, {path}, {}});
    form.endings.pop_back();
    return form;
}

SubsetShape shape_of(Program& program, const NormalForm& form) {
    Unproved reason{kNoPool};
    for (int slot = 0; slot < std::ssize(program.state); ++slot) {
        for (const Pool::Kind kind : Pool::kinds_for(program.state[slot])) {
            const Pool pool(make(Op::State, program.state[slot], {}, {}, slot), kind);
            NormalForm reworded = form;
            for (MoveForm& move : reworded.moves) {
                if (kind != Pool::Kind::Remaining) break;
                move = remove_by_value(move, pool.variable(), program.locals++).value_or(move);
            }
            ShapeFinder finder(program, pool);
            if (!finder.fits(reworded)) continue;
            try {
                return finder.run(reworded);
            } catch (const Unproved& unproved) {
                reason = unproved;
            }
        }
    }
    throw Unproved{reason};
}

}  // namespace

SubsetShape find_subset_shape(Program& program, const NormalForm& form) {
    if (program.scoring || program.splits) throw Unproved{"the game has a score or splits"};
    try {
        return shape_of(program, form);
    } catch (const Unproved&) {
        const std::optional<NormalForm> reworded = with_last_ending_as_move(form);
        if (!reworded) throw;
        return shape_of(program, *reworded);
    }
}

}  // namespace whowins::analysis
