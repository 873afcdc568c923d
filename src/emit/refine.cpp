// Each new expression has the value of the old wherever the old one raises no error.
#include "emit/refine.hpp"

#include <algorithm>

#include "emit/slices.hpp"
#include "lang/reads.hpp"

namespace whowins::emit {
namespace {

using Kind = Statement::Kind;

// A sum of this few elements is written out.
constexpr i64 kMaxTerms = 4;
// A def up to this size is checked for errors anew at each call.
constexpr i64 kMaxCheckedSize = 60;
constexpr int kMaxCheckedDepth = 3;

bool is_same_place(const Expr& a, const Expr& b) {
    return a.span.begin == b.span.begin && a.span.end == b.span.end && a.span.end > 0;
}

class Refiner {
public:
    Refiner(Script& script, bool prefix_sums, i64& effort)
        : script_(script), facts_(script.facts(effort)), prefix_sums_(prefix_sums) {}

    bool run(const std::vector<ExprPtr>& premises, i64& effort) {
        Program& program = script_.program;
        script_.plain.clear();
        // Settings, and the defs that they call, must not lean on what later settings say.
        Facts in_play = std::exchange(facts_, Facts(script_.changing(), effort));
        refine_settings();
        facts_ = std::move(in_play);
        for (const ExprPtr& premise : premises) facts_.assume(premise);
        is_safe_ = true;
        for (Ending& ending : program.endings) {
            ending.condition = refined(ending.condition);
            facts_.assume(ending.condition, false);
        }
        for (Move& move : program.moves) refine(move);
        return is_safe_;
    }

private:
    void refine_settings() {
        for (Setting& setting : script_.program.settings) {
            if (!setting.value) continue;
            setting.value = refined(setting.value);
            if (setting.target) facts_.assume_value(setting.target, setting.value);
            if (!setting.target) facts_.assume(setting.value);
        }
        // Those that no setting calls run only once all the settings hold.
        const std::set<int> early = called_by_settings();
        for (int slot = 0; slot < std::ssize(script_.program.functions); ++slot) {
            Function& function = script_.program.functions[slot];
            is_safe_ = !early.contains(slot);
            if (!is_safe_) continue;
            const Facts::Scope scope(facts_);
            if (function.body) function.body = refined(function.body);
            refine(function.block);
            if (is_safe_) safe_defs_.insert(slot);
        }
    }

    std::set<int> called_by_settings() const {
        Reads reads;
        for (const Setting& setting : script_.program.settings) {
            if (setting.value) reads.add(script_.program, *setting.value);
        }
        return reads.functions;
    }

    void refine(Move& move) {
        const Facts::Scope scope(facts_);
        for (Choice& choice : move.choices) {
            choice.source = refined(choice.source);
            facts_.assume_element(choice.variable, choice.source);
        }
        refine(move.body);
    }

    void refine(Block& block) {
        for (Statement& statement : block) refine(statement);
        std::erase_if(block, [](const Statement& statement) {
            return statement.kind == Kind::Require && statement.value->is_number(1);
        });
    }

    void refine_under(Block& block, FunctionRef<void()> assume) {
        const Facts::Scope scope(facts_);
        assume();
        refine(block);
    }

    static bool leaves(const Block& block) {
        return !block.empty() &&
               (block.back().kind == Kind::Finish || block.back().kind == Kind::Split ||
                block.back().kind == Kind::Return);
    }

    void refine(Statement& statement) {
        if (statement.kind == Kind::Let) forget_empty_window(statement);
        each_expression(statement, [&](ExprPtr& expr) { expr = refined(expr); });
        const ExprPtr& value = statement.value;
        switch (statement.kind) {
            case Kind::Let: facts_.assume_value(statement.target, value); break;
            case Kind::Require: facts_.assume(value); break;
            case Kind::Assign: check_store(statement); break;
            case Kind::For:
                refine_under(statement.body,
                             [&] { facts_.assume_element(statement.target, value); });
                break;
            case Kind::If:
                refine_under(statement.body, [&] { facts_.assume(value); });
                refine_under(statement.otherwise, [&] { facts_.assume(value, false); });
                if (leaves(statement.body)) facts_.assume(value, false);
                break;
            default: break;
        }
    }

    // index_list_ends() moves an empty window to index 0. Anywhere in the list will do as well.
    void forget_empty_window(Statement& let) {
        const Expr& value = *let.value;
        if (script_.windows.size() != 1 || script_.windows[0].first < 0 || value.op != Op::Choose ||
            !script_.first_indices.contains(let.target->slot) || !value.arg(1).is_number(0)) {
            return;
        }
        const ExprPtr first = refined(value.args[2]);
        if (facts_.at_least(first, 0) && facts_.at_most(first, length_of(script_.windows[0].whole)))
            let.value = first;
    }

