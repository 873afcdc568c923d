#include "analysis/shapes/row_evaluator.hpp"

#include <algorithm>
#include <cassert>

#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

using RowKind = RowValue::Kind;

[[noreturn]] void unknown() {
    throw Unproved{"a move does more with a list than to index, slice, sum and compare it"};
}

[[noreturn]] void out_of_range() { throw Unproved{"an index may be out of range"}; }

RowValue of_number(const RowNumber& number) { return {RowKind::Number, number}; }

RowValue of_known(const Value& value, Type type) {
    if (type.is_number()) return of_number(RowNumber::of(value.number()));
    return {RowKind::Window, {}, RowNumber::of(value.size()), value};
}

bool is_known(const RowValue& value) {
    return value.kind == RowKind::Window && value.number.is_constant() && value.size.is_constant();
}

Value known_value(const RowValue& window) {
    const i64 first = window.number.affine.constant;
    const i64 size = window.size.affine.constant;
    return size == window.list.size() ? window.list : window.list.window(first, first + size);
}

bool is_text_or_numbers(Type type) {
    return type == kStr || type == kIntList || type == kBool.list_of() || type == kEmptyList;
}

}  // namespace

RowEvaluator::RowEvaluator(const Program& program, const Constants& constants, RowBand& band,
                           Meter& meter)
    : locals(program.locals),
      program_(program),
      evaluator_(program, constants, meter),
      band_(band) {}

RowValue RowEvaluator::exactly(const Expr& expr) {
    try {
        return of_known(evaluator_.value(expr), expr.type);
    } catch (const PlayError&) {
        throw Unproved{"a calculation may overflow or fail"};
    }
}

RowNumber RowEvaluator::number(const Expr& expr) { return value(expr).number; }

void RowEvaluator::spend() {
    evaluator_.meter().spend();
    if (++work_ > max_work_) throw TooLongToFollow();
}

RowValue RowEvaluator::value(const Expr& expr) {
    spend();
    const Op op = expr.op;
    if (op == Op::Literal) return of_known(expr.value, expr.type);
    if (op == Op::Range || op == Op::DivisorWalk || op == Op::MultipleWalk) {
        const RowNumber first = number(expr.arg(0));
        const RowNumber size = band_.add(band_.subtract(number(expr.arg(1)), first), {{0, 0, 1}});
        for (size_t i = 2; i < expr.args.size(); ++i) number(expr.arg(i));
        return {RowKind::Range, first, band_.apply(Op::MaxOfTwo, size, {})};
    }
    if (expr.is_fixed()) {
        const auto known = fixed_.find(&expr);
        return known != fixed_.end() ? known->second : fixed_[&expr] = exactly(expr);
    }
    switch (op) {
        case Op::State: return state[expr.slot];
        case Op::Local: return locals[expr.slot];
        case Op::Turn: return of_number(RowNumber::of(turn));
        case Op::Call: return call(expr);
        case Op::And: return holds(expr.arg(0)) ? value(expr.arg(1)) : RowValue{};
        case Op::Or: return holds(expr.arg(0)) ? of_number(RowNumber::of(1)) : value(expr.arg(1));
        case Op::Choose: return value(expr.arg(holds(expr.arg(0)) ? 1 : 2));
        default: break;
    }
    if (is_fold(op)) return fold(expr);
    if (!is_on_numbers(op) || !expr.arg(0).type.is_number()) return on_collections(expr);
    const RowNumber a = number(expr.arg(0));
    return of_number(band_.apply(op, a, expr.args.size() > 1 ? number(expr.arg(1)) : a));
}

RowValue RowEvaluator::call(const Expr& expr) {
    const Function& function = program_.functions[expr.slot];
    std::vector<RowValue> values;
    values.reserve(expr.args.size());
    for (const ExprPtr& argument : expr.args) values.push_back(value(*argument));
    for (size_t i = 0; i < values.size(); ++i)
        locals[function.arguments[i]->slot] = std::move(values[i]);
    if (function.body) return value(*function.body);
    run(function.block);
    return returned_;
}

RowValue RowEvaluator::source(const Expr& expr, bool any_order) {
    if (!any_order || expr.is_fixed()) return value(expr);
    if (is_reordering(expr.op) && expr.arg(0).type != kStr) return source(expr.arg(0), true);
    if (expr.op != Op::SetOf) return value(expr);
    RowValue members{RowKind::Items};
    for (const ExprPtr& member : expr.args) members.items.push_back(value(*member));
    return members;
}

