// The typed tree of an expression. Nodes never change once made, so trees share them freely.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "rules/lang/operators.hpp"
#include "rules/lang/source.hpp"
#include "rules/lang/type.hpp"
#include "rules/lang/value.hpp"

namespace whowins::rules {

struct Expr;
using ExprPtr = std::shared_ptr<const Expr>;

struct Expr {
    Op op = Op::Literal;
    Type type;
    Span span;
    int slot = 0;
    Value value;
    std::vector<ExprPtr> args;

    u8 checks = 0;  // What an emitted program has to test here; see analysis/algebra/trees.hpp.

    // These follow from the above, and for a Call from the def too.
    bool reads_state = false;  // `turn` counts as state.
    std::vector<int> locals;   // The locals that it reads but does not bind, in ascending order.
    int depth = 1;
    i64 size = 1;  // Nodes, with a shared one counted each time; it saturates.

    const Expr& arg(size_t index) const { return *args[index]; }
    i64 number() const { return value.number(); }
    bool is_number(i64 wanted) const {
        return op == Op::Literal && type.is_number() && number() == wanted;
    }
    bool reads_local(int local) const;
    // Whether this argument of an Index, a Slice or a Store counts from the end if it is negative.
    // Otherwise a negative one is an error.
    bool counts_from_end(size_t index) const { return (slot >> index & 1) != 0; }
    // Whether it has one value throughout a game.
    bool is_fixed() const { return !reads_state && locals.empty(); }
};

// The `slot` with which that argument counts from the end, if `does` is true.
constexpr int from_end(size_t argument, bool does = true) { return does ? 1 << argument : 0; }
// The `slot` of a Slice that takes any bounds, as in Python.
inline constexpr int kAnyBounds = from_end(1) | from_end(2);

ExprPtr make(Op op, Type type, Span span, std::vector<ExprPtr> args = {}, int slot = 0);
ExprPtr make_literal(Value value, Type type, Span span = {});
inline ExprPtr make_int(i64 number, Span span = {}) {
    return make_literal(Value(number), kInt, span);
}
// A ListOf or a SetOf; a literal if all the items are, so that a long list of numbers costs little.
ExprPtr gather(Op op, Type type, Span span, std::vector<ExprPtr> items);
// Works out the fields that follow from the arguments.
ExprPtr finish(Expr expr);

// Equal but for where they were written.
bool same(const Expr& a, const Expr& b);

inline bool is_variable(const Expr& expr) { return is_variable(expr.op); }
inline bool is_comparison(const Expr& expr) { return is_comparison(expr.op); }

// A range, which is walked, measured and searched without being built.
inline bool is_progression(const Expr& expr) {
    return expr.op == Op::Range || expr.op == Op::Stride || expr.op == Op::MultipleWalk ||
           (expr.op == Op::Reversed && expr.arg(0).op == Op::Range);
}

// Rebuilds a tree from the top. Where `rule` returns a node, that takes the subtree's place.
using Rule = std::function<ExprPtr(const ExprPtr&)>;
ExprPtr transform(const ExprPtr& expr, const Rule& rule);
// The same node over the transformed arguments.
ExprPtr transform_args(const ExprPtr& expr, const Rule& rule);

// The operands of a chain of one binary operator, as in `a + b + c`.
std::vector<ExprPtr> operands(const ExprPtr& expr, Op op);

// Whether some node of the tree passes the test. It does not enter defs.
bool contains(const Expr& expr, const std::function<bool(const Expr&)>& test);

}  // namespace whowins::rules
