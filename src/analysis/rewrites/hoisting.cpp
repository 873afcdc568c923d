// A costly expression e of the position becomes two choices of one value each, which come before
// the move's own and are left out of its name:
//
//   move m(safe in [e surely does not fail], kept in [e if safe else 0], ...)
//
// and `kept if safe else e` takes its place. So where e may fail it is worked out just where the
// rules say, and raises the same error in the same move.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/rewrites/rewrites.hpp"
#include "base/text.hpp"
#include "rules/lang/limits.hpp"
#include "rules/lang/reads.hpp"

namespace whowins::analysis {
namespace {

// With so few choices, showing that e is safe costs what is saved.
constexpr i64 kTooFewToHoist = 4;
constexpr i64 kLargestFactor = i64{1} << 31;
constexpr i64 kLargestSummand = kMaxInt / kMaxLength;
constexpr i64 kLargestOperand = kMaxInt / 2;
constexpr i64 kLargestInRange = 1 << 16;
constexpr i64 kMaxHoistedSize = 400;

ExprPtr truth() { return make_literal(Value(1), kBool); }
ExprPtr test(Op op, std::vector<ExprPtr> args) { return make(op, kBool, {}, std::move(args)); }

// Here and below, null stands for a condition that we cannot state.
ExprPtr both(const ExprPtr& a, const ExprPtr& b) {
    if (!a || !b || a->size + b->size > kMaxHoistedSize) return nullptr;
    return a->is_number(1) ? b : b->is_number(1) ? a : test(Op::And, {a, b});
}

ExprPtr between(i64 low, const ExprPtr& number, i64 high) {
    if (number->type == kBool && low <= 0 && high >= 1) return truth();
    if (number->op == Op::Literal && low <= number->number() && number->number() <= high)
        return truth();
    return test(Op::And, {test(Op::LessEqual, {make_int(low), number}),
                          test(Op::LessEqual, {number, make_int(high)})});
}

ExprPtr for_each(int slot, const ExprPtr& source, const ExprPtr& condition) {
    if (!condition || condition->is_number(1)) return condition;
    return test(Op::All, {make(Op::Each, kBool, {}, {source, condition}, slot)});
}

ExprPtr only(const ExprPtr& value) {
    return make(Op::ListOf, value->type.list_of(), value->span, {value});
}

// Conditions that never fail themselves, and under which an expression does not.
class Safety {
public:
    explicit Safety(Program& program) : program_(program) {}

    ExprPtr of(const ExprPtr& expr) {
        if (++work_ > kMaxHoistedSize) return nullptr;
        const std::vector<ExprPtr>& args = expr->args;
        if (is_fold(expr->op)) return of_fold(*expr);
        if (expr->op == Op::And || expr->op == Op::Or || expr->op == Op::Choose) {
            const ExprPtr second = of(args[1]);
            const ExprPtr third = expr->op == Op::Choose ? of(args[2]) : truth();
            return both(of(args[0]), expr->op == Op::Or ? either(args[0], third, second)
                                                        : either(args[0], second, third));
        }
        ExprPtr all = truth();
        for (const ExprPtr& arg : args) all = both(all, of(arg));
        return all ? both(all, of_operation(*expr)) : nullptr;
    }

private:
    static ExprPtr either(const ExprPtr& condition, const ExprPtr& a, const ExprPtr& b) {
        if (!a || !b) return nullptr;
        return a->is_number(1) && b->is_number(1) ? a : test(Op::Choose, {condition, a, b});
    }

    static ExprPtr all_within(const Expr& expr, i64 largest) {
        ExprPtr all = truth();
        for (const ExprPtr& arg : expr.args) all = both(all, between(-largest, arg, largest));
        return all;
    }

