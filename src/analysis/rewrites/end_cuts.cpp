// The bounds of the slices are written over the state before the move and its choices. Then they
// are split into cases, until in each a slice ends at 0 or begins at the length.
#include "analysis/rewrites/end_cuts.hpp"

#include <algorithm>
#include <map>

#include "analysis/algebra/linear.hpp"
#include "analysis/moves/substitution.hpp"
#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

constexpr i64 kMaxValues = 8;
constexpr int kMaxCases = 500;

ExprPtr length_of(const ExprPtr& list) { return make(Op::Length, kInt, list->span, {list}); }

// The elements of a collection of numbers that is written out; empty if it is not.
std::vector<ExprPtr> listed(const Expr& source) {
    if (source.type == kStr || !source.type.holds_numbers()) return {};
    if (source.op == Op::ListOf || source.op == Op::SetOf) return source.args;
    if (is_reordering(source.op)) return listed(source.arg(0));
    std::vector<ExprPtr> values;
    if (source.op == Op::Literal && source.value.size() <= kMaxValues) {
        for (const i64 number : source.value.numbers()) values.push_back(make_int(number));
    }
    return values;
}

// Whatever the inputs are.
Linear sum_of(const ExprPtr& expr) {
    const auto arg = [&](size_t index) { return sum_of(expr->args[index]); };
    switch (expr->op) {
        case Op::Literal: return Linear().plus({{}, expr->number()}, 1);
        case Op::Negate: return Linear().plus(arg(0), -1);
        case Op::Add: return arg(0).plus(arg(1), 1);
        case Op::Subtract: return arg(0).plus(arg(1), -1);
        case Op::Multiply:
        case Op::Modulo: {
            const Linear a = arg(0);
            const Linear b = arg(1);
            if (expr->op == Op::Multiply && a.terms.empty()) return Linear().plus(b, a.constant);
            if (expr->op == Op::Multiply && b.terms.empty()) return Linear().plus(a, b.constant);
            if (expr->op == Op::Multiply || !a.terms.empty() || expr->arg(1).op != Op::Length)
                break;
            if (a.constant == 0) return {};
            if (a.constant == -1) return b.plus(a, 1);
            break;
        }
        default: break;
    }
    return {{{expr, 1}}, 0};
}

// Assigning to xs[a:b] keeps xs[len(xs[:a]) + len(xs[a:b]):], which begins at b or later.
ExprPtr at_most_begin(const Expr& slice) {
    const ExprPtr& begin = slice.args[1];
    if (begin->op != Op::Add || begin->arg(1).op != Op::Length) return begin;
    const ExprPtr& cut = begin->arg(1).args[0];
    if (cut->op != Op::Slice || !same(cut->arg(0), slice.arg(0)) || cut->arg(2).op == Op::Omitted ||
        cut->arg(3).op != Op::Omitted) {
        return begin;
    }
    const ExprPtr head =
        make(Op::Slice, cut->type, {}, {cut->args[0], cut->args[3], cut->args[1], cut->args[3]},
             from_end(2, cut->counts_from_end(1)));
    return same(begin->arg(0), *length_of(head)) ? cut->args[2] : begin;
}

bool is_empty(const Expr& list) {
    if (list.op == Op::Literal) return list.value.size() == 0;
    if (list.op == Op::Concat) return is_empty(list.arg(0)) && is_empty(list.arg(1));
    if (list.op != Op::Slice || list.arg(3).op != Op::Omitted) return false;
    if (list.arg(2).op != Op::Omitted) {
        const Linear end = sum_of(list.args[2]);
        if (end.terms.empty() && end.constant == 0) return true;
    }
    if (list.arg(1).op == Op::Omitted) return false;
    const Linear beyond = sum_of(at_most_begin(list)).plus(sum_of(length_of(list.args[0])), -1);
    return beyond.terms.empty() && beyond.constant >= 0;
}

class CutProver {
public:
    CutProver(const Program& program, const std::set<const Expr*>& joins)
        : joins_(joins), next_unknown_(program.locals) {}

