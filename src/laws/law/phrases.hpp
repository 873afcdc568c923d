// Makers of the trees that laws are made of. They fold what is constant, so a law stays tidy when
// numbers are put into it.
#pragma once

#include <map>

#include "analysis/algebra/trees.hpp"

namespace whowins::laws {

// An operation on two numbers, a comparison, And or Or.
ExprPtr tidy(Op op, const ExprPtr& a, const ExprPtr& b);
ExprPtr tidy_choice(const ExprPtr& condition, const ExprPtr& then, const ExprPtr& otherwise);
// The opposite of a condition, with no `not` where it can do without.
ExprPtr opposite(const ExprPtr& condition);
// Whether the term is `1 if condition else 0`.
inline bool is_indicator(const Expr& term) {
    return term.op == Op::Choose && term.arg(1).is_number(1) && term.arg(2).is_number(0);
}
// Whether x is one of the members, which ascend.
ExprPtr among(const ExprPtr& x, const std::vector<i64>& members);
ExprPtr list_of(const std::vector<i64>& elements);
// A bound may be null, and a negative one counts from the end.
ExprPtr slice_of(const ExprPtr& list, const ExprPtr& begin, const ExprPtr& end, i64 step = 1);
// Its length, without the steps that do not change that.
ExprPtr count_of_elements(const ExprPtr& list);
ExprPtr sorted_of(const ExprPtr& collection);
// The Min or Max, with a value for when there is no element.
ExprPtr or_default(const ExprPtr& extreme, const ExprPtr& value);

// A local that no expression of the rules binds. Each `index` gives another one.
inline ExprPtr spare_local(const Program& rules, int index, const Type& type = kInt) {
    return make(Op::Local, type, {}, {}, rules.locals + index);
}

// Values for constants, state variables and `turn`.
using Replacements = std::map<VariableKey, ExprPtr>;
ExprPtr with_replacements(const ExprPtr& expr, const Replacements& values);

}  // namespace whowins::laws
