#include "analysis/recasts/trail.hpp"

#include <algorithm>

#include "analysis/unproved.hpp"
#include "rules/lang/reads.hpp"

namespace whowins::analysis {
namespace {

constexpr const char* kNoTrail = "no set only records where a token has been";

class TrailFinder {
public:
    TrailFinder(Script& script, int slot) : script_(script), set_(script.state(slot)) {
        const std::string name = script.name_of(*set_);
        trail_ = {slot, script.new_constant(kSet, name), script.new_constant(kSet, name), {}};
    }

    Trail run(NormalForm form) {
        std::vector<Move> moves;
        for (const MoveForm& move : form.moves) {
            for (const Path& path : move.paths) moves.push_back(flat_move(move, path));
        }
        need(token_.has_value(), kNoTrail);
        for (Ending& ending : form.endings) ending.condition = read(ending.condition, nullptr);
        script_.program.endings = form.endings;
        script_.program.moves = std::move(moves);
        script_.program.state[set_->slot] = kInt;
        return trail_;
    }

private:
    // The set with one more vertex, as the path has it; or null.
    ExprPtr grown_in(const MoveForm& move, const Path& path) const {
        ExprPtr grown;
        transform(MoveForm{move.choices, {path}, {}}, [&](const ExprPtr& node) -> ExprPtr {
            if (node->op != Op::Union || !same(node->arg(0), *set_)) return nullptr;
            need(node->arg(1).op == Op::SetOf && node->arg(1).args.size() == 1 &&
                     (!grown || same(*grown, *node)),
                 kNoTrail);
            return grown = node;
        });
        return grown;
    }

    // The token goes to a vertex outside the set, which gains that one or the one that it leaves.
    // On a cycle the set could not grow, so the token would always be in it.
    void need_progress(const Path& path, const ExprPtr& grown) {
        need(grown && path.parts.size() == 1 && same(*path.parts[0][set_->slot], *grown), kNoTrail);
        const Expr& added = grown->arg(1).arg(0);
        for (int slot = 0; slot < std::ssize(script_.program.state); ++slot) {
            const ExprPtr& next = path.parts[0][slot];
            const ExprPtr is_new = negated(make(Op::Contains, kBool, {}, {set_, next}));
            const auto says_so = [&](const ExprPtr& test) { return same(*test, *is_new); };
            if (token_.value_or(slot) == slot && std::ranges::any_of(path.conditions, says_so) &&
                (same(added, *next) || same(added, *script_.state(slot)))) {
                token_ = slot;
                return;
            }
        }
        need(false, kNoTrail);
    }

    Move flat_move(const MoveForm& move, Path path) {
        path.held.clear();
        const ExprPtr grown = grown_in(move, path);
        if (path.result == Result::Continue) need_progress(path, grown);
        Move made{script_.program.moves[move.move].name, move.choices, {}};
        for (Choice& choice : made.choices) {
            need(!mentions(*choice.source, *set_) || choice.source->op == Op::Difference, kNoTrail);
            choice.source = read(choice.source, nullptr);
        }
        const auto later = std::ranges::find_if(path.conditions, [&](const ExprPtr& test) {
            return grown && contains(*test, [&](const Expr& node) { return same(node, *grown); });
        });
        std::vector<ExprPtr> earlier(path.conditions.begin(), later);
        path.conditions.erase(path.conditions.begin(), later);
        for (ExprPtr& test : earlier) test = read(test, nullptr);
        add_conditions(earlier, made.body);
        if (grown) {
            const ExprPtr added = script_.new_local(kInt, "added");
            made.body.push_back(
                statement_of(Statement::Kind::Let, read(grown->arg(1).args[0], nullptr), added));
            for (Next& state : path.parts) state[set_->slot] = added;
        }
        path = transform(MoveForm{{}, {path}, {}}, [&](const ExprPtr& expr) {
                   return read(expr, grown);
               }).paths[0];
        add_conditions(path.conditions, made.body);
        made.body.push_back(ending_of(path));
        return made;
    }

    // Once the set has grown, it can no longer be read as it was.
    ExprPtr read(const ExprPtr& expr, const ExprPtr& grown) {
        const Expr& current = grown ? *grown : *set_;
        return transform(expr, [&](const ExprPtr& node) -> ExprPtr {
            if (same(*node, current)) return grown ? trail_.after : trail_.before;
            need(!same(*node, *set_), kNoTrail);
            if (node->op == Op::Sum) return view_of(node, current);
            const bool looks_in = node->op == Op::Index || node->op == Op::Length;
            const ExprPtr list = looks_in && node->arg(0).op == Op::Sorted
                                     ? view_of(node->args[0], current)
                                     : nullptr;
            if (!list) return nullptr;
            return node->op == Op::Length ? length_of(list)
                                          : with_args(*node, {list, read(node->args[1], grown)});
        });
    }

    ExprPtr view_of(const ExprPtr& node, const Expr& set) {
        const bool is_sorted =
            node->op == Op::Sorted && node->type == kIntList && node->arg(0).op == Op::Collect;
        if (!is_sorted && node->op != Op::Sum) return nullptr;
        const Expr& each = is_sorted ? node->arg(0).arg(0) : node->arg(0);
        const ExprPtr& value = each.args[1];
        if (!same(*in_any_form(each.args[0]), set) || value->reads_state || value->type != kInt ||
            value->locals != std::vector{each.slot} ||
            is_of_kind(value->op, Operator::Kind::Clause))
            return nullptr;
        const auto is_it = [&](const Trail::View& view) {
            return view.names[0]->type == node->type && same(*view.value, *value);
        };
        auto view = std::ranges::find_if(trail_.views, is_it);
        if (view == trail_.views.end())
            view = trail_.views.insert(view, {{}, variable_of(each), value});
        // What is known of it at one time does not hold at another, so each time has its own name.
        const size_t time = &set == set_.get() ? 0 : 1;
        while (view->names.size() < 2)
            view->names.push_back(
                script_.new_constant(node->type, is_sorted ? "in_order" : "total"));
        return view->names[time];
    }

    Script& script_;
    ExprPtr set_;
    Trail trail_;
    std::optional<int> token_;
};

}  // namespace

bool speaks_of_tree(const Program& rules) {
    const auto is_one_short = [](const Expr& node) {
        if (node.op != Op::Equal || !node.arg(0).type.is_number()) return false;
        const Attempt<Linear> difference(
            [&] { return linear(node.args[0]).plus(linear(node.args[1]), -1); });
        const Linear gap = difference.if_any() != nullptr ? difference.get() : Linear();
        return gap.terms.size() == 2 &&
               std::ranges::any_of(gap.terms, [&](const Linear::Addend& term) {
                   return term.atom->op == Op::Length && term.atom->arg(0).type.is_list() &&
                          term.factor == gap.constant && std::abs(term.factor) == 1;
               });
    };
    bool says_so = false;
    const auto look_at = [&](const Expr& expr) {
        says_so = says_so || contains(expr, is_one_short);
    };
    for (const Setting& setting : rules.settings) {
        if (setting.target) continue;
        Reads reads;
        reads.add(rules, *setting.value);
        look_at(*setting.value);
        for (const int slot : reads.functions) each_expression_of(rules.functions[slot], look_at);
    }
    return says_so;
}

Trail follow_trail(Script& script, NormalForm form) {
    const std::vector<Type>& state = script.program.state;
    const auto set = std::ranges::find(state, kSet);
    need(set != state.end() && !script.program.splits && !script.is_sum, kNoTrail);
    return TrailFinder(script, static_cast<int>(set - state.begin())).run(std::move(form));
}

}  // namespace whowins::analysis