    // Given that its arguments do not fail.
    ExprPtr of_operation(const Expr& expr) {
        const std::vector<ExprPtr>& args = expr.args;
        using enum Operator::Kind;
        if (is_of_kind(expr.op, Leaf, Variable, Comparison, Extreme, Reordering)) return truth();
        switch (expr.op) {
            case Op::Not:
            case Op::BitAnd:
            case Op::BitOr:
            case Op::BitXor:
            case Op::Intersection:
            case Op::Difference:
            case Op::Length:
            case Op::Contains:
            case Op::Substring:
            case Op::Count: return truth();
            case Op::Negate:
            case Op::Abs:
            case Op::Add:
            case Op::Subtract: return all_within(expr, kLargestOperand);
            case Op::Multiply: return all_within(expr, kLargestFactor);
            case Op::Range: return all_within(expr, kLargestInRange);
            case Op::Divide:
            case Op::Modulo: return between(1, args[1], kMaxInt);
            case Op::Slice: {
                const auto bound = [&](size_t side) {
                    const bool is_safe =
                        args[side]->op == Op::Omitted || expr.counts_from_end(side);
                    return is_safe ? truth() : between(0, args[side], kMaxInt);
                };
                return args[3]->op == Op::Omitted ? both(bound(1), bound(2)) : nullptr;
            }
            case Op::Index:
                if (args[0]->type.is_tuple()) return truth();
                return both(between(0, args[1], kMaxInt),
                            test(Op::Less, {args[1], make(Op::Length, kInt, {}, {args[0]})}));
            case Op::Total: {
                // A slice of a constant has a quicker way, by prefix sums.
                if (args[0]->op == Op::Slice && args[0]->arg(0).is_fixed()) return nullptr;
                const ExprPtr each =
                    make(Op::Local, args[0]->type.element(), {}, {}, program_.locals++);
                return for_each(each->slot, args[0],
                                between(-kLargestSummand, each, kLargestSummand));
            }
            case Op::Call: return of_call(expr);
            default: return nullptr;
        }
    }

    ExprPtr of_call(const Expr& call) {
        const Function& function = program_.functions[call.slot];
        // The arguments are bound one by one, so none may have a use for those locals itself.
        const auto calls = [](const Expr& node) { return node.op == Op::Call; };
        if (!function.body ||
            std::any_of(call.args.begin(), call.args.end(),
                        [&](const ExprPtr& arg) { return contains(*arg, calls); }))
            return nullptr;
        ExprPtr safe = of(function.body);
        for (size_t i = call.args.size(); i-- > 0;)
            safe = for_each(function.arguments[i]->slot, only(call.args[i]), safe);
        return safe;
    }

    // A loop with a single `for` has no more elements than a list.
    ExprPtr of_fold(const Expr& fold) {
        const Expr& each = fold.arg(0);
        std::vector<ExprPtr> filters;
        ExprPtr element = each.args[1];
        for (; element->op == Op::When; element = element->args[1])
            filters.push_back(element->args[0]);
        if (element->op == Op::Each || (fold.op == Op::Collect && !element->type.is_number()))
            return nullptr;
        ExprPtr safe = of(element);
        if (fold.op == Op::Sum)
            safe = both(safe, between(-kLargestSummand, element, kLargestSummand));
        ExprPtr passes = truth();
        for (size_t i = filters.size(); i-- > 0;) {
            safe = both(of(filters[i]), either(filters[i], safe, truth()));
            passes = both(filters[i], passes);
        }
        safe = both(of(each.args[0]), for_each(each.slot, each.args[0], safe));
        if (fold.op != Op::Min && fold.op != Op::Max) return safe;
        if (fold.args.size() > 1) return both(safe, of(fold.args[1]));
        if (!passes) return nullptr;
        return both(safe,
                    test(Op::Any, {make(Op::Each, kBool, {}, {each.args[0], passes}, each.slot)}));
    }

    Program& program_;
    i64 work_ = 0;
};

bool has_few_choices(const Move& move) {
    i128 count = 1;
    for (const Choice& choice : move.choices) {
        const Expr& source = *choice.source;
        if (source.op == Op::ListOf || source.op == Op::SetOf) {
            count *= std::ssize(source.args);
        } else if (source.op == Op::Literal) {
            count *= source.value.size();
        } else if (source.op == Op::Range && source.arg(0).op == Op::Literal &&
                   source.arg(1).op == Op::Literal) {
            count *= i128{source.arg(1).number()} - source.arg(0).number() + 1;
        } else {
            return false;
        }
        if (count <= 0 || count > kTooFewToHoist) return count <= 0;
    }
    return true;
}

class Hoister {
public:
    Hoister(Program& program, Move& move) : program_(program), move_(move) {}

