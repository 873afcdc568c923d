// Lists, bags and strs of any length. Each is a Collect, whose body gives the element at an index;
// that of a str gives the code of the letter, and one letter is the Chr of its code.
//
// A Collect of the type bag has the right elements, and has them in the right order if they ascend.
// One of the type set has the right elements, repeats and all, in an order that means nothing.
#include <algorithm>

#include "analysis/algebra/linear.hpp"
#include "laws/proof/symbolic.hpp"

namespace whowins::laws {

Term Symbolic::open_list(const Type& type, const Term& list, const Term& length) {
    has_open_lists_ = true;
    ranges_[length->slot] = {length, terms_.number(0), nullptr};
    const Term index = terms_.loop_variable();
    return terms_.collect(type, {index, terms_.number(0), terms_.plus(length, -1),
                                 terms_.truth(true), terms_.element(list, index)});
}

Term Symbolic::kept_as(const Type& type, const Term& collection) {
    Loop loop = type == kBag ? loop_of(collection) : in_order(collection);
    if (!is_true(loop.guard)) refuse("a move that filters a list");
    loop.body = terms_.as_int(loop.body);
    return terms_.collect(type, loop);
}

Term Symbolic::length_of(const Term& open) {
    Loop loop = loop_of(open);
    if (is_true(loop.guard)) return terms_.simplified(terms_.plus(loop.last, 1));
    loop.body = terms_.number(1);
    return terms_.fold(Op::Sum, loop);
}

// Without a guard, it runs from 0 to one less than the length.
Loop Symbolic::loop_of(const Term& collection) {
    const Term index = terms_.loop_variable();
    if (is_open(collection)) {
        const Loop own = terms_.loop_of(collection);
        ranges_[index->slot] = {index, own.least, own.last};
        return {index, own.least, own.last, terms_.at(own, own.guard, index),
                terms_.at(own, own.body, index)};
    }
    const TermList all = collection->op == Op::Chr      ? TermList{collection}
                         : collection->op == Op::ListOf ? collection->args
                                                        : need_items(collection);
    Term body = terms_.number(0);
    for (i64 i = std::ssize(all) - 1; i >= 0; --i) {
        const Term item = collection->type == kStr ? code_of(all[i]) : all[i];
        if (!item->type.is_number()) refuse("a list of collections that depends on the inputs");
        body = i + 1 == std::ssize(all)
                   ? item
                   : terms_.choose(terms_.equal(index, terms_.number(i)), item, body);
    }
    return {index, terms_.number(0), terms_.number(std::ssize(all) - 1), terms_.truth(true), body};
}

Loop Symbolic::in_order(const Term& collection) {
    Loop loop = loop_of(collection);
    if (!is_true(loop.guard) || collection->type == kSet)
        refuse("the order of a list that is filtered, or made of a bag");
    if (collection->type == kBag) need_ascending(loop);
    return loop;
}

// The proof has to show that sorting would change nothing.
void Symbolic::need_ascending(const Loop& loop) {
    if (!is_set_up_ || !is_true(loop.guard) || !loop.body->type.is_number())
        refuse("the sorting of a list of any length");
    has_sorted_ = true;
    fail_if(terms_.negation(ascends(loop)));
}

Term Symbolic::ascends(const Loop& loop) {
    Loop pairs = loop;
    pairs.last = terms_.simplified(terms_.plus(loop.last, -1));
    const Term next = terms_.at(loop, loop.body, terms_.plus(loop.variable, 1));
    return terms_.for_all(pairs, terms_.at_most(loop.body, next));
}

Term Symbolic::item_of(const Type& type, const Term& code) {
    return type == kStr ? terms_.node(Op::Chr, kStr, {code}) : code;
}

Term Symbolic::code_of(const Term& item) {
    if (item->op == Op::Chr) return item->args[0];
    if (item->op == Op::Choose)
        return terms_.choose(item->args[0], code_of(item->args[1]), code_of(item->args[2]));
    if (!is_literal(item) || item->value.size() != 1) refuse("a str that may not be one letter");
    return terms_.number(item->value.numbers()[0]);
}

// Each variable that has a range is put at the worse end of it, the latest first.
bool Symbolic::is_surely_natural(const Term& number) const {
    Linear sum = linear(number);
    for (auto range = ranges_.rbegin(); range != ranges_.rend(); ++range) {
        const auto& [variable, least, most] = range->second;
        const i64 factor = sum.factor_of(*variable);
        if (factor < 0 && !most) return false;
        if (factor != 0)
            sum =
                sum.plus(linear(variable), -factor).plus(linear(factor > 0 ? least : most), factor);
    }
    return sum.terms.empty() && sum.constant >= 0;
}

Term Symbolic::lesser(const Term& a, const Term& b) {
    if (is_surely_natural(terms_.subtract(b, a))) return a;
    return is_surely_natural(terms_.subtract(a, b)) ? b : terms_.apply(Op::MinOfTwo, {a, b});
}

Term Symbolic::greater(const Term& a, const Term& b) {
    const Term low = lesser(a, b);
    return terms_.simplified(low == a ? b : low == b ? a : terms_.apply(Op::MaxOfTwo, {a, b}));
}

Term Symbolic::place_in(const Loop& loop, const Index& index) {
    Term number = terms_.as_int(index.number);
    if (!index.counts_from_end) return number;
    return terms_.simplified(terms_.choose(terms_.less(number, terms_.number(0)),
                                           terms_.add(terms_.plus(loop.last, 1), number), number));
}

Term Symbolic::open_element(const Term& list, const Index& index) {
    const Loop loop = in_order(list);
    const Term place = place_in(loop, index);
    fail_if(terms_.negation(terms_.between(loop.least, place, loop.last)));
    return item_of(list->type, terms_.at(loop, loop.body, place));
}

Term Symbolic::open_stored(const Term& list, const Index& index, const Term& value) {
    if (!open_element(list, index)->type.is_number() && list->type != kStr)
        refuse("a list of collections that depends on the inputs");
    Loop loop = in_order(list);
    loop.body = terms_.choose(terms_.equal(loop.variable, place_in(loop, index)),
                              list->type == kStr ? code_of(value) : value, loop.body);
    return terms_.collect(list->type, loop);
}

Term Symbolic::open_slice(const Expr& expr, const TermList& args) {
    Loop loop = in_order(args[0]);
    const Term zero = terms_.number(0);
    const Term length = terms_.simplified(terms_.plus(loop.last, 1));
    const auto not_below_zero = [&](const Term& number) { return greater(number, zero); };
    const auto bound = [&](size_t side, const Term& otherwise) {
        if (args[side]->op == Op::Omitted) return otherwise;
        const Term place = place_in(loop, {args[side], expr.counts_from_end(side)});
        if (!expr.counts_from_end(side)) fail_if(terms_.less(place, zero));
        return lesser(expr.counts_from_end(side) ? not_below_zero(place) : place, length);
    };
    const i64 step = args[3]->op == Op::Omitted ? 1 : is_literal(args[3]) ? args[3]->number() : 0;
    if (step == 1) {
        const Term begin = bound(1, zero);
        loop.last = terms_.simplified(
            terms_.plus(not_below_zero(terms_.subtract(bound(2, length), begin)), -1));
        loop.body = terms_.at(loop, loop.body, terms_.add(loop.variable, begin));
        return terms_.collect(expr.type, loop);
    }

    // With a step, the slice is the list with a guard.
    const bool is_plain =
        args[2]->op == Op::Omitted && (args[1]->op == Op::Omitted || is_literal(args[1]));
    const i64 first = is_plain && args[1]->op != Op::Omitted ? args[1]->number()
                      : step > 0                             ? 0
                                                             : -1;
    if (!is_plain || step == 0 || step == -1 || step == kMinInt || (first < 0) != (step < 0) ||
        (step < 0 && is_literal(args[1]) && !expr.counts_from_end(1)))
        refuse("this slice of a list of any length");
    const Term origin =
        terms_.simplified(step > 0 ? terms_.number(first) : terms_.plus(length, first));
    const Term distance = terms_.simplified(step > 0 ? terms_.subtract(loop.variable, origin)
                                                     : terms_.subtract(origin, loop.variable));
    loop.guard = terms_.equal(terms_.remainder(distance, terms_.number(std::abs(step))), zero);
    if (step > 0 ? first >= step : first < step)
        loop.guard = terms_.both(loop.guard, terms_.at_most(zero, distance));
    return terms_.collect(expr.type, loop);
}

Term Symbolic::open_concat(const Type& type, const Term& first, const Term& second) {
    Loop loop = loop_of(first);
    const Loop rest = loop_of(second);
    if (!is_true(loop.guard) || !is_true(rest.guard) || !loop.body->type.is_number())
        refuse("a list that is filtered, and then joined to another");
    const Term length = terms_.simplified(terms_.plus(loop.last, 1));
    loop.body = terms_.simplified(
        terms_.choose(terms_.less(loop.variable, length), loop.body,
                      terms_.at(rest, rest.body, terms_.subtract(loop.variable, length))));
    loop.last = terms_.simplified(terms_.add(length, rest.last));
    const auto has_type = [&](const Type& wanted) {
        return first->type == wanted || second->type == wanted;
    };
    return terms_.collect(has_type(kSet) ? kSet : has_type(kBag) ? kBag : type, loop);
}

Term Symbolic::open_merge(const Term& test, const Term& then, const Term& otherwise) {
    Loop loop = loop_of(then);
    const Loop other = loop_of(otherwise);
    if (!is_true(loop.guard) || !is_true(other.guard) || then->type != otherwise->type ||
        !loop.body->type.is_number())
        refuse("a choice between such lists");
    loop.body = terms_.choose(test, loop.body, terms_.at(other, other.body, loop.variable));
    loop.last = terms_.choose(test, loop.last, other.last);
    return terms_.collect(then->type, loop);
}

Term Symbolic::open_equal(const Term& a, const Term& b) {
    if (is_open(b) && !is_open(a)) return open_equal(b, a);
    const Loop left = in_order(a);
    const Loop right = in_order(b);
    TermList tests = {terms_.simplified(terms_.equal(left.last, right.last))};
    const auto agree_at = [&](const Term& index) {
        return equal(terms_.at(left, left.body, index), terms_.at(right, right.body, index));
    };
    if (is_open(b)) return terms_.both(tests[0], terms_.for_all(left, agree_at(left.variable)));
    for (i64 i = 0; i <= right.last->number(); ++i) tests.push_back(agree_at(terms_.number(i)));
    return terms_.all(tests);
}

Member Symbolic::open_member(const Term& collection, const std::string& name) {
    const Loop loop = loop_of(collection);
    const Unknown pick{terms_.variable("place of " + name), loop.least, loop.last};
    ranges_[pick.variable->slot] = pick;
    const Term value = item_of(collection->type, terms_.at(loop, loop.body, pick.variable));
    places_[{collection, value}] = pick.variable;
    return {{pick},
            terms_.both(terms_.between(loop.least, pick.variable, loop.last),
                        terms_.at(loop, loop.guard, pick.variable)),
            value};
}

Term Symbolic::without(const Term& bag, const Term& member) {
    Loop loop = loop_of(bag);
    if (!is_true(loop.guard)) refuse("a bag that is filtered");
    const auto picked = places_.find({bag, member});
    const Term place = picked != places_.end()
                           ? picked->second
                           : terms_.first_where(loop, terms_.equal(loop.body, member));
    const Term is_there =
        picked != places_.end() ? terms_.truth(true) : terms_.at_most(terms_.number(0), place);
    const Term next = terms_.at(loop, loop.body, terms_.plus(loop.variable, 1));
    loop.body = terms_.choose(
        is_there, terms_.choose(terms_.less(loop.variable, place), loop.body, next), loop.body);
    loop.last = terms_.simplified(terms_.subtract(loop.last, is_there));
    return terms_.collect(kBag, loop);
}

Term Symbolic::on_open(const Expr& expr, const TermList& args) {
    const auto is_ours = [](const Term& arg) { return is_open(arg) || arg->op == Op::Chr; };
    if (std::ranges::none_of(args, is_ours)) return nullptr;
    switch (expr.op) {
        case Op::Length: return length_of(args[0]);
        case Op::Ord: return code_of(args[0]);
        case Op::Index:
            return is_open(args[0]) ? open_element(args[0], {args[1], expr.counts_from_end(1)})
                                    : nullptr;
        case Op::Slice: return open_slice(expr, args);
        case Op::Concat: return open_concat(expr.type, args[0], args[1]);
        case Op::Substring: code_of(args[1]); return has(args[0], args[1]);
        case Op::Total:
        case Op::Count: {
            if (expr.op == Op::Count && args[0]->type == kStr) code_of(args[1]);
            Loop loop = loop_of(args[0]);
            if (expr.op == Op::Count) loop.body = equal(item_of(args[0]->type, loop.body), args[1]);
            return terms_.fold(Op::Sum, loop);
        }
        case Op::ToList: return args[0]->type != kStr ? args[0] : nullptr;
        case Op::Sorted: {
            if (args[0]->type == kStr) return nullptr;
            const Loop loop = loop_of(args[0]);
            if (expr.type != kBag) need_ascending(loop);
            return terms_.collect(expr.type, loop);
        }
        case Op::Difference: {
            if (expr.type != kBag) break;
            const Term gone = args[1]->op == Op::Sorted ? args[1]->args[0] : args[1];
            Term bag = args[0];
            for (const Term& member : gone->op == Op::ListOf ? gone->args : need_items(gone))
                bag = without(bag, member);
            return bag;
        }
        case Op::Equal:
        case Op::NotEqual:
        case Op::Contains:
        case Op::ToSet:
        case Op::ListOf: return nullptr;
        default: break;
    }
    refuse("this operation on a list of any length");
}

std::optional<Loop> Symbolic::open_loop(const Expr& clause, Type& source_type) {
    const Term source = value(clause.arg(0));
    source_type = source->type;
    if (!is_open(source) && (source->op != Op::Range || listing(source))) return {};
    Loop loop = is_open(source) ? loop_of(source)
                                : Loop{terms_.loop_variable(), source->args[0], source->args[1],
                                       terms_.truth(true), nullptr};
    ranges_[loop.variable->slot] = {loop.variable, loop.least, loop.last};
    variables_.locals[clause.slot] =
        is_open(source) ? item_of(source->type, loop.body) : loop.variable;

    const Term outer = std::exchange(live_, terms_.truth(true));
    TermList earlier = std::exchange(errors_, {});
    const Expr* inner = &clause.arg(1);
    for (; inner->op == Op::When; inner = &inner->arg(1)) {
        if (const Term test = value_if(loop.guard, inner->arg(0)))
            loop.guard = terms_.both(loop.guard, test);
    }
    if (inner->op == Op::Each || is_false(loop.guard)) refuse("a loop inside a loop");
    loop.body = value_if(loop.guard, *inner);
    const Term is_safe =
        terms_.for_all({loop.variable, loop.least, loop.last, terms_.truth(true), nullptr},
                       terms_.negation(take_error()));
    errors_ = std::move(earlier);
    live_ = outer;
    fail_if(terms_.negation(is_safe));
    return loop;
}

Term Symbolic::open_fold(const Expr& expr) {
    Type source_type;
    std::optional<Loop> loop = has_open_lists_ && expr.arg(0).op == Op::Each
                                   ? open_loop(expr.arg(0), source_type)
                                   : std::nullopt;
    if (!loop) return nullptr;
    if (expr.op == Op::Collect) {
        const Term span = terms_.simplified(terms_.subtract(loop->last, loop->least));
        const Term index = terms_.add(loop->variable, loop->least);
        const Term last = greater(span, terms_.number(-1));
        return terms_.collect(
            source_type == kBag || source_type == kSet ? kSet : expr.type,
            {loop->variable, terms_.number(0), last, terms_.at(*loop, loop->guard, index),
             terms_.at(*loop, loop->body, index)});
    }
    if (!loop->body->type.is_number()) refuse("'min' or 'max' of other things than numbers");
    if (expr.op == Op::Any)
        return terms_.negation(terms_.for_all(*loop, terms_.negation(loop->body)));
    if (expr.op == Op::All) return terms_.for_all(*loop, loop->body);
    if (expr.op != Op::Min && expr.op != Op::Max) return terms_.fold(expr.op, *loop);
    const Term is_empty = is_true(loop->guard) ? terms_.less(loop->last, loop->least)
                                               : terms_.for_all(*loop, terms_.truth(false));
    if (expr.args.size() == 1) fail_if(is_empty);
    const Term otherwise = expr.args.size() > 1 ? value_if(is_empty, expr.arg(1)) : nullptr;
    return terms_.fold(expr.op, *loop, otherwise ? otherwise : terms_.number(0));
}

}  // namespace whowins::laws