    // What is known at a point of the move.
    struct Scope {
        Substitution variables;
        std::vector<ExprPtr> conditions = {};
    };

    void choose(Scope& scope, const Choice& choice) {
        const ExprPtr source = apply(scope, choice.source);
        std::vector<ExprPtr>& values = choices_[choice.variable->slot] = listed(*source);
        if (source->op != Op::Range) return;
        const Linear span = sum_of(source->args[1]).plus(sum_of(source->args[0]), -1);
        for (i64 i = 0; span.terms.empty() && span.constant < kMaxValues && i <= span.constant; ++i)
            values.push_back(make(Op::Add, kInt, {}, {source->args[0], make_int(i)}));
    }

    void follow(Scope& scope, const Block& block) {
        using Kind = Statement::Kind;
        for (const Statement& statement : block) {
            if (statement.kind == Kind::Let || statement.kind == Kind::Assign) {
                prove_all(scope, statement.value);
                scope.variables.set(*statement.target, statement.indices.empty()
                                                           ? apply(scope, statement.value)
                                                           : unknown(*statement.target));
            } else if (statement.kind == Kind::Require) {
                add_conjuncts(apply(scope, statement.value), true, scope.conditions);
            } else if (statement.kind == Kind::If) {
                fork(scope, statement);
            } else if (statement.kind == Kind::For) {
                forget(scope, statement.body);
                Scope inside = scope;
                inside.variables.set(*statement.target, unknown(*statement.target));
                follow(inside, statement.body);
            }
        }
    }

private:
    static ExprPtr apply(Scope& scope, const ExprPtr& expr) {
        std::vector<ExprPtr> evaluated;
        return scope.variables.apply(expr, evaluated);
    }

    ExprPtr unknown(const Expr& variable) {
        return make(Op::Local, variable.type, {}, {}, next_unknown_++);
    }

    static std::vector<ExprPtr> assigned_in(const Block& block) {
        std::vector<ExprPtr> targets;
        each_statement(block, [&](const Statement& statement) {
            if (statement.kind == Statement::Kind::Assign) targets.push_back(statement.target);
        });
        return targets;
    }

    // What a loop assigns is unknown in each turn of it, and after it.
    void forget(Scope& scope, const Block& body) {
        for (const ExprPtr& target : assigned_in(body))
            scope.variables.set(*target, unknown(*target));
    }

    void fork(Scope& scope, const Statement& branch) {
        const ExprPtr condition = apply(scope, branch.value);
        Scope taken = scope;
        Scope other = scope;
        add_conjuncts(condition, true, taken.conditions);
        add_conjuncts(condition, false, other.conditions);
        follow(taken, branch.body);
        follow(other, branch.otherwise);
        for (const ExprPtr& target : assigned_in({branch})) {
            scope.variables.set(*target,
                                make(Op::Choose, target->type, {},
                                     {condition, apply(taken, target), apply(other, target)}));
        }
    }

    void prove_all(Scope& scope, const ExprPtr& value) {
        if (joins_.contains(value.get())) prove(scope, apply(scope, as_slices(value)));
        for (const ExprPtr& arg : value->args) prove_all(scope, arg);
    }

    // Values of which the node has one; empty if none are known.
    std::vector<ExprPtr> cases_of(const Scope& scope, const Expr& node) const {
        if (!node.type.is_number()) return {};
        if (node.op == Op::MinOfTwo || node.op == Op::MaxOfTwo) return node.args;
        if (node.op == Op::Index) return listed(node.arg(0));
        if (node.op != Op::Local) return {};
        for (const ExprPtr& condition : scope.conditions) {
            if (auto values = values_allowed(*condition, node); !values.empty()) return values;
        }
        const auto choice = choices_.find(node.slot);
        return choice == choices_.end() ? std::vector<ExprPtr>() : choice->second;
    }