    size_t run() {
        if (has_few_choices(move_)) return 0;
        for (size_t i = 1; i < move_.choices.size(); ++i) hoist_from(move_.choices[i].source);
        hoist_from(move_.body);
        move_.choices.insert(move_.choices.begin(), added_.begin(), added_.end());
        for (const Choice& choice : added_) move_.unshown.push_back(choice.variable->slot);
        return hoisted_.size();
    }

private:
    void note_changes(const Block& block) {
        each_statement(block, [&](const Statement& statement) {
            if (statement.kind == Statement::Kind::Assign && statement.target->op == Op::State)
                changed_.insert(statement.target->slot);
        });
    }

    void hoist_from(Block& block) {
        for (Statement& statement : block) {
            each_expression(statement, [&](ExprPtr& expr) { hoist_from(expr); });
            if (statement.kind == Statement::Kind::For) note_changes(statement.body);
            hoist_from(statement.body);
            hoist_from(statement.otherwise);
            if (statement.kind == Statement::Kind::Assign) note_changes({statement});
        }
    }

    // Whether the node itself goes through a whole collection.
    bool walks(const Expr& node) {
        if (node.op == Op::Call) {
            const auto [known, is_new] = calls_that_walk_.try_emplace(node.slot);
            const ExprPtr& body = program_.functions[node.slot].body;
            if (is_new && body)
                known->second = contains(*body, [&](const Expr& part) { return walks(part); });
            return known->second;
        }
        if (node.op == Op::Contains)
            return node.arg(0).type.is_list() && node.arg(0).op != Op::Range;
        return node.op == Op::Substring || node.op == Op::Count || node.op == Op::Total ||
               node.op == Op::Sorted || is_fold(node.op);
    }

    bool is_worth_hoisting(const Expr& expr) {
        if (!expr.locals.empty() || expr.type.is_tuple() || !walks(expr)) return false;
        Reads reads;
        reads.add(program_, expr);
        const auto is_collection = [&](int slot) { return !program_.state[slot].is_number(); };
        const auto is_changed = [&](int slot) { return changed_.contains(slot); };
        return std::any_of(reads.state.begin(), reads.state.end(), is_collection) &&
               std::none_of(reads.state.begin(), reads.state.end(), is_changed);
    }

    ExprPtr choose(const ExprPtr& value) {
        const ExprPtr variable = make(Op::Local, value->type, value->span, {}, program_.locals++);
        added_.push_back({variable, only(value)});
        return variable;
    }

    void hoist_from(ExprPtr& expr) {
        expr = transform(expr, [&](const ExprPtr& node) -> ExprPtr {
            if (!is_worth_hoisting(*node)) return nullptr;
            for (const auto& [original, replacement] : hoisted_) {
                if (same(*original, *node)) return in_place_of(node, replacement);
            }
            const ExprPtr safe = Safety(program_).of(node);
            if (!safe) return nullptr;
            Kept kept;
            if (!safe->is_number(1)) kept.safe = choose(safe);
            kept.value = choose(kept.safe ? make(Op::Choose, node->type, node->span,
                                                 {kept.safe, node, make_literal({}, node->type)})
                                          : node);
            hoisted_.emplace_back(node, kept);
            return in_place_of(node, kept);
        });
    }

    struct Kept {
        ExprPtr safe;  // Null if it always is.
        ExprPtr value;
    };

    static ExprPtr in_place_of(const ExprPtr& node, const Kept& kept) {
        return kept.safe ? make(Op::Choose, node->type, node->span, {kept.safe, kept.value, node})
                         : kept.value;
    }

    Program& program_;
    Move& move_;
    std::set<int> changed_;  // The state that the move may have assigned so far.
    std::map<int, bool> calls_that_walk_;
    std::vector<std::pair<ExprPtr, Kept>> hoisted_;
    std::vector<Choice> added_;
};

}  // namespace

std::vector<std::string> hoist_from_moves(Program& program) {
    std::vector<std::string> facts;
    for (Move& move : program.moves) {
        if (const size_t count = Hoister(program, move).run(); count > 0) {
            facts.push_back(
                fmt::format("{} has {} that no choice changes, worked out once for each position",
                            quote(move.name), counted(count, "value")));
        }
    }
    return facts;
}

}  // namespace whowins::analysis
