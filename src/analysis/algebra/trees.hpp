// Short ways to build and to look at typed trees.
#pragma once

#include <optional>

#include "analysis/algebra/linear.hpp"
#include "rules/lang/program.hpp"

namespace whowins::analysis {

// The bits of Expr::checks: what could not be proved of a node, and so is tested when it runs.
enum Check : u8 {
    kNotNegative = 1,
    kNotZero = 2,
    kFits = 4,       // The operation does not overflow. Python's never do.
    kInRange = 8,    // The element of an Index is there. Python tests that itself.
    kFallible = 16,  // It may raise another error, which the operation reports by itself.

    // These two say what has been proved. A plain Index has no negative index; a plain Divide or
    // Modulo gives the same however it rounds; a plain ShiftRight is by less than 64; a plain
    // DivisorWalk needs only the positive divisors of a positive number. Any other walk is its
    // whole range.
    kPlain = 32,
    kPlainStore = 64,  // It is the index of an assignment, and is in range.
};
ExprPtr with_checks(const ExprPtr& expr, u8 checks);
inline bool is_plain(const Expr& expr) { return (expr.checks & kPlain) != 0; }
// Whether refine() has left an error open in it, overflow apart.
bool may_fail(const Expr& expr);

using VariableKey = std::pair<Op, int>;
inline VariableKey key_of(const Expr& variable) { return {variable.op, variable.slot}; }

inline ExprPtr truth(bool holds) { return make_literal(Value(holds ? 1 : 0), kBool); }
inline ExprPtr length_of(const ExprPtr& collection) {
    return make(Op::Length, kInt, {}, {collection});
}
inline ExprPtr range_of(const ExprPtr& first, const ExprPtr& last) {
    return make(Op::Range, kIntList, {}, {first, last});
}
inline ExprPtr element_of(const ExprPtr& list, const ExprPtr& index) {
    return make(Op::Index, list->type.element(), {}, {list, index});
}
inline ExprPtr choose(const ExprPtr& test, const ExprPtr& then, const ExprPtr& otherwise) {
    return make(Op::Choose, then->type, {}, {test, then, otherwise});
}
// An operation on two numbers, a comparison, And or Or.
ExprPtr apply(Op op, const ExprPtr& a, const ExprPtr& b);
ExprPtr negated(const ExprPtr& condition);
// The operands joined by And, Or or Add. With none, it is true, false or 0.
ExprPtr joined(Op op, const std::vector<ExprPtr>& operands);
// The fold of `element` over `variable` in `source`.
ExprPtr fold_over(Op op, const ExprPtr& variable, const ExprPtr& source, const ExprPtr& element);
inline ExprPtr only_if(const ExprPtr& test, const ExprPtr& loop) {
    return make(Op::When, loop->type, {}, {test, loop});
}
// The variable of an Each.
inline ExprPtr variable_of(const Expr& each) {
    return make(Op::Local, each.arg(0).type.element(), {}, {}, each.slot);
}
// That of a Part that has a source.
inline ExprPtr variable_of(const Part& part) {
    return make(Op::Local, part.source->type.element(), {}, {}, part.slot);
}
// What an expression comes to where the state variables have these values.
ExprPtr at_state(const ExprPtr& expr, const std::vector<ExprPtr>& state);
// The collection without the calls that only give its elements another order or type.
ExprPtr in_any_form(const ExprPtr& collection);
// The same, but with as many copies of each element.
ExprPtr in_any_order(const ExprPtr& collection);
// The elements of a ListOf or a literal that has no more than `most`.
std::optional<std::vector<ExprPtr>> items_of(const Expr& collection, i64 most);
ExprPtr indices_in(const ExprPtr& list);
// `number + more`, folded into a literal at its end.
ExprPtr shifted(const ExprPtr& number, i64 more);
ExprPtr with_args(const Expr& expr, std::vector<ExprPtr> args);
// With each read of the variable replaced.
ExprPtr substituted(const ExprPtr& expr, const Expr& variable, const ExprPtr& value);

bool mentions(const Expr& expr, const Expr& variable);
// A variable, a literal or a little arithmetic on them: as quick to repeat as to keep.
bool is_small(const Expr& expr);

Statement statement_of(Statement::Kind kind, ExprPtr value, ExprPtr target = {});
// Calls `visit` on each expression that the block evaluates, at any depth.
void each_expression_in(Block& block, const std::function<void(ExprPtr&)>& visit);
// The whole new value of an Assign's target, as a Store for each index.
ExprPtr stored_by(const Statement& assignment);

// The same value as one of the type `wanted`, which its own type fits. A language with static
// types needs that for bools among ints, and for `[]`. `new_local` makes a loop's variable.
ExprPtr widened(const ExprPtr& expr, const Type& wanted,
                const std::function<ExprPtr(const Type&)>& new_local);

}  // namespace whowins::analysis
