// Each new expression has the value of the old wherever the old one raises no error.
#include "analysis/moves/refine.hpp"

#include <algorithm>

#include "analysis/algebra/slices.hpp"
#include "rules/lang/reads.hpp"

namespace whowins::analysis {
namespace {

using Kind = Statement::Kind;

// A sum of this few elements is written out.
constexpr i64 kMaxTerms = 4;
// A def up to this size is checked for errors anew at each call.
constexpr i64 kMaxCheckedSize = 60;
constexpr int kMaxCheckedDepth = 3;
// In bits. From a literal, a loop with such steps never comes to the greatest int.
constexpr int kShortStep = 20;

bool is_same_place(const Expr& a, const Expr& b) {
    return a.span.begin == b.span.begin && a.span.end == b.span.end && a.span.end > 0;
}

class Refiner {
public:
    Refiner(Script& script, bool prefix_sums, i64& effort)
        : script_(script), facts_(script.facts(effort)), prefix_sums_(prefix_sums) {}

    bool run(const std::vector<ExprPtr>& premises, i64& effort) {
        Program& program = script_.program;
        // Settings, and the defs that they call, must not lean on what later settings say.
        Facts in_play = std::exchange(facts_, Facts(script_.changing(), effort));
        for (const ExprPtr& premise : script_.premises) {
            if (!script_.is_varying(*premise)) facts_.assume(premise);
        }
        const std::set<int> early = called_by_settings();
        for (const int slot : early) refine_def(slot);
        refine_settings();
        facts_ = std::move(in_play);
        for (int slot = 0; slot < std::ssize(program.functions); ++slot) {
            if (!early.contains(slot)) refine_def(slot);
        }
        for (const ExprPtr& premise : premises) facts_.assume(premise);
        is_safe_ = true;
        script_.score_bits = 0;
        for (Move& move : script_.row_moves) refine(move);
        for (Ending& ending : program.endings) {
            ending.condition = refined(ending.condition);
            facts_.assume(ending.condition, false);
        }
        for (Move& move : program.moves) refine(move);
        return is_safe_;
    }

    bool is_safe(const ExprPtr& expr, const Facts& facts) {
        facts_ = facts;
        refined(expr);
        return is_safe_;
    }

private:
    // Those that vary come last.
    void refine_settings() {
        for (Setting& setting : script_.program.settings) {
            if (!setting.value) continue;
            may_overflow_ = !script_.is_law || !setting.target;
            setting.value = refined(setting.value);
            if (setting.target) facts_.assume_value(setting.target, setting.value);
            if (!setting.target) facts_.assume(setting.value);
        }
        may_overflow_ = true;
        for (ExprPtr& output : script_.outputs) output = refined(output);
        for (std::vector<Part>* positions : {&script_.starts, &script_.asked}) {
            for (Part& part : *positions) {
                const Facts::Scope scope(facts_);
                if (part.source) {
                    part.source = refined(part.source);
                    facts_.assume_element(variable_of(part), part.source);
                }
                for (ExprPtr& value : part.values) value = refined(value);
            }
        }
    }

    void refine_def(int slot) {
        is_safe_ = true;
        refine(script_.program.functions[slot]);
        if (is_safe_) safe_defs_.insert(slot);
    }

    void refine(Function& function) {
        const Facts::Scope scope(facts_);
        if (function.body) function.body = refined(function.body);
        refine(function.block);
    }

