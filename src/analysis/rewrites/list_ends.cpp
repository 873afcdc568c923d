// The variable becomes `left`, the number of elements that remain, and if it loses both ends also
// `from`, the index of the first. Reading it gives a window on the constant. Since `left` falls to
// 0, a list that loses one end makes a game of one number.
//
// What is assigned to it has to be a window too: the variable, a slice of a window, a choice
// between windows, nothing, a local that holds a window, or two windows joined of which one is
// empty.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/rewrites/end_cuts.hpp"
#include "analysis/rewrites/rewrites.hpp"

namespace whowins::analysis {
namespace {

ExprPtr length(const ExprPtr& list) { return make(Op::Length, kInt, list->span, {list}); }

ExprPtr calculation(Op op, const ExprPtr& a, const ExprPtr& b) {
    return make(op, op == Op::Equal || op == Op::Less ? kBool : kInt, a->span, {a, b});
}

ExprPtr either(const ExprPtr& condition, const ExprPtr& a, const ExprPtr& b) {
    return make(Op::Choose, a->type, condition->span, {condition, a, b});
}

ExprPtr slice(const ExprPtr& list, const ExprPtr& begin, const ExprPtr& end) {
    return make(Op::Slice, list->type, list->span,
                {list, begin, end, make(Op::Omitted, kInt, list->span)}, kAnyBounds);
}

class ListEnds {
public:
    ListEnds(Program& program, int slot) : program_(program), slot_(slot) {}

    bool applies() {
        const Type type = program_.state[slot_];
        return (type.is_list() || type == kStr) &&
               std::all_of(program_.moves.begin(), program_.moves.end(),
                           [&](const Move& move) { return only_cuts(move); }) &&
               (front_ || back_);
    }

    std::string apply() {
        const auto input = std::find_if(
            program_.settings.begin(), program_.settings.end(),
            [&](const Setting& setting) { return setting.target && is_variable(*setting.target); });
        const std::string name = input->name;
        const Span span = input->span;
        const ExprPtr whole = make(Op::Constant, program_.state[slot_], span, {},
                                   static_cast<int>(program_.constants.size()));
        program_.constants.push_back(whole->type);
        program_.state[slot_] = kInt;
        left_ = make(Op::State, kInt, span, {}, slot_);
        std::vector<Setting> added;
        added.push_back({Setting::Kind::Computed, {}, span, left_, length(whole)});
        const ExprPtr omitted = make(Op::Omitted, kInt, span);
        if (front_ && back_) {
            from_ = make(Op::State, kInt, span, {}, static_cast<int>(program_.state.size()));
            program_.state.push_back(kInt);
            added.push_back({Setting::Kind::Computed, {}, span, from_, make_int(0)});
            window_ = slice(whole, from_, calculation(Op::Add, from_, left_));
        } else {
            window_ = front_
                          ? slice(whole, calculation(Op::Subtract, length(whole), left_), omitted)
                          : slice(whole, omitted, left_);
        }
        input->target = whole;
        const auto index = input - program_.settings.begin();

        for (Move& move : program_.moves) {
            skip_the_middle(move);
            move_ends(move.body);
        }
        const auto read_window = [&](ExprPtr& expr) { expr = through_window(expr); };
        each_expression_in_play(program_, read_window);
        for (Shown& shown : program_.shown) read_window(shown.value);
        for (Setting& setting : program_.settings) {
            if (setting.value) read_window(setting.value);
        }
        program_.settings.insert(program_.settings.begin() + index + 1, added.begin(), added.end());
        return fmt::format("'{}' only loses its ends, so it is kept as {}", name,
                           from_ ? "two indices" : "one index");
    }

private:
    // As it was: `left` has the same slot.
    bool is_variable(const Expr& expr) const {
        return expr.op == Op::State && expr.slot == slot_ && !expr.type.is_number();
    }
    bool assigns(const Statement& statement) const {
        return statement.kind == Statement::Kind::Assign && is_variable(*statement.target);
    }

    bool only_cuts(const Move& move) {
        lets_.clear();
        joins_.clear();
        each_statement(move.body, [&](const Statement& statement) {
            if (statement.kind == Statement::Kind::Let)
                lets_[statement.target->slot] = statement.value;
            if (statement.kind == Statement::Kind::Assign && statement.target->op == Op::Local)
                lets_.erase(statement.target->slot);
        });
        bool cuts = true;
        each_statement(move.body, [&](const Statement& statement) {
            if (assigns(statement))
                cuts = cuts && statement.indices.empty() && is_window(statement.value);
        });
        return cuts && joins_are_cuts(program_, move, joins_);
    }

    bool is_window(const ExprPtr& written) {
        const ExprPtr expr = as_slices(written);
        const std::vector<ExprPtr>& args = expr->args;
        switch (expr->op) {
            case Op::State: return is_variable(*expr);
            case Op::Literal: return expr->value.size() == 0;
            case Op::Local:
                return lets_.contains(expr->slot) &&
                       (!offsets_.try_emplace(expr->slot).second || is_window(lets_[expr->slot]));
            case Op::Choose: return is_window(args[1]) && is_window(args[2]);
            case Op::Concat:
                joins_.insert(written.get());
                return is_window(args[0]) && is_window(args[1]);
            case Op::Slice:
                front_ = front_ || !(args[1]->op == Op::Omitted || args[1]->is_number(0));
                back_ = back_ || !(args[2]->op == Op::Omitted || same(*args[2], *length(args[0])));
                return args[3]->op == Op::Omitted && is_window(args[0]);
            default: return false;
        }
    }