    void check_store(Statement& assignment) {
        for (ExprPtr& index : assignment.indices) {
            is_safe_ = false;
            index = finish(*index);
            if (facts_.at_least(index, 0)) script_.plain_stores.insert(index);
        }
    }

    void need(const ExprPtr& condition) { is_safe_ = is_safe_ && facts_.proves(condition); }
    void need_at_least(const ExprPtr& number, i64 least) {
        need(apply(Op::LessEqual, make_int(least), number));
    }
    ExprPtr marked(const ExprPtr& expr, bool is_plain) {
        if (is_plain) script_.plain.insert(expr);
        return expr;
    }

    ExprPtr refined_if(const ExprPtr& condition, bool holds, const ExprPtr& expr) {
        const Facts::Scope scope(facts_);
        facts_.assume(condition, holds);
        return refined(expr);
    }

    ExprPtr refined(const ExprPtr& expr) {
        if (expr->args.empty() && expr->op != Op::Call) return expr;
        const std::vector<ExprPtr>& args = expr->args;
        switch (expr->op) {
            case Op::And:
            case Op::Or: return connective(*expr);
            case Op::Choose: return choice(*expr);
            case Op::When: {
                const ExprPtr test = refined(args[0]);
                return with_args(*expr, {test, refined_if(test, true, args[1])});
            }
            case Op::Each: {
                const ExprPtr source = refined(args[0]);
                const Facts::Scope scope(facts_);
                facts_.assume_element(make(Op::Local, source->type.element(), {}, {}, expr->slot),
                                      source);
                return with_args(*expr, {source, refined(args[1])});
            }
            default: break;
        }
        std::vector<ExprPtr> parts;
        parts.reserve(args.size());
        for (const ExprPtr& arg : args) parts.push_back(refined(arg));
        // A node of its own, as what is noted about it holds only here.
        return simplified(with_args(*expr, std::move(parts)));
    }

    ExprPtr connective(const Expr& expr) {
        const i64 neutral = expr.op == Op::And ? 1 : 0;
        ExprPtr a = refined(expr.args[0]);
        if (a->is_number(1 - neutral)) return a;
        ExprPtr b = refined_if(a, neutral == 1, expr.args[1]);
        if (a->is_number(neutral) || b->is_number(1 - neutral)) return b;
        return b->is_number(neutral) ? a : with_args(expr, {a, b});
    }

    ExprPtr choice(const Expr& expr) {
        // cut_ranges() cuts only while numbers are small enough for the guard not to overflow.
        const Expr& then = expr.arg(1);
        if (then.op == Op::Lesser && is_same_place(expr, then) && same(then.arg(0), expr.arg(2)))
            return refined(expr.args[1]);
        const ExprPtr test = refined(expr.args[0]);
        if (test->op == Op::Literal) {
            const ExprPtr& taken = expr.args[test->number() != 0 ? 1 : 2];
            if (taken->type == expr.type) return refined(taken);
        }
        return with_args(expr, {test, refined_if(test, true, expr.args[1]),
                                refined_if(test, false, expr.args[2])});
    }

    // Its arguments are refined.
    ExprPtr simplified(const ExprPtr& expr) {
        const std::vector<ExprPtr>& args = expr->args;
        switch (expr->op) {
            case Op::Not: return negated(args[0]);
            case Op::Equal:
            case Op::NotEqual:
            case Op::Less:
            case Op::LessEqual:
                if (facts_.proves(expr)) return truth(true);
                return facts_.proves(expr, false) ? truth(false) : expr;
            case Op::Lesser:
            case Op::Greater:
                return expr->type == kInt ? extreme(expr->op, args[0], args[1], facts_) : expr;
            case Op::Negate:
            case Op::Add:
            case Op::Subtract:
            case Op::Multiply: {
                const ExprPtr tidy = expr->size < kMaxCheckedSize ? tidied(expr) : expr;
                return tidy->size < expr->size && tidy->type == kInt ? tidy : expr;
            }
            case Op::Divide:
            case Op::Modulo:
                need(apply(Op::NotEqual, args[1], make_int(0)));
                return marked(expr, facts_.at_least(args[0], 0) && facts_.at_least(args[1], 0));
            case Op::ShiftRight:
                marked(expr, facts_.at_most(args[1], make_int(63)));
                [[fallthrough]];
            case Op::ShiftLeft:
            case Op::Power: need_at_least(args[1], 0); return expr;
            case Op::Isqrt:
            case Op::Digits: need_at_least(args[0], 0); return expr;
            case Op::Divisors: need_at_least(args[0], 1); return expr;
            case Op::Call: check_call(*expr); return expr;
            case Op::DivisorWalk:
                return marked(expr, args[3]->is_number(0) && facts_.at_least(args[0], 1) &&
                                        facts_.at_least(args[2], 1));
            case Op::Length:
            case Op::Index:
            case Op::Total:
            case Op::Slice: return on_sequence(expr);
            case Op::Stride: need(apply(Op::NotEqual, args[2], make_int(0))); return expr;
            case Op::Min:
            case Op::Max: is_safe_ = is_safe_ && args.size() > 1; return expr;
            case Op::Sized:
            case Op::Reachable:
            case Op::Components: is_safe_ = false; return expr;
            default: return expr;
        }
    }