    std::set<int> called_by_settings() const {
        Reads reads;
        for (const Setting& setting : script_.program.settings) {
            if (setting.value) reads.add(script_.program, *setting.value);
        }
        for (const Part& part : script_.starts) {
            if (part.source) reads.add(script_.program, *part.source);
        }
        for (const ExprPtr& output : script_.outputs) reads.add(script_.program, *output);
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
        std::erase_if(block, [&](const Statement& statement) {
            if (statement.kind == Kind::Let && script_.idle.contains(statement.target->slot))
                return !may_fail(*statement.value);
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
            case Kind::Score:
            case Kind::Split: note_points(value); break;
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

    void note_points(const ExprPtr& points) {
        if (!script_.score_bits || points->is_number(0)) return;
        const std::optional<int> bits = facts_.bits_of(points);
        script_.score_bits = bits ? std::max(bits, script_.score_bits) : bits;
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
        ExprPtr place = assignment.target;
        for (size_t i = 0; i < assignment.indices.size(); ++i) {
            ExprPtr& index = assignment.indices[i];
            is_safe_ = false;
            if (!assignment.from_end.contains(i)) index = not_negative(index);
            if (is_index_of(index, place)) index = checked(index, kPlainStore);
            place = element_of(place, index);
        }
    }

    bool is_index_of(const ExprPtr& index, const ExprPtr& list) {
        return facts_.at_least(index, 0) && facts_.proves(apply(Op::Less, index, length_of(list)));
    }

    // The operation, marked unless it is proved to raise no error.
    ExprPtr safe_if(bool is_proved, const ExprPtr& expr) {
        is_safe_ = is_safe_ && is_proved;
        return is_proved ? expr : checked(expr, kFallible);
    }

    bool need(const ExprPtr& condition) {
        const bool holds = facts_.proves(condition);
        is_safe_ = is_safe_ && holds;
        return holds;
    }
    bool need_at_least(const ExprPtr& number, i64 least) {
        return need(apply(Op::LessEqual, make_int(least), number));
    }

    ExprPtr not_negative(const ExprPtr& number) {
        const bool is_proved = number->op == Op::Omitted || need_at_least(number, 0);
        return is_proved ? number : checked(number, kNotNegative);
    }
    ExprPtr not_zero(const ExprPtr& number) {
        const bool is_proved =
            number->op == Op::Omitted || need(apply(Op::NotEqual, number, make_int(0)));
        return is_proved ? number : checked(number, kNotZero);
    }

    static ExprPtr checked(const ExprPtr& expr, Check check) {
        return with_checks(expr, expr->checks | check);
    }

    static ExprPtr with_arg(const ExprPtr& expr, size_t index, const ExprPtr& arg) {
        std::vector<ExprPtr> args = expr->args;
        args[index] = arg;
        return with_args(*expr, std::move(args));
    }

    // `like` is the same operation, in a form that the Facts know.
    ExprPtr fitting(const ExprPtr& expr, const ExprPtr& like) {
        return !may_overflow_ || facts_.fits(like) ? expr : checked(expr, kFits);
    }

    static ExprPtr marked(const ExprPtr& expr, bool is_plain) {
        return is_plain ? checked(expr, kPlain) : expr;
    }

    ExprPtr refined_if(const ExprPtr& condition, bool holds, const ExprPtr& expr) {
        const Facts::Scope scope(facts_);
        facts_.assume(condition, holds);
        return refined(expr);
    }

    ExprPtr refined(const ExprPtr& written) {
        ExprPtr expr = with_checks(written, 0);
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
        if (then.op == Op::MinOfTwo && is_same_place(expr, then) && same(then.arg(0), expr.arg(2)))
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
            case Op::MinOfTwo:
            case Op::MaxOfTwo:
                return expr->type == kInt ? extreme(expr->op, args[0], args[1], facts_) : expr;
            case Op::Negate:
            case Op::Add:
            case Op::Subtract:
            case Op::Multiply: {
                const ExprPtr tidy = expr->size < kMaxCheckedSize ? tidied(expr) : expr;
                return tidy->size < expr->size && tidy->type == kInt ? refined(tidy)
                                                                     : fitting(expr, expr);
            }
            case Op::Abs: return fitting(expr, expr);
            case Op::Divide:
            case Op::Modulo:
                return marked(with_arg(expr, 1, not_zero(args[1])),
                              facts_.at_least(args[0], 0) && facts_.at_least(args[1], 0));
            case Op::ShiftRight:
                return marked(with_arg(expr, 1, not_negative(args[1])),
                              facts_.at_most(args[1], make_int(63)));
            case Op::ShiftLeft: return fitting(with_arg(expr, 1, not_negative(args[1])), expr);
            case Op::Power:
                if (args[1]->is_number(2))
                    return fitting(expr, apply(Op::Multiply, args[0], args[0]));
                return with_arg(expr, 1, not_negative(args[1]));
            case Op::Isqrt:
            case Op::Digits: return with_arg(expr, 0, not_negative(args[0]));
            case Op::Range: {
                // The counter goes one past the end. A loop from a literal never gets that far.
                if (args[0]->op == Op::Literal) return expr;
                return fitting(expr, apply(Op::Add, args[1], make_int(1)));
            }
            case Op::Divisors: return safe_if(facts_.at_least(args[0], 1), expr);
            case Op::Call: return safe_if(is_safe_call(*expr), expr);
            case Op::Store:
                return safe_if(
                    expr->type != kStr && is_index_of(args[1], args[0]),
                    expr->counts_from_end(1) ? expr : with_arg(expr, 1, not_negative(args[1])));
            case Op::DivisorWalk:
                return marked(expr, args[3]->is_number(0) && facts_.at_least(args[0], 1) &&
                                        facts_.at_least(args[2], 1));
            case Op::Length:
            case Op::Index:
            case Op::Total:
            case Op::Slice: return on_sequence(expr);
            case Op::Stride:
                if (args[0]->op == Op::Literal && args[2]->op == Op::Literal &&
                    facts_.bits_of(args[2]).value_or(kShortStep) < kShortStep)
                    return with_arg(expr, 2, not_zero(args[2]));
                return fitting(with_arg(expr, 2, not_zero(args[2])),
                               apply(Op::Add, args[1], args[2]));
            case Op::Min:
            case Op::Max: return safe_if(args.size() > 1 || has_element(expr->arg(0)), expr);
            case Op::Sized:
                return safe_if(facts_.proves(apply(Op::Equal, length_of(args[0]), args[1])), expr);
            case Op::Ord:
                return safe_if(facts_.proves(apply(Op::Equal, length_of(args[0]), make_int(1))),
                               expr);
            case Op::Chr:
            case Op::ParseInt:
            case Op::Reachable:
            case Op::Components: return safe_if(false, expr);
            default: return expr;
        }
    }

    bool has_element(const Expr& loop) {
        return !is_of_kind(loop.arg(1).op, Operator::Kind::Clause) &&
               (loop.arg(0).op == Op::Digits || facts_.at_least(length_of(loop.args[0]), 1));
    }

    bool is_safe_call(const Expr& call) {
        if (safe_defs_.contains(call.slot)) return true;
        const Function& function = script_.program.functions[call.slot];
        if (!function.body || function.body->size + call.size > kMaxCheckedSize ||
            checked_depth_ == kMaxCheckedDepth)
            return false;
        const ExprPtr body = transform(function.body, [&](const ExprPtr& node) -> ExprPtr {
            for (size_t i = 0; i < call.args.size(); ++i) {
                if (same(*node, *function.arguments[i])) return call.args[i];
            }
            return nullptr;
        });
        const bool was_safe = std::exchange(is_safe_, true);
        ++checked_depth_;
        refined(body);
        --checked_depth_;
        return std::exchange(is_safe_, was_safe);
    }

    ExprPtr on_sequence(const ExprPtr& expr) {
        const std::vector<ExprPtr>& args = expr->args;
        if (args[0]->type.is_tuple())
            return expr->op == Op::Length ? make_int(std::ssize(args[0]->type.fields())) : expr;
        if (expr->op == Op::Slice) {
            const auto stretch = stretch_of(expr, facts_);
            if (stretch && stretch->begin->is_number(0) &&
                same(*stretch->end, *length_of(stretch->whole)))
                return stretch->whole;
            if (stretch && args[0]->op == Op::Slice) return refined(stretch->slice());
            std::vector<ExprPtr> parts = args;
            for (const size_t side : {1, 2}) {
                if (!expr->counts_from_end(side)) parts[side] = not_negative(args[side]);
            }
            parts[3] = not_zero(args[3]);
            return with_args(*expr, std::move(parts));
        }
        const auto stretch = args[0]->op == Op::Slice ? stretch_of(args[0], facts_) : std::nullopt;
        if (expr->op == Op::Length) return stretch ? refined(stretch->size()) : expr;
        if (expr->op == Op::Total) return stretch ? total(expr, *stretch) : expr;
        return element(expr, stretch);
    }

    // `stretch` is the list, if that is a slice.
    ExprPtr element(const ExprPtr& expr, const std::optional<Stretch>& stretch) {
        const ExprPtr& index = expr->args[1];
        const ExprPtr size = stretch ? stretch->size() : length_of(expr->args[0]);
        const bool from_front = facts_.at_least(index, 0);
        const bool from_end = expr->counts_from_end(1) && facts_.at_most(index, make_int(-1));
        const bool is_there =
            need(apply(Op::Less, index, size)) &&
            (from_front ||
             need_at_least(expr->counts_from_end(1) ? apply(Op::Add, index, size) : index, 0));
        if (stretch && is_there && (from_front || from_end)) {
            const ExprPtr& origin = from_front ? stretch->begin : stretch->end;
            return marked(element_of(stretch->whole, tidied(apply(Op::Add, origin, index))), true);
        }
        if (is_there) return marked(expr, from_front);
        return checked(expr->counts_from_end(1) ? expr : with_arg(expr, 1, not_negative(index)),
                       kInRange);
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
                if (sum) sum = apply(Op::Add, sum, term);
                sum = sum ? fitting(sum, sum) : term;
            }
            return sum ? sum : size;
        }
        if (!prefix_sums_ || stretch.whole->op != Op::Constant) return expr;
        ExprPtr& sums = script_.prefix_sums[stretch.whole->slot];
        if (!sums)
            sums = script_.new_constant(kIntList, script_.name_of(*stretch.whole) + "_before");
        ExprPtr end = at(sums, stretch.end);
        if (stretch.begin->is_number(0)) return end;
        return checked(apply(Op::Subtract, end, at(sums, stretch.begin)), kFits);
    }

    Script& script_;
    Facts facts_;
    bool prefix_sums_;
    bool is_safe_ = true;
    bool may_overflow_ = true;
    int checked_depth_ = 0;
    std::set<int> safe_defs_;
};

}  // namespace

bool refine(Script& script, const std::vector<ExprPtr>& premises, bool prefix_sums, i64& effort) {
    return Refiner(script, prefix_sums, effort).run(premises, effort);
}

bool is_safe(Script& script, const ExprPtr& expr, const Facts& facts, i64& effort) {
    return Refiner(script, false, effort).is_safe(expr, facts);
}

}  // namespace whowins::analysis
