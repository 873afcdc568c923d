// Two variables are interchangeable if the rules read the same with their names exchanged.
//
// The order of a list is free if the rules use its indices only to reach elements and to tell them
// apart, and the whole list only in ways that ignore order. This is the "scalarset" condition of Ip
// and Dill (Better verification through symmetry, 1996). A move that takes each pair of indices
// once, as in `j in 0..i-1`, also has to read the same with the two exchanged.
#include "analysis/shapes/interchangeable.hpp"

#include <algorithm>
#include <map>

#include "analysis/moves/spelling.hpp"
#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

constexpr i64 kMaxNodesChecked = 100'000;
constexpr size_t kMaxVariables = 16;

// What a value becomes when the list is rearranged.
enum class Motion : u8 {
    Steady,      // It stays the same.
    Index,       // It is an index that follows its element.
    Rearranged,  // It is a list that keeps its elements, in another order.
};

[[noreturn]] void depends_on_order() { throw Unproved{"the rules may depend on the order"}; }

class OrderCheck {
public:
    OrderCheck(const Program& rules, int slot) : rules_(rules), slot_(slot) {}

    void run() {
        for (const Ending& ending : rules_.endings) need(Motion::Steady, *ending.condition);
        for (const Move& move : rules_.moves) check(move);
    }

private:
    bool is_list(const Expr& expr) const { return expr.op == Op::State && expr.slot == slot_; }

    bool is_index(const Expr& expr) const {
        const auto known = motions_.find(expr.slot);
        return expr.op == Op::Local && known != motions_.end() && known->second == Motion::Index;
    }

    bool is_last_index(const Expr& expr) const {
        return expr.op == Op::Subtract && expr.arg(0).op == Op::Length &&
               is_list(expr.arg(0).arg(0)) && expr.arg(1).is_number(1);
    }

    // The index that is one away from the expression, as i is from `i + 1` or `i - 1`; or null.
    const Expr* index_beside(const Expr& expr, Op op) const {
        return expr.op == op && is_index(expr.arg(0)) && expr.arg(1).is_number(1) ? &expr.arg(0)
                                                                                  : nullptr;
    }

    bool is_all_indices(const Expr& source) const {
        return source.op == Op::Range && source.arg(0).is_number(0) && is_last_index(source.arg(1));
    }

    // The index i, for `0..i-1` and for `i+1..len(xs)-1`; or null.
    const Expr* partner_in(const Expr& source) const {
        if (source.op != Op::Range) return nullptr;
        if (source.arg(0).is_number(0)) return index_beside(source.arg(1), Op::Subtract);
        return is_last_index(source.arg(1)) ? index_beside(source.arg(0), Op::Add) : nullptr;
    }

    void check(const Move& move) {
        is_replaced_ = false;
        Renaming renaming;
        std::set<int> whole_choices;
        std::optional<std::pair<int, int>> pair;
        for (const auto& [variable, source] : move.choices) {
            const Expr* partner = partner_in(*source);
            if (partner != nullptr && !pair && whole_choices.contains(partner->slot)) {
                pair = {partner->slot, variable->slot};
                motions_[variable->slot] = Motion::Index;
            } else {
                if (is_all_indices(*source)) whole_choices.insert(variable->slot);
                motions_[variable->slot] = element_motion(*source);
            }
            if (is_index(*variable)) renaming.indices.insert(variable->slot);
        }
        check(move.body);
        if (!pair) return;

        Move rest = move;
        std::erase_if(rest.choices, [&](const Choice& choice) {
            return choice.variable->slot == pair->first || choice.variable->slot == pair->second;
        });
        renaming.distinct = {pair->first, pair->second};
        const std::string as_written = spelling_of(rules_, rest, renaming);
        renaming.locals = *pair;
        if (spelling_of(rules_, rest, renaming) != as_written) depends_on_order();
    }

    void check(const Block& block) {
        for (const Statement& statement : block) check(statement);
    }