RowNumber RowEvaluator::size_of(const RowValue& collection) {
    if (collection.kind == RowKind::Pick) unknown();
    return collection.kind == RowKind::Items ? RowNumber::of(std::ssize(collection.items))
                                             : collection.size;
}

// Of a collection that holds numbers or characters.
RowNumber RowEvaluator::cell(const RowValue& collection, const RowNumber& at) {
    if (collection.kind == RowKind::Items) return collection.items.at(band_.pin(at)).number;
    const RowNumber place = band_.add(collection.number, at);
    if (collection.kind == RowKind::Range) return place;
    if (collection.list.size() == 0) out_of_range();
    if (!place.is_constant())
        return {{}, band_.terms().element(collection.list, band_.term_of(place))};
    if (place.affine.constant < 0 || place.affine.constant >= collection.list.size())
        out_of_range();
    return RowNumber::of(collection.list.numbers()[place.affine.constant]);
}

RowValue RowEvaluator::element(const RowValue& collection, Type type, const RowNumber& index) {
    if (collection.kind == RowKind::Items) return collection.items.at(band_.pin(index));
    if (type != kStr && type.holds_numbers()) return of_number(cell(collection, index));
    if (type.is_tuple()) unknown();
    const RowNumber place = band_.add(collection.number, index);
    if (type == kStr) return {RowKind::Window, place, RowNumber::of(1), collection.list};
    if (!place.is_constant()) return {RowKind::Pick, place, {}, collection.list};
    return of_known(collection.list.element(place.affine.constant, type), type.element());
}

RowValue RowEvaluator::index(const RowValue& collection, Type type, RowNumber at,
                             bool counts_from_end) {
    if (!counts_from_end && band_.decide(Op::Less, at, {})) out_of_range();
    if (collection.kind == RowKind::Pick) return column(collection, type, band_.pin(at));
    const RowNumber size = size_of(collection);
    if (band_.decide(Op::Less, at, {})) at = band_.add(at, size);
    if (band_.decide(Op::Less, at, {}) || !band_.decide(Op::Less, at, size)) out_of_range();
    return element(collection, type, at);
}

RowValue RowEvaluator::column(const RowValue& pick, Type type, i64 at) {
    if (type == kStr || !type.holds_numbers() || pick.list.size() == 0) unknown();
    const std::span<const Value> rows = pick.list.items();
    const auto [known, is_new] = columns_.try_emplace({rows.data(), pick.list.size(), at});
    if (is_new) {
        evaluator_.meter().spend(pick.list.size());
        Buffer<i64> numbers;
        for (const Value& row : rows) {
            if (at < -row.size() || at >= row.size()) out_of_range();
            numbers.push_back(row.numbers()[at < 0 ? at + row.size() : at]);
        }
        known->second = {pick.list, Value(std::move(numbers))};
    }
    return of_number(cell(of_known(known->second.second, kIntList), pick.number));
}

RowValue RowEvaluator::slice(const Expr& expr) {
    RowValue window = value(expr.arg(0));
    if (window.kind != RowKind::Window || expr.arg(3).op != Op::Omitted) unknown();
    const auto bound = [&](size_t side, const RowNumber& omitted) {
        const Expr& given = expr.arg(side);
        if (given.op == Op::Omitted) return omitted;
        RowNumber at{band_.settle(number(given))};
        if (band_.decide(Op::Less, at, {})) {
            if (!expr.counts_from_end(side)) out_of_range();
            at = band_.add(at, window.size);
        }
        if (band_.decide(Op::Less, at, {})) return RowNumber{};
        return band_.decide(Op::Less, window.size, at) ? window.size : at;
    };
    const RowNumber begin = bound(1, {});
    const RowNumber end = bound(2, window.size);
    window.number = band_.add(window.number, begin);
    window.size = band_.decide(Op::Less, end, begin) ? RowNumber{} : band_.subtract(end, begin);
    return window;
}