    // It works out all that the window itself does, in the same order, but joins nothing.
    static ExprPtr size_of(const ExprPtr& written) {
        const ExprPtr window = as_slices(written);
        const std::vector<ExprPtr>& args = window->args;
        if (window->op == Op::Choose) return either(args[0], size_of(args[1]), size_of(args[2]));
        if (window->op == Op::Concat)
            return calculation(Op::Add, size_of(args[0]), size_of(args[1]));
        return window->op == Op::Literal ? make_int(0) : length(window);
    }

    // Where in the constant it begins, unless it is empty.
    ExprPtr offset_of(const ExprPtr& written) const {
        const ExprPtr window = as_slices(written);
        const std::vector<ExprPtr>& args = window->args;
        switch (window->op) {
            case Op::Local: return offsets_.at(window->slot);
            case Op::Choose: return either(args[0], offset_of(args[1]), offset_of(args[2]));
            case Op::Concat:
                return either(calculation(Op::Equal, size_of(args[0]), make_int(0)),
                              offset_of(args[1]), offset_of(args[0]));
            case Op::Slice:
                if (args[1]->op == Op::Omitted) return offset_of(args[0]);
                return calculation(Op::Add, offset_of(args[0]),
                                   calculation(Op::Subtract, size_of(args[0]),
                                               length(slice(args[0], args[1], args[3]))));
            default: return from_;
        }
    }

    ExprPtr through_window(const ExprPtr& expr) const {
        return transform(expr, [&](const ExprPtr& node) -> ExprPtr {
            if (node->op == Op::Length && is_variable(node->arg(0))) return left_;
            return is_variable(*node) ? window_ : nullptr;
        });
    }

    // `i in indices(xs) if i == 0 or i == len(xs) - 1` need not try the other indices.
    void skip_the_middle(Move& move) const {
        if (move.choices.empty() || move.body.front().kind != Statement::Kind::Require) return;
        Choice& choice = move.choices.back();
        const Expr& source = *choice.source;
        if (source.op != Op::Range || !source.arg(0).is_number(0)) return;
        const Expr& last = source.arg(1);
        if (last.op != Op::Subtract || last.arg(0).op != Op::Length ||
            !is_variable(last.arg(0).arg(0)) || !last.arg(1).is_number(1)) {
            return;
        }
        const Expr* guard = move.body.front().value.get();
        while (guard->op == Op::And) guard = guard->args[0].get();
        const std::vector<ExprPtr> values = values_allowed(*guard, *choice.variable);
        if (values.empty() || !std::all_of(values.begin(), values.end(), [&](const ExprPtr& value) {
                return value->is_number(0) || same(*value, last);
            })) {
            return;
        }
        choice.source = either(calculation(Op::Less, source.args[0], source.args[1]),
                               make(Op::ListOf, kIntList, source.span, source.args), choice.source);
    }

    ExprPtr new_local(Span span) { return make(Op::Local, kInt, span, {}, program_.locals++); }

    void move_ends(Block& block) {
        Block rewritten;
        for (Statement& statement : block) {
            move_ends(statement.body);
            move_ends(statement.otherwise);
            const auto add = [&](Statement::Kind kind, const ExprPtr& target,
                                 const ExprPtr& value) {
                rewritten.push_back(statement);
                rewritten.back().kind = kind;
                rewritten.back().target = target;
                rewritten.back().value = value;
            };
            if (!assigns(statement)) {
                rewritten.push_back(statement);
                if (from_ && statement.kind == Statement::Kind::Let &&
                    offsets_.contains(statement.target->slot)) {
                    add(Statement::Kind::Let,
                        offsets_[statement.target->slot] = new_local(statement.span),
                        offset_of(statement.value));
                }
                continue;
            }
            ExprPtr remaining = size_of(statement.value);
            if (from_) {
                const ExprPtr held = new_local(statement.span);
                add(Statement::Kind::Let, held, std::exchange(remaining, held));
                // All empty lists are one position.
                add(Statement::Kind::Assign, from_,
                    either(calculation(Op::Equal, held, make_int(0)), make_int(0),
                           offset_of(statement.value)));
            }
            add(Statement::Kind::Assign, left_, remaining);
        }
        block = std::move(rewritten);
    }

    Program& program_;
    int slot_;
    bool front_ = false;
    bool back_ = false;
    // Of the move in hand: the locals that keep their first value, and the joins of windows.
    std::map<int, ExprPtr> lets_;
    std::set<const Expr*> joins_;
    // For each local that holds a window on its way to the variable, one that says where it begins.
    std::map<int, ExprPtr> offsets_;
    ExprPtr left_;
    ExprPtr from_;
    ExprPtr window_;
};

}  // namespace

std::vector<std::string> index_list_ends(Program& program) {
    if (program.splits || !program.symmetries.empty()) return {};
    std::vector<std::string> facts;
    for (int slot = 0; slot < std::ssize(program.state); ++slot) {
        if (ListEnds ends(program, slot); ends.applies()) facts.push_back(ends.apply());
    }
    return facts;
}

}  // namespace whowins::analysis