    void check(const Statement& statement) {
        using Kind = Statement::Kind;
        switch (statement.kind) {
            case Kind::Let: motions_[statement.target->slot] = motion_of(*statement.value); return;
            case Kind::Assign: return check_assignment(statement);
            case Kind::For:
                motions_[statement.target->slot] = need(Motion::Steady, *statement.value);
                // The second turn of the loop sees what the first one did to the list.
                each_statement(statement.body, [&](const Statement& inner) {
                    if (inner.kind == Kind::Assign && is_list(*inner.target) &&
                        inner.indices.empty())
                        is_replaced_ = true;
                });
                return check(statement.body);
            case Kind::Split:
                for (const Part& part : statement.parts) check(part);
                return;
            case Kind::If:
            case Kind::Require:
            case Kind::Score:
            case Kind::Return:
                need(Motion::Steady, *statement.value);
                check(statement.body);
                return check(statement.otherwise);
            case Kind::Finish:
            case Kind::Again: return;
        }
    }

    void check(const Part& part) {
        if (part.source) motions_[part.slot] = need(Motion::Steady, *part.source);
        for (int slot = 0; slot < std::ssize(part.values); ++slot) {
            if (motion_of(*part.values[slot]) != Motion::Steady && slot != slot_)
                depends_on_order();
        }
    }

    void check_assignment(const Statement& assignment) {
        std::span<const ExprPtr> indices = assignment.indices;
        if (is_list(*assignment.target) && indices.empty()) {
            motion_of(*assignment.value);
            is_replaced_ = true;
            return;
        }
        if (is_list(*assignment.target)) {
            need(Motion::Index, *indices.front());
            indices = indices.subspan(1);
        } else {
            need(Motion::Steady, *assignment.target);
        }
        for (const ExprPtr& index : indices) need(Motion::Steady, *index);
        need(Motion::Steady, *assignment.value);
    }

    Motion need(Motion wanted, const Expr& expr) {
        if (motion_of(expr) != wanted) depends_on_order();
        return wanted;
    }

    Motion element_motion(const Expr& source) {
        if (is_all_indices(source) && !is_replaced_) return Motion::Index;
        motion_of(source);
        return Motion::Steady;
    }

    // Of the list of a loop's elements.
    Motion loop_motion(const Expr& clause) {
        if (clause.op == Op::When) {
            need(Motion::Steady, clause.arg(0));
            return loop_motion(clause.arg(1));
        }
        if (clause.op != Op::Each) return need(Motion::Steady, clause);
        const Expr& source = clause.arg(0);
        motions_[clause.slot] = element_motion(source);
        const bool is_steady = !is_all_indices(source) && motion_of(source) == Motion::Steady;
        return loop_motion(clause.arg(1)) == Motion::Steady && is_steady ? Motion::Steady
                                                                         : Motion::Rearranged;
    }

    // `xs[:i]` and `xs[i+1:]` may both be among the pieces, and are then all but one element.
    Motion joined_motion(const Expr& join) {
        std::multiset<int> heads;
        std::multiset<int> tails;
        Motion motion = Motion::Steady;
        std::vector<ExprPtr> pieces = operands(join.args[0], Op::Concat);
        std::ranges::move(operands(join.args[1], Op::Concat), std::back_inserter(pieces));
        for (const ExprPtr& piece : pieces) {
            const bool is_cut = piece->op == Op::Slice && is_list(piece->arg(0)) &&
                                piece->arg(3).op == Op::Omitted && !is_replaced_;
            const Expr* before = is_cut ? index_beside(piece->arg(1), Op::Add) : nullptr;
            if (is_cut && piece->arg(1).op == Op::Omitted && is_index(piece->arg(2))) {
                heads.insert(piece->arg(2).slot);
            } else if (before != nullptr && piece->arg(2).op == Op::Omitted) {
                tails.insert(before->slot);
            } else if (motion_of(*piece) == Motion::Rearranged) {
                motion = Motion::Rearranged;
            }
        }
        if (heads != tails) depends_on_order();
        return heads.empty() ? motion : Motion::Rearranged;
    }

    Motion call_motion(const Expr& call) {
        const Function& function = rules_.functions[call.slot];
        std::vector<Motion> motions;
        motions.reserve(call.args.size());
        for (const ExprPtr& arg : call.args) motions.push_back(motion_of(*arg));
        for (size_t i = 0; i < motions.size(); ++i)
            motions_[function.arguments[i]->slot] = motions[i];
        check(function.block);
        return function.body ? motion_of(*function.body) : Motion::Steady;
    }