RowNumber RowEvaluator::total(const RowValue& collection, Type type) {
    if (collection.kind != RowKind::Window) {
        RowNumber sum;
        for (i64 i = 0, size = band_.pin(size_of(collection)); i < size; ++i) {
            spend();
            sum = band_.add(sum, element(collection, type, RowNumber::of(i)).number);
        }
        return sum;
    }
    const auto before = [&](const RowNumber& at) {
        return RowNumber{{}, band_.terms().prefix_sum(collection.list, band_.term_of(at))};
    };
    return band_.subtract(before(band_.add(collection.number, collection.size)),
                          before(collection.number));
}

RowNumber RowEvaluator::equal(const RowValue& a, const RowValue& b, Type type) {
    if (!band_.decide(Op::Equal, size_of(a), size_of(b))) return {};
    const i64 size = band_.pin(size_of(size_of(a).is_constant() ? a : b));
    if (size > 0 && !is_text_or_numbers(type)) unknown();
    RowNumber all = RowNumber::of(1);
    for (i64 i = 0; i < size; ++i) {
        spend();
        const RowNumber at = RowNumber::of(i);
        const RowNumber one = band_.apply(Op::Equal, cell(a, at), cell(b, at));
        all = i == 0 ? one : band_.apply(Op::BitAnd, all, one);
    }
    return all;
}

RowNumber RowEvaluator::contains(const Expr& expr) {
    const Type type = expr.arg(0).type;
    if (!is_text_or_numbers(type) && type != kSet) unknown();
    const RowValue collection = source(expr.arg(0), type != kStr);
    const RowValue operand = value(expr.arg(1));
    if (type == kStr ? band_.pin(size_of(operand)) != 1 : !expr.arg(1).type.is_number()) unknown();
    const RowNumber wanted = type == kStr ? cell(operand, {}) : operand.number;
    if (collection.kind == RowKind::Range) {
        const RowNumber at = band_.subtract(wanted, collection.number);
        return band_.decide(Op::Less, at, {}) ? RowNumber{}
                                              : band_.apply(Op::Less, at, collection.size);
    }
    if (is_known(collection) && !wanted.is_constant())
        return {{}, band_.terms().membership(known_value(collection), band_.term_of(wanted))};
    RowNumber any;
    for (i64 i = 0, size = band_.pin(size_of(collection)); i < size; ++i) {
        spend();
        const RowNumber one = band_.apply(Op::Equal, cell(collection, RowNumber::of(i)), wanted);
        any = band_.apply(Op::BitOr, any, one);
    }
    return any;
}

RowValue RowEvaluator::on_collections(const Expr& expr) {
    if (expr.op == Op::Slice) return slice(expr);
    if (expr.op == Op::Contains || expr.op == Op::Substring) return of_number(contains(expr));
    if (is_of_kind(expr.op, Operator::Kind::Graph, Operator::Kind::Walk, Operator::Kind::Other))
        unknown();
    std::vector<RowValue> args;
    args.reserve(expr.args.size());
    for (const ExprPtr& arg : expr.args) args.push_back(value(*arg));
    if (expr.op == Op::ListOf && expr.type != kBag)
        return {.kind = RowKind::Items, .items = std::move(args)};
    const Type type = expr.arg(0).type;
    switch (expr.op) {
        case Op::Length: return of_number(size_of(args[0]));
        case Op::Index: return index(args[0], type, args[1].number, expr.counts_from_end(1));
        case Op::Total: return of_number(total(args[0], type));
        case Op::Equal: return of_number(equal(args[0], args[1], type));
        case Op::NotEqual:
            return of_number(band_.apply(Op::Equal, equal(args[0], args[1], type), {}));
        case Op::Concat:
            for (const size_t half : {0, 1}) {
                if (band_.decide(Op::Equal, size_of(args[half]), {})) return args[1 - half];
            }
            [[fallthrough]];
        default: return on_known_values(expr, args);
    }
}

RowValue RowEvaluator::on_known_values(const Expr& expr, const std::vector<RowValue>& args) {
    Expr known = expr;
    for (size_t i = 0; i < args.size(); ++i) {
        if (args[i].kind != RowKind::Number && !is_known(args[i])) unknown();
        known.args[i] =
            make_literal(args[i].kind == RowKind::Number ? Value(band_.pin(args[i].number))
                                                         : known_value(args[i]),
                         expr.arg(i).type);
    }
    RowValue result = exactly(*finish(std::move(known)));
    work_ += result.list.size();
    return result;
}