    void check_call(const Expr& call) {
        if (!is_safe_ || safe_defs_.contains(call.slot)) return;
        const Function& function = script_.program.functions[call.slot];
        if (!function.body || function.body->size + call.size > kMaxCheckedSize ||
            checked_depth_ == kMaxCheckedDepth) {
            is_safe_ = false;
            return;
        }
        const ExprPtr body = transform(function.body, [&](const ExprPtr& node) -> ExprPtr {
            for (size_t i = 0; i < call.args.size(); ++i) {
                if (same(*node, *function.arguments[i])) return call.args[i];
            }
            return nullptr;
        });
        ++checked_depth_;
        refined(body);
        --checked_depth_;
    }

    ExprPtr on_sequence(const ExprPtr& expr) {
        const std::vector<ExprPtr>& args = expr->args;
        if (args[0]->type.is_tuple())
            return expr->op == Op::Length ? make_int(std::ssize(args[0]->type.fields())) : expr;
        if (expr->op == Op::Slice) {
            if (args[3]->op != Op::Omitted) need(apply(Op::NotEqual, args[3], make_int(0)));
            const auto stretch = args[0]->op == Op::Slice ? stretch_of(expr, facts_) : std::nullopt;
            return stretch ? stretch->slice() : expr;
        }
        const auto stretch = args[0]->op == Op::Slice ? stretch_of(args[0], facts_) : std::nullopt;
        if (expr->op == Op::Length) return stretch ? stretch->size() : expr;
        if (expr->op == Op::Total) return stretch ? total(expr, *stretch) : expr;
        const bool from_front = facts_.at_least(args[1], 0);
        if (stretch && (from_front || facts_.at_most(args[1], make_int(-1)))) {
            const ExprPtr& origin = from_front ? stretch->begin : stretch->end;
            return on_sequence(element_of(stretch->whole, tidied(apply(Op::Add, origin, args[1]))));
        }
        need(apply(Op::Less, args[1], length_of(args[0])));
        if (!from_front) need_at_least(apply(Op::Add, args[1], length_of(args[0])), 0);
        return marked(expr, from_front);
    }

    ExprPtr total(const ExprPtr& expr, const Stretch& stretch) {
        const auto at = [&](const ExprPtr& list, const ExprPtr& index) {
            return marked(element_of(list, index), true);
        };
        const ExprPtr size = stretch.size();
        if (size->op == Op::Literal && size->number() <= kMaxTerms &&
            stretch.whole->type == kIntList) {
            ExprPtr sum;
            for (i64 i = 0; i < size->number(); ++i) {
                const ExprPtr term = at(stretch.whole, shifted(stretch.begin, i));
                sum = sum ? apply(Op::Add, sum, term) : term;
            }
            return sum ? sum : size;
        }
        if (!prefix_sums_ || stretch.whole->op != Op::Constant) return expr;
        ExprPtr& sums = script_.prefix_sums[stretch.whole->slot];
        if (!sums)
            sums = script_.new_constant(kIntList, script_.name_of(*stretch.whole) + "_before");
        const ExprPtr end = at(sums, stretch.end);
        return stretch.begin->is_number(0) ? end
                                           : apply(Op::Subtract, end, at(sums, stretch.begin));
    }

    Script& script_;
    Facts facts_;
    bool prefix_sums_;
    bool is_safe_ = true;
    int checked_depth_ = 0;
    std::set<int> safe_defs_;
};

}  // namespace

bool refine(Script& script, const std::vector<ExprPtr>& premises, bool prefix_sums, i64& effort) {
    return Refiner(script, prefix_sums, effort).run(premises, effort);
}

}  // namespace whowins::emit