    Motion motion_of(const Expr& expr) {
        if (++checked_ > kMaxNodesChecked) throw Unproved{"the rules are too long"};
        switch (expr.op) {
            case Op::State: return is_list(expr) ? Motion::Rearranged : Motion::Steady;
            case Op::Local:
                if (is_index(expr) && is_replaced_) depends_on_order();
                return motions_[expr.slot];
            case Op::Call: return call_motion(expr);
            case Op::Concat: return joined_motion(expr);
            case Op::Collect: return loop_motion(expr.arg(0));
            case Op::Any:
            case Op::All:
                // These stop early, so the order could decide whether an error is met.
                if (loop_motion(expr.arg(0)) != Motion::Steady && may_fail(expr.arg(0), {}))
                    depends_on_order();
                return Motion::Steady;
            case Op::Sum:
            case Op::Xor:
            case Op::Min:
            case Op::Max: loop_motion(expr.arg(0)); return all_steady(expr, 1);
            case Op::Length:
            case Op::Total:
            case Op::Contains:
            case Op::Count:
            case Op::Sorted:
            case Op::ToSet: motion_of(expr.arg(0)); return all_steady(expr, 1);
            case Op::Index:
                if (is_list(expr.arg(0))) need(Motion::Index, expr.arg(1));
                return is_list(expr.arg(0)) ? Motion::Steady : all_steady(expr, 0);
            case Op::Equal:
            case Op::NotEqual: {
                const Motion left = motion_of(expr.arg(0));
                need(left == Motion::Index ? left : Motion::Steady, expr.arg(1));
                if (left == Motion::Rearranged && expr.arg(1).type != kEmptyList)
                    depends_on_order();
                return Motion::Steady;
            }
            default: return all_steady(expr, 0);
        }
    }

    Motion all_steady(const Expr& expr, size_t first) {
        for (size_t i = first; i < expr.args.size(); ++i) need(Motion::Steady, expr.arg(i));
        return Motion::Steady;
    }

    const Program& rules_;
    int slot_;
    std::map<int, Motion> motions_;  // Of the locals.
    bool is_replaced_ = false;  // The move has assigned the whole list, so its indices are stale.
    i64 checked_ = 0;
};

bool has_free_order(const Program& rules, int slot) {
    try {
        if (rules.state[slot].is_list()) OrderCheck(rules, slot).run();
        return rules.state[slot].is_list();
    } catch (const Unproved&) {
        return false;
    }
}

bool can_be_exchanged(const Program& rules, int a, int b) {
    try {
        return rules.state[a] == rules.state[b] &&
               spelling_of(rules, {.state = {a, b}}) == spelling_of(rules, {});
    } catch (const Unproved&) {
        return false;
    }
}

}  // namespace

bool Interchangeable::covers(int slot) const {
    const auto has_it = [&](const std::vector<int>& slots) {
        return std::ranges::count(slots, slot) > 0;
    };
    return has_it(lists) || std::ranges::any_of(groups, has_it);
}

std::set<int> changed_by(const Move& symmetry) {
    std::set<int> slots;
    each_statement(symmetry.body, [&](const Statement& statement) {
        if (statement.kind == Statement::Kind::Assign && statement.target->op == Op::State)
            slots.insert(statement.target->slot);
    });
    return slots;
}

// Exchanges of one member with each of the others generate all permutations of a group.
Interchangeable find_interchangeable(const Program& rules) {
    std::set<int> slots;
    for (const Move& symmetry : rules.symmetries) slots.merge(changed_by(symmetry));
    Interchangeable found;
    if (slots.size() > kMaxVariables) return found;
    for (const int slot : slots) {
        if (has_free_order(rules, slot)) found.lists.push_back(slot);
        const auto group = std::ranges::find_if(found.groups, [&](const std::vector<int>& others) {
            return can_be_exchanged(rules, others.front(), slot);
        });
        (group == found.groups.end() ? found.groups.emplace_back() : *group).push_back(slot);
    }
    std::erase_if(found.groups, [](const std::vector<int>& group) { return group.size() == 1; });
    return found;
}

}  // namespace whowins::analysis