    void prove(const Scope& scope, const ExprPtr& join) {
        if (is_empty(join->arg(0)) || is_empty(join->arg(1))) return;
        const Expr* open = nullptr;
        contains(*join, [&](const Expr& node) {
            if (node.op == Op::Choose || !cases_of(scope, node).empty()) open = &node;
            return open != nullptr;
        });
        if (open == nullptr || ++cases_ > kMaxCases) throw Unproved{"both halves may remain"};
        if (open->op == Op::Choose) {
            for (const size_t branch : {1, 2}) prove(scope, chosen(join, open->arg(0), branch));
            return;
        }
        for (const ExprPtr& value : cases_of(scope, *open)) {
            prove(scope, transform(join, [&](const ExprPtr& node) {
                      return same(*node, *open) ? value : nullptr;
                  }));
        }
    }

    static ExprPtr chosen(const ExprPtr& expr, const Expr& condition, size_t branch) {
        return transform(expr, [&](const ExprPtr& node) {
            return node->op == Op::Choose && same(node->arg(0), condition)
                       ? chosen(node->args[branch], condition, branch)
                       : nullptr;
        });
    }

    const std::set<const Expr*>& joins_;
    std::map<int, std::vector<ExprPtr>> choices_;
    int next_unknown_;
    int cases_ = 0;
};

}  // namespace

ExprPtr as_slices(const ExprPtr& expr) {
    if (expr->op != Op::Collect || expr->arg(0).arg(1).op != Op::When) return expr;
    const Expr& each = expr->arg(0);
    const Expr& test = each.arg(1).arg(0);
    const Expr& element = each.arg(1).arg(1);
    const ExprPtr index = make(Op::Local, kInt, {}, {}, each.slot);
    if (test.op != Op::NotEqual || element.op != Op::Index || !same(element.arg(1), *index))
        return expr;
    const ExprPtr& list = element.args[0];
    const ExprPtr& skipped = test.args[same(test.arg(0), *index) ? 1 : 0];
    const ExprPtr last = make(Op::Subtract, kInt, {}, {length_of(list), make_int(1)});
    if (list->op != Op::State || list->type != expr->type || skipped->op != Op::Local ||
        skipped->slot == each.slot || !(same(test.arg(0), *index) || same(test.arg(1), *index)) ||
        !same(each.arg(0), *make(Op::Range, kIntList, {}, {make_int(0), last}))) {
        return expr;
    }
    const Span span = expr->span;
    const ExprPtr omitted = make(Op::Omitted, kInt, span);
    // An index past the end is held there, so that adding 1 cannot overflow.
    const ExprPtr after =
        make(Op::Add, kInt, span, {make(Op::MinOfTwo, kInt, span, {skipped, last}), make_int(1)});
    return make(Op::Concat, list->type, span,
                {make(Op::Slice, list->type, span, {list, omitted, skipped, omitted}, kAnyBounds),
                 make(Op::Slice, list->type, span, {list, after, omitted, omitted}, kAnyBounds)});
}

bool joins_are_cuts(const Program& program, const Move& move, const std::set<const Expr*>& joins) {
    if (joins.empty()) return true;
    try {
        CutProver prover(program, joins);
        CutProver::Scope scope{Substitution(program)};
        for (const Choice& choice : move.choices) prover.choose(scope, choice);
        prover.follow(scope, move.body);
        return true;
    } catch (const Unproved&) {
        return false;
    }
}

std::vector<ExprPtr> values_allowed(const Expr& condition, const Expr& variable) {
    std::vector<ExprPtr> values;
    if (condition.op == Op::Or) {
        values = values_allowed(condition.arg(0), variable);
        const std::vector<ExprPtr> more = values_allowed(condition.arg(1), variable);
        if (values.empty() || more.empty()) return {};
        values.insert(values.end(), more.begin(), more.end());
    } else if (condition.op == Op::Contains && same(condition.arg(1), variable)) {
        values = listed(condition.arg(0));
    } else if (condition.op == Op::Equal) {
        if (same(condition.arg(0), variable)) values = {condition.args[1]};
        if (same(condition.arg(1), variable)) values = {condition.args[0]};
    }
    const bool circular = std::any_of(values.begin(), values.end(), [&](const ExprPtr& value) {
        return value->reads_local(variable.slot);
    });
    return circular ? std::vector<ExprPtr>() : values;
}

}  // namespace whowins::analysis
