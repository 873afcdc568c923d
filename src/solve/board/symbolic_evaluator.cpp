#include "solve/board/symbolic_evaluator.hpp"

#include <algorithm>

#include "analysis/unproved.hpp"
#include "rules/eval/arithmetic.hpp"

namespace whowins::solve::board {
namespace {

constexpr i64 kStepUnits = 3;
constexpr i64 kByValueUnits = 40;
// The longest range whose ends depend on the position.
constexpr i64 kLongestRange = 4096;
// The longest list that is copied item by item, so that one which doubles soon stops.
constexpr size_t kLongestList = 1 << 16;

Ref truth_of(bool holds) { return holds ? kTrue : kFalse; }

bool is_walk(Op op) { return op == Op::Range || op == Op::DivisorWalk || op == Op::MultipleWalk; }

}  // namespace

SymbolicEvaluator::SymbolicEvaluator(Evaluator& evaluator, Symbolics& symbolics)
    : locals(evaluator.program().locals),
      evaluator_(evaluator),
      program_(evaluator.program()),
      s_(symbolics),
      d_(symbolics.diagrams()) {}

std::optional<Symbolic> SymbolicEvaluator::without_position(const Expr& expr) {
    if (expr.reads_state) return {};
    for (const int slot : expr.locals) {
        if (!locals[slot].is_plain()) return {};
    }
    const bool is_kept = expr.locals.empty() && !expr.args.empty();
    if (const auto known = is_kept ? fixed_.find(&expr) : fixed_.end(); known != fixed_.end())
        return plain(known->second);
    for (const int slot : expr.locals) evaluator_.local(slot) = locals[slot].value;
    const u64 checks = evaluator_.meter().checks();
    Value found;
    try {
        found = evaluator_.value(expr);
        if (is_kept) fixed_[&expr] = found;
    } catch (const PlayError&) {
        s_.fail_where(kTrue);
    }
    d_.allowance().spend(expr.size + Meter::kFuel * (evaluator_.meter().checks() - checks > 1
                                                         ? evaluator_.meter().checks() - checks
                                                         : 0));
    return plain(std::move(found));
}

Symbolic SymbolicEvaluator::value(const Expr& expr) {
    d_.allowance().spend(kStepUnits);
    switch (expr.op) {
        case Op::Omitted: return {};
        case Op::State: return state[expr.slot];
        case Op::Local: return locals[expr.slot];
        case Op::Turn: return plain(turn);
        default: break;
    }
    if (std::optional<Symbolic> found = without_position(expr)) return *std::move(found);
    return by_rule(expr);
}

Symbolic SymbolicEvaluator::by_rule(const Expr& expr) {
    switch (expr.op) {
        case Op::Call: return call(expr);
        case Op::Not:
        case Op::And:
        case Op::Or:
        case Op::Choose: return logic(expr);
        case Op::Length:
        case Op::Contains:
        case Op::Count: return search(expr);
        case Op::Sum:
        case Op::Xor:
        case Op::Any:
        case Op::All:
        case Op::Collect: return fold(expr);
        case Op::Min:
        case Op::Max: return extreme(expr);
        case Op::Range: return Symbolics::of(*elements(expr));
        case Op::Reachable:
        case Op::Components: return connect(expr);
        case Op::Each:
        case Op::When: throw Unproved{"the rules use a loop that analysis cannot follow"};
        default: break;
    }
    std::vector<Symbolic> args;
    args.reserve(expr.args.size());
    for (const ExprPtr& arg : expr.args) args.push_back(value(*arg));
    if (is_arithmetic(expr.op)) {
        return s_.of(
            s_.apply(s_.number(args[0]), args.size() > 1 ? s_.number(args[1]) : kFalse,
                     [&](const Value& a, const Value& b) -> std::optional<Value> {
                         const bool divides = expr.op == Op::Divide || expr.op == Op::Modulo;
                         if (divides && b.number() == 0) return {};
                         return Value(calculate(*program_.source, expr, a.number(), b.number()));
                     }));
    }
    if (std::optional<Symbolic> found = on_items(expr, args)) return *std::move(found);
    return by_values(expr, args);
}

// The arguments are gathered in one list, so that there is a leaf for each choice of them.
Symbolic SymbolicEvaluator::by_values(const Expr& expr, const std::vector<Symbolic>& args) {
    Ref all = kFalse;
    for (size_t i = 0; i < args.size(); ++i) {
        all = d_.combine(all, s_.whole(args[i], expr.arg(i).type), [&](Ref before, Ref next) {
            d_.allowance().spend(kByValueUnits);
            Value list = d_.value(before);
            list.append(Value(std::vector<Value>{d_.value(next)}));
            return d_.leaf(list);
        });
    }
    return s_.of(s_.apply(all, kNone, [&](const Value& given, const Value&) {
        Expr known = expr;
        for (size_t i = 0; i < args.size(); ++i) {
            if (expr.arg(i).op != Op::Omitted)
                known.args[i] = make_literal(given.items()[i], expr.arg(i).type);
        }
        const Value result = evaluator_.value(known);
        d_.allowance().spend(kByValueUnits + result.size());
        return std::optional(result);
    }));
}

Symbolic SymbolicEvaluator::logic(const Expr& expr) {
    const Ref first = number(expr.arg(0));
    if (expr.op == Op::Not) return s_.of(d_.negated(first));
    const auto branch = [&](Ref where, size_t index) -> Symbolic {
        if (where == kFalse) return {};
        const Symbolics::Assuming assuming(s_, where);
        return value(expr.arg(index));
    };
    const Symbolic then = expr.op == Op::Or ? plain(1) : branch(first, 1);
    const Symbolic otherwise =
        expr.op == Op::And ? plain(0) : branch(d_.negated(first), expr.args.size() - 1);
    return s_.choose(first, then, otherwise, expr.type);
}

void SymbolicEvaluator::pass_arguments(const Expr& call) {
    std::vector<Symbolic> args;
    args.reserve(call.args.size());
    for (const ExprPtr& arg : call.args) args.push_back(value(*arg));
    const Function& function = program_.functions[call.slot];
    for (size_t i = 0; i < args.size(); ++i) locals[function.arguments[i]->slot] = args[i];
}

Symbolic SymbolicEvaluator::call(const Expr& expr) {
    pass_arguments(expr);
    const Function& function = program_.functions[expr.slot];
    if (function.body) return value(*function.body);
    std::optional<Symbolic> result;
    run_def(function.block, [&](const Statement& statement, Ref where) {
        if (statement.kind == Statement::Kind::If) return false;
        const Symbolic returned = value(*statement.value);
        result = result ? s_.choose(where, returned, *result, function.type) : returned;
        return true;
    });
    return result.value_or(Symbolic{});
}

void SymbolicEvaluator::run_def(const Block& block,
                                FunctionRef<bool(const Statement&, Ref)> special) {
    Flow flow;
    flow.special = [&](const Statement& statement, Ref where) {
        if (!special(statement, d_.both(flow.going, where))) return false;
        if (statement.kind == Statement::Kind::Return) flow.going = d_.without(flow.going, where);
        return true;
    };
    for (const Statement& statement : block) run(statement, kTrue, flow);
}

bool SymbolicEvaluator::only_guards(const Statement& statement,
                                    FunctionRef<bool(const Statement&)> test) {
    return statement.kind == Statement::Kind::If && statement.body.size() == 1 &&
           statement.otherwise.empty() && test(statement.body[0]);
}

void SymbolicEvaluator::alternatives(const Expr& condition, Ref where, std::vector<Ref>& found) {
    if (condition.reads_state && condition.op == Op::Call) {
        pass_arguments(condition);
        const Function& function = program_.functions[condition.slot];
        if (function.body) alternatives(*function.body, where, found);
        // Going on after `return true` can only find more places where it is true anyway.
        const auto returns_true = [](const Statement& statement) {
            return statement.kind == Statement::Kind::Return && statement.value->is_number(1);
        };
        run_def(function.block, [&](const Statement& statement, Ref here) {
            if (statement.kind == Statement::Kind::If && !only_guards(statement, returns_true))
                return false;
            alternatives(*statement.value, d_.both(where, here), found);
            return true;
        });
    } else if (condition.reads_state && condition.op == Op::Any) {
        loop(condition.arg(0), where,
             [&](const Expr& element, Ref given) { alternatives(element, given, found); });
    } else if (condition.reads_state && condition.op == Op::Or) {
        const size_t before = found.size();
        alternatives(condition.arg(0), where, found);
        // The right side often needs the left one to be false, so as to raise no error.
        const Symbolics::Assuming assuming(
            s_, found.size() == before + 1 ? d_.negated(found.back()) : kTrue);
        alternatives(condition.arg(1), where, found);
    } else if (const Ref holds = d_.both(s_.truth(value(condition), condition.type), where);
               holds != kFalse) {
        found.push_back(holds);
    }
}

std::shared_ptr<const Items> SymbolicEvaluator::elements(const Expr& source) {
    if (!is_walk(source.op)) return s_.items(value(source), source.type);
    // The other walks skip only numbers that the move's guard refuses.
    const Ref first = number(source.arg(0));
    const Ref last = number(source.arg(1));
    i64 least = kMaxInt;
    i64 most = kMinInt;
    for (const Ref leaf : d_.leaves_of(first)) least = std::min(least, d_.value(leaf).number());
    for (const Ref leaf : d_.leaves_of(last)) most = std::max(most, d_.value(leaf).number());
    if (i128{most} - least > kLongestRange) throw Unproved{"a range is too long to be written out"};
    Items made;
    for (i128 wide = least; wide <= most; ++wide) {
        const auto n = static_cast<i64>(wide);
        const Ref present =
            d_.both(d_.map(first, [&](Ref leaf) { return truth_of(d_.value(leaf).number() <= n); }),
                    d_.map(last, [&](Ref leaf) { return truth_of(n <= d_.value(leaf).number()); }));
        if (present != kFalse) made.push_back({present, plain(n)});
    }
    return std::make_shared<const Items>(std::move(made));
}

void SymbolicEvaluator::loop(const Expr& clauses, Ref where, Visit visit) {
    const auto go_on = [&](Ref condition) {
        const Ref given = d_.both(condition, where);
        if (given == kFalse) return;
        const Symbolics::Assuming assuming(s_, condition);
        loop(clauses.arg(1), given, visit);
    };
    if (clauses.op == Op::When) {
        go_on(number(clauses.arg(0)));
    } else if (clauses.op == Op::Each) {
        const Symbolic outer = locals[clauses.slot];
        const std::shared_ptr<const Items> all = elements(clauses.arg(0));
        for (const Item& item : *all) {
            locals[clauses.slot] = item.value;
            go_on(item.present);
        }
        locals[clauses.slot] = outer;
    } else {
        visit(clauses, where);
    }
}

// Diagrams grow from the last cell up, so the terms are taken from the back.
Symbolic SymbolicEvaluator::total(const Expr& expr, const std::vector<Ref>& terms) {
    Ref sum = kFalse;
    for (size_t i = terms.size(); i-- > 0;) {
        if (terms[i] == kFalse) continue;
        sum = s_.apply(terms[i], sum, [&](const Value& a, const Value& b) -> std::optional<Value> {
            if (expr.op == Op::Xor) return Value(a.number() ^ b.number());
            const i128 wide = i128{a.number()} + b.number();
            return fits_int(wide) ? std::optional(Value(static_cast<i64>(wide))) : std::nullopt;
        });
    }
    return s_.of(sum);
}

Symbolic SymbolicEvaluator::fold(const Expr& expr) {
    if (expr.op == Op::Any || expr.op == Op::All) {
        Ref open = kTrue;  // Where no element has decided it yet.
        loop(expr.arg(0), kTrue, [&](const Expr& element, Ref where) {
            if (open == kFalse) return;
            const Symbolics::Assuming assuming(s_, open);
            const Ref holds = s_.truth(value(element), element.type);
            open = d_.without(
                open, expr.op == Op::Any ? d_.both(where, holds) : d_.without(where, holds));
        });
        return s_.of(expr.op == Op::Any ? d_.negated(open) : open);
    }
    Items made;
    loop(expr.arg(0), kTrue,
         [&](const Expr& element, Ref where) { made.push_back({where, value(element)}); });
    if (expr.op == Op::Collect) return Symbolics::of(std::move(made));
    std::vector<Ref> terms;
    terms.reserve(made.size());
    for (const Item& item : made) terms.push_back(d_.both(item.present, s_.number(item.value)));
    return total(expr, terms);
}

Symbolic SymbolicEvaluator::extreme(const Expr& expr) {
    Ref best = kNone;
    loop(expr.arg(0), kTrue, [&](const Expr& element, Ref where) {
        const Ref next = d_.choose(where, s_.whole(value(element), element.type), kNone);
        best = d_.combine(best, next, [&](Ref a, Ref b) {
            if (a == kNone || b == kNone) return a == kNone ? b : a;
            return (d_.value(b) < d_.value(a)) == (expr.op == Op::Min) ? b : a;
        });
    });
    const Ref is_empty = d_.is(best, kNone);
    if (is_empty == kFalse) return s_.of(best);
    const Symbolics::Assuming assuming(s_, is_empty);
    if (expr.args.size() == 1) s_.fail_where(kTrue);
    return s_.of(d_.choose(
        is_empty, expr.args.size() > 1 ? s_.whole(value(expr.arg(1)), expr.type) : kFalse, best));
}

Symbolic SymbolicEvaluator::search(const Expr& expr) {
    const Expr& source = expr.arg(0);
    if (source.op == Op::Range && expr.op != Op::Length) {
        const Ref first = number(source.arg(0));
        const Ref last = number(source.arg(1));
        const Ref wanted = number(expr.arg(1));
        const auto at_most = [&](Ref a, Ref b) { return truth_of(d_.value(a) <= d_.value(b)); };
        return s_.of(
            d_.both(d_.combine(first, wanted, at_most), d_.combine(wanted, last, at_most)));
    }
    const Symbolic collection = value(source);
    if (expr.op == Op::Length) return s_.of(s_.length(collection, source.type));
    const Symbolic wanted = value(expr.arg(1));
    const std::shared_ptr<const Items> all = s_.items(collection, source.type);
    if (source.type == kSet) {
        return s_.by_cases(s_.number(wanted), kBool, [&](i64 member) {
            const auto at = std::partition_point(all->begin(), all->end(), [&](const Item& item) {
                return item.value.value.number() < member;
            });
            return s_.of(at != all->end() && at->value.value.number() == member ? at->present
                                                                                : kFalse);
        });
    }
    const Type type =
        common_type(source.type.element(), expr.arg(1).type).value_or(expr.arg(1).type);
    Ref found = kFalse;
    for (size_t i = all->size(); i-- > 0;) {
        d_.allowance().spend(kStepUnits);
        const Ref here = d_.both((*all)[i].present, s_.equal((*all)[i].value, wanted, type));
        found = expr.op == Op::Count ? s_.add(here, found) : d_.either(here, found);
    }
    return s_.of(found);
}

// The indices that a slice picks are the same slice of the list of all indices.
std::optional<Symbolic> SymbolicEvaluator::slice(const Expr& expr,
                                                 const std::vector<Symbolic>& args) {
    if (!args[0].items || !Symbolics::are_all_present(*args[0].items)) return {};
    const Items& all = *args[0].items;
    for (size_t i = 1; i < args.size(); ++i) {
        if (args[i].is_plain()) continue;
        return s_.by_cases(args[i].whole, expr.type, [&](i64 bound) {
            std::vector<Symbolic> known = args;
            known[i] = plain(bound);
            return *slice(expr, known);
        });
    }
    const auto bound = [&](size_t i) {
        return expr.arg(i).op == Op::Omitted ? std::nullopt : std::optional(args[i].value.number());
    };
    const auto is_before_front = [&](size_t i) {
        return bound(i).value_or(0) < 0 && !expr.counts_from_end(i);
    };
    if (bound(3) == 0 || is_before_front(1) || is_before_front(2)) {
        s_.fail_where(kTrue);
        return Symbolic{};
    }
    d_.allowance().spend(kByValueUnits + std::ssize(all));
    const ExprPtr at = make(Op::Slice, kIntList, expr.span, {}, expr.slot);
    Collections& collections = evaluator_.collections();
    const Value picked = collections.slice(*at, collections.list_of(*at, {0, 1, std::ssize(all)}),
                                           bound(1), bound(2), bound(3).value_or(1));
    Items made;
    for (const i64 index : picked.numbers()) made.push_back(all[index]);
    return Symbolics::of(std::move(made));
}

// Nothing where no rule applies.
std::optional<Symbolic> SymbolicEvaluator::on_items(const Expr& expr,
                                                    const std::vector<Symbolic>& args) {
    const auto sets = [&](FunctionRef<Ref(Ref, Ref)> keeps) {
        return s_.combine_sets(args[0], args[1], keeps);
    };
    const auto items = [&](size_t index) {
        const std::shared_ptr<const Items> all = s_.items(args[index], expr.arg(index).type);
        if (all->size() > kLongestList) throw Unproved{"a list is too long to be written out"};
        d_.allowance().spend(std::ssize(*all));
        return *all;
    };
    const bool has_items =
        std::any_of(args.begin(), args.end(), [](const Symbolic& arg) { return arg.items; });
    const Type type = args.empty() ? expr.type : expr.arg(0).type;
    if (type == kBag && expr.op != Op::ToList && expr.op != Op::ListOf) return {};
    switch (expr.op) {
        case Op::Equal:
        case Op::NotEqual: {
            const Ref same =
                s_.equal(args[0], args[1], common_type(type, expr.arg(1).type).value());
            return s_.of(expr.op == Op::Equal ? same : d_.negated(same));
        }
        case Op::Less:
        case Op::LessEqual:
        case Op::MinOfTwo:
        case Op::MaxOfTwo: {
            if (type == kSet) {
                const Symbolic extra = sets([&](Ref a, Ref b) { return d_.without(a, b); });
                const Ref inside = s_.equal(extra, {}, kSet);
                return s_.of(expr.op == Op::LessEqual
                                 ? inside
                                 : d_.without(inside, s_.equal(args[0], args[1], kSet)));
            }
            return s_.of(d_.combine(s_.whole(args[0], type), s_.whole(args[1], expr.arg(1).type),
                                    [&](Ref a, Ref b) {
                                        const bool less = d_.value(a) < d_.value(b);
                                        if (expr.op == Op::Less) return truth_of(less);
                                        if (expr.op == Op::LessEqual)
                                            return truth_of(less || a == b);
                                        return less == (expr.op == Op::MinOfTwo) ? a : b;
                                    }));
        }
        case Op::Union: return sets([&](Ref a, Ref b) { return d_.either(a, b); });
        case Op::Intersection: return sets([&](Ref a, Ref b) { return d_.both(a, b); });
        case Op::Difference: return sets([&](Ref a, Ref b) { return d_.without(a, b); });
        case Op::SymmetricDifference:
            return sets([&](Ref a, Ref b) { return d_.choose(a, d_.negated(b), b); });
        case Op::Index:
            return s_.element(args[0], type, {s_.number(args[1]), expr.counts_from_end(1)});
        case Op::Slice: return slice(expr, args);
        case Op::ToSet: return Symbolics::set_of(s_.members(args[0], type));
        case Op::ListOf:
        case Op::SetOf: {
            Items made;
            for (const Symbolic& arg : args) made.push_back({kTrue, arg});
            const Symbolic list = Symbolics::of(std::move(made));
            return expr.op == Op::ListOf ? list : Symbolics::set_of(s_.members(list, kIntList));
        }
        default: break;
    }
    if (!has_items) return {};
    Items made = items(0);
    switch (expr.op) {
        case Op::ToList: return args[0];
        case Op::Sized:
            s_.fail_where(d_.combine(s_.length(args[0], type), s_.number(args[1]),
                                     [](Ref a, Ref b) { return truth_of(a != b); }));
            return args[0];
        case Op::Subsets:
            if (args.size() == 1) return subsets(made, {});
            return s_.by_cases(s_.number(args[1]), expr.type,
                               [&](i64 size) { return subsets(made, size); });
        case Op::Reversed:
            std::reverse(made.begin(), made.end());
            return Symbolics::of(std::move(made));
        case Op::Sorted:
            if (!std::all_of(made.begin(), made.end(),
                             [](const Item& item) { return item.value.is_plain(); })) {
                return {};
            }
            std::sort(made.begin(), made.end(),
                      [](const Item& a, const Item& b) { return a.value.value < b.value.value; });
            return Symbolics::of(std::move(made));
        case Op::Concat: {
            const Items more = items(1);
            made.insert(made.end(), more.begin(), more.end());
            return Symbolics::of(std::move(made));
        }
        case Op::Total: {
            std::vector<Ref> terms;
            terms.reserve(made.size());
            for (const Item& item : made)
                terms.push_back(d_.both(item.present, s_.number(item.value)));
            return total(expr, terms);
        }
        case Op::Substring: {
            const Items part = items(1);
            if (!Symbolics::are_all_present(made) || !Symbolics::are_all_present(part)) return {};
            Ref found = kFalse;
            for (i64 at = std::ssize(made) - std::ssize(part); at >= 0; --at) {
                const Items here(made.begin() + at, made.begin() + at + std::ssize(part));
                found = d_.either(s_.equal(Symbolics::of(here), args[1], kStr), found);
            }
            return s_.of(found);
        }
        default: return {};
    }
}

// Both branches of an `if` run, each changing variables only where it is taken.
void SymbolicEvaluator::run(const Statement& statement, Ref where, Flow& flow) {
    using Kind = Statement::Kind;
    if (where == kFalse || flow.going == kFalse) return;
    const auto run_block = [&](const Block& block, Ref condition) {
        const Ref inner_where = block.empty() ? kFalse : d_.both(where, condition);
        const Symbolics::Assuming assuming(s_, condition);
        for (const Statement& inner : block) run(inner, inner_where, flow);
    };
    const Symbolics::Assuming assuming(s_, flow.going);
    switch (statement.kind) {
        case Kind::Let: locals[statement.target->slot] = value(*statement.value); break;
        case Kind::Assign: {
            std::vector<Ref> indices;
            indices.reserve(statement.indices.size());
            for (const ExprPtr& index : statement.indices) indices.push_back(number(*index));
            assign(statement, where, indices);
            break;
        }
        case Kind::If: {
            if (flow.special(statement, where)) break;
            const Ref holds = number(*statement.value);
            run_block(statement.body, holds);
            run_block(statement.otherwise, d_.negated(holds));
            break;
        }
        case Kind::For: {
            const std::shared_ptr<const Items> all = elements(*statement.value);
            for (const Item& item : *all) {
                locals[statement.target->slot] = item.value;
                run_block(statement.body, item.present);
            }
            break;
        }
        default: flow.special(statement, where);
    }
}

void SymbolicEvaluator::assign(const Statement& statement, Ref where,
                               std::span<const Ref> indices) {
    const Expr& target = *statement.target;
    const Symbolic element = value(*statement.value);
    Symbolic& place = (target.op == Op::State ? state : locals)[target.slot];
    std::vector<Symbolics::Index> path;
    path.reserve(indices.size());
    for (const Ref index : indices)
        path.push_back({index, statement.from_end.contains(path.size())});
    place = s_.stored(place, target.type, path, element, where);
}

}  // namespace whowins::solve::board
