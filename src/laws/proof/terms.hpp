// Formulas over unbounded integers. A term is an Expr whose variables are Locals, and in which
// nothing can fail: the value of `x // 0` is just some number. Equal terms are one object.
//
// A variable may also be a list. That stands for a number at every index, and its length is another
// variable. What is put in its place is a Collect from the index 0.
#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "analysis/algebra/linear.hpp"
#include "base/budget.hpp"
#include "base/function_ref.hpp"
#include "rules/lang/program.hpp"

namespace whowins::laws {

using Term = ExprPtr;
using TermList = std::vector<Term>;
// Terms for variables, by slot.
using Bindings = std::map<int, Term>;

inline bool is_literal(const Term& term) { return term->op == Op::Literal; }
inline bool is_false(const Term& term) { return term->is_number(0); }
inline bool is_true(const Term& term) { return term->is_number(1); }

// Each distinct subterm once, after its arguments.
TermList subterms(const TermList& roots);
// The terms that `and` joins.
TermList conjuncts(const Term& term);
// The terms that `^` joins, as in `a ^ b ^ c`.
TermList xor_operands(const Term& term);

// The parts of a fold or a Collect: `body`, for each value of `variable` that meets `guard`.
struct Loop {
    Term variable;
    Term least;
    Term last;
    Term guard;
    Term body;
};

// Makes terms. Where an int is wanted a bool counts as 1 or 0, and what is plain from the
// arguments is worked out. Throws Unproved when there are too many, or one is too deep.
class TermStore {
public:
    // It keeps the references.
    TermStore(const Program& rules, Meter& meter) : rules_(rules), meter_(meter) {}

    Meter& meter() const { return meter_; }
    // `name` is for people. `meaning` is what it is in the rules; a choice, which is an int, has
    // none.
    Term variable(std::string name, ExprPtr meaning = nullptr);
    // One for loops, and whether a slot is of that kind.
    Term loop_variable();
    bool is_of_loop(int slot) const {
        return meanings_[slot] && meanings_[slot]->op == Op::Local &&
               meanings_[slot]->slot >= rules_.locals;
    }
    size_t variables() const { return names_.size(); }
    const std::string& name(int slot) const { return names_[slot]; }
    // As an expression of the rules. Throws Unproved if that would be very long.
    ExprPtr in_rules(const Term& term) const;
    // As text for people, unless that is long.
    std::string brief(const Term& term) const;

    Term literal(const Value& value, Type type);
    Term number(i64 number) { return literal(Value(number), kInt); }
    Term truth(bool truth) { return literal(Value(truth ? 1 : 0), kBool); }
    // As it is given, with nothing worked out.
    Term node(Op op, Type type, TermList args, int slot = 0);

    // An operation on numbers, or a comparison. Shifts and `~` become other operations.
    Term apply(Op op, TermList args);
    Term add(const Term& a, const Term& b) { return apply(Op::Add, {a, b}); }
    Term subtract(const Term& a, const Term& b) { return apply(Op::Subtract, {a, b}); }
    Term plus(const Term& a, i64 b);
    Term times(const Term& a, const Term& b) { return apply(Op::Multiply, {a, b}); }
    Term quotient(const Term& a, const Term& b) { return apply(Op::Divide, {a, b}); }
    Term remainder(const Term& a, const Term& b) { return apply(Op::Modulo, {a, b}); }
    Term equal(const Term& a, const Term& b) { return apply(Op::Equal, {a, b}); }
    Term differ(const Term& a, const Term& b) { return apply(Op::NotEqual, {a, b}); }
    Term less(const Term& a, const Term& b) { return apply(Op::Less, {a, b}); }
    Term at_most(const Term& a, const Term& b) { return apply(Op::LessEqual, {a, b}); }
    Term between(const Term& least, const Term& x, const Term& most) {
        return both(at_most(least, x), at_most(x, most));
    }
    Term negation(const Term& a);
    Term both(const Term& a, const Term& b) { return connect(Op::And, a, b); }
    Term either(const Term& a, const Term& b) { return connect(Op::Or, a, b); }
    Term implies(const Term& a, const Term& b) { return either(negation(a), b); }
    Term all(const TermList& terms) { return connect(Op::And, terms); }
    Term any(const TermList& terms) { return connect(Op::Or, terms); }
    Term choose(const Term& test, const Term& then, const Term& otherwise);
    Term as_int(const Term& term);
    Term as_bool(const Term& term);

    // `op` is Sum, Xor, All, Min or Max. The last two are `otherwise` if there is no element.
    Term fold(Op op, const Loop& loop, const Term& otherwise = nullptr);
    Term collect(const Type& type, const Loop& loop);
    Loop loop_of(const Term& fold);
    // Over the values of the loop's variable that meet its guard. The first is -1 if there is none.
    Term first_where(Loop loop, const Term& test);
    Term for_all(Loop loop, const Term& test);
    // Of a list variable, or of a Collect from 0 that has no guard.
    Term element(const Term& list, const Term& index);
    Term at(const Loop& loop, const Term& term, const Term& index) {
        return substitute(term, {{loop.variable->slot, index}});
    }
    // As linear(), with atoms that are terms.
    Linear as_sum(const Term& number);
    // An equal term, in which like terms have cancelled and no xor has an `if` as its operand.
    Term simplified(const Term& term);

    // As transform() of an Expr, but it works out what becomes plain, and visits each part once.
    Term rebuild(const Term& term, FunctionRef<Term(const Term&)> rule);
    Term substitute(const Term& term, const Bindings& bindings);

private:
    using Key = std::tuple<Op, Type, int, std::vector<const Expr*>>;

    Term connect(Op op, const Term& a, const Term& b);
    Term connect(Op op, TermList terms);
    // Null if there is no simpler form.
    Term simpler(Op op, const Term& a, const Term& b);
    Term with_args(const Term& term, TermList args);
    Term clauses(const Loop& loop);
    Term cancelled(const Term& number);
    Term xor_by_cases(const Term& a, const Term& b);
    Term power(const Term& base, i64 exponent);
    Term cancel_xor(const Term& a, const Term& b);

    const Program& rules_;
    Meter& meter_;
    std::vector<std::string> names_;
    std::vector<ExprPtr> meanings_;
    std::map<Key, Term> nodes_;
    std::map<std::pair<Type, Value>, Term> literals_;
};

}  // namespace whowins::laws