// It takes all the elements, even where the rules would stop early, which can only prove less.
void RowEvaluator::loop(const Expr& clauses, std::vector<RowValue>& elements) {
    if (clauses.op == Op::When) {
        if (holds(clauses.arg(0))) loop(clauses.arg(1), elements);
    } else if (clauses.op != Op::Each) {
        elements.push_back(value(clauses));
    } else {
        const RowValue collection = value(clauses.arg(0));
        const RowValue outer = locals[clauses.slot];
        for (i64 i = 0, size = band_.pin(size_of(collection)); i < size; ++i) {
            locals[clauses.slot] = element(collection, clauses.arg(0).type, RowNumber::of(i));
            loop(clauses.arg(1), elements);
        }
        locals[clauses.slot] = outer;
    }
}

RowValue RowEvaluator::fold(const Expr& expr) {
    RowValue all{RowKind::Items};
    loop(expr.arg(0), all.items);
    if (expr.op == Op::Collect && expr.type.is_list()) return all;
    if (!expr.type.is_number()) unknown();
    const bool extreme = expr.op == Op::Min || expr.op == Op::Max;
    if (extreme && all.items.empty()) {
        if (expr.args.size() == 1) throw Unproved{"'min' or 'max' may have no elements"};
        return value(expr.arg(1));
    }
    static const std::map<Op, Op> kSteps = {{Op::Sum, Op::Add},      {Op::Xor, Op::BitXor},
                                            {Op::Any, Op::BitOr},    {Op::All, Op::BitAnd},
                                            {Op::Min, Op::MinOfTwo}, {Op::Max, Op::MaxOfTwo}};
    if (!kSteps.contains(expr.op)) unknown();
    RowNumber result = extreme ? all.items[0].number : RowNumber::of(expr.op == Op::All ? 1 : 0);
    for (const RowValue& item : all.items) {
        const RowNumber next = expr.op == Op::Any || expr.op == Op::All
                                   ? band_.apply(Op::NotEqual, item.number, {})
                                   : item.number;
        result = band_.apply(kSteps.at(expr.op), result, next);
    }
    return of_number(result);
}

void RowEvaluator::choose(const Choice& choice, const RowValue& source, i64 index) {
    assert(index >= 0);
    spend();
    locals[choice.variable->slot] = element(source, choice.source->type, RowNumber::of(index));
}

RowEvaluator::Flow RowEvaluator::play(const Move& move) {
    step_ = {};
    return run(move.body);
}

RowEvaluator::Flow RowEvaluator::run(const Block& block) {
    for (const Statement& statement : block) {
        if (const Flow flow = run(statement); flow != Flow::Next) return flow;
    }
    return Flow::Next;
}

RowEvaluator::Flow RowEvaluator::run(const Statement& statement) {
    switch (statement.kind) {
        case Statement::Kind::Let:
        case Statement::Kind::Assign: {
            if (!statement.indices.empty()) throw Unproved{"a move changes a list"};
            const Expr& target = *statement.target;
            RowValue assigned = value(*statement.value);
            (target.op == Op::State ? state : locals)[target.slot] = std::move(assigned);
            return Flow::Next;
        }
        case Statement::Kind::If:
            return run(holds(*statement.value) ? statement.body : statement.otherwise);
        case Statement::Kind::For: return run_loop(statement);
        case Statement::Kind::Require: return holds(*statement.value) ? Flow::Next : Flow::Illegal;
        case Statement::Kind::Finish: step_.result = statement.result; return Flow::Done;
        case Statement::Kind::Score:
            step_.score = band_.add(step_.score, number(*statement.value));
            return Flow::Next;
        case Statement::Kind::Again: step_.again = true; return Flow::Next;
        case Statement::Kind::Return: returned_ = value(*statement.value); return Flow::Done;
        default: throw Unproved{"a move has a statement that the table cannot follow"};
    }
}

RowEvaluator::Flow RowEvaluator::run_loop(const Statement& loop) {
    const RowValue source = value(*loop.value);
    for (i64 i = 0, count = band_.pin(size_of(source)); i < count; ++i) {
        choose({loop.target, loop.value}, source, i);
        if (const Flow flow = run(loop.body); flow != Flow::Next) return flow;
    }
    return Flow::Next;
}

}  // namespace whowins::analysis
