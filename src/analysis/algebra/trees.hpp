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
    kFits = 4,     // The operation does not overflow. Python's never do.
    kInRange = 8,  // The element of an Index is there. Python tests that itself.
};
ExprPtr with_checks(const ExprPtr& expr, u8 checks);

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
