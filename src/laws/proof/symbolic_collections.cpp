// Lists, sets and ranges.
#include <algorithm>
#include <numeric>

#include "laws/proof/symbolic.hpp"

namespace whowins::laws {
namespace {

constexpr i64 kMaxItems = 512;
constexpr size_t kMaxSorted = 5;

bool is_sequence(const Type& type) { return type.is_list() || type.is_tuple(); }

bool is_rule(Op op) {
    return op == Op::Range || op == Op::Stride || op == Op::Divisors || op == Op::Primes;
}

void append(std::vector<Member>& list, const std::vector<Member>& more) {
    list.insert(list.end(), more.begin(), more.end());
}

void restrict(TermStore& terms, std::vector<Member>& list, const Term& condition) {
    for (Member& member : list) member.when = terms.both(condition, member.when);
}

}  // namespace

std::optional<TermList> Symbolic::items(const Term& collection) {
    const TermList& args = collection->args;
    if (collection->op == Op::ListOf && collection->type != kBag) return args;
    TermList list;
    if (is_literal(collection) && collection->value.size() <= kMaxItems) {
        for (i64 i = 0; i < collection->value.size(); ++i) {
            list.push_back(terms_.literal(collection->value.element(i, collection->type),
                                          collection->type.element(i)));
        }
        return list;
    }
    if (collection->op == Op::ToSet && args[0]->op == Op::Range) return items(args[0]);
    if ((collection->op != Op::Range && collection->op != Op::Stride) ||
        !std::all_of(args.begin(), args.end(), is_literal) ||
        (collection->op == Op::Stride && args[2]->is_number(0)))
        return {};
    const Progression numbers = evaluator_.progression(*collection).value();
    if (numbers.count > kMaxItems) return {};
    for (i64 i = 0; i < numbers.count; ++i) list.push_back(terms_.number(numbers.at(i)));
    return list;
}

TermList Symbolic::need_items(const Term& collection) {
    std::optional<TermList> list = items(collection);
    if (!list) refuse("a collection that is long, or whose length depends on the inputs");
    return std::move(*list);
}

std::optional<std::vector<Member>> Symbolic::listing(const Term& collection) {
    terms_.meter().spend();
    std::vector<Member> list;
    if (const std::optional<TermList> known = items(collection)) {
        for (const Term& item : *known) list.push_back({{}, terms_.truth(true), item});
        return list;
    }
    const bool is_choice = collection->op == Op::Choose;
    if (!is_choice && collection->op != Op::Concat) return {};
    for (size_t i = is_choice ? 1 : 0; i < collection->args.size(); ++i) {
        std::optional<std::vector<Member>> piece = listing(collection->args[i]);
        if (!piece || std::ssize(list) > kMaxItems) return {};
        const Term& test = collection->args[0];
        if (is_choice) restrict(terms_, *piece, i == 1 ? test : terms_.negation(test));
        append(list, *piece);
    }
    return list;
}

std::vector<Member> Symbolic::need_listing(const Term& collection) {
    std::optional<std::vector<Member>> list = listing(collection);
    if (!list) refuse("a loop whose length depends on the inputs");
    return std::move(*list);
}

Member Symbolic::pick_from(const Term& numbers, const std::string& name) {
    const TermList& args = numbers->args;
    Unknown pick{terms_.variable(name), args[0], args.back()};
    if (numbers->op == Op::Stride) {
        pick.least = terms_.apply(Op::MinOfTwo, {args[0], args[1]});
        pick.most = terms_.apply(Op::MaxOfTwo, {args[0], args[1]});
    } else if (numbers->op != Op::Range) {
        pick.least = terms_.number(1);
    }
    ranges_[pick.variable->slot] = pick;
    return {{pick}, has(numbers, pick.variable), pick.variable};
}

std::vector<Member> Symbolic::members(const Term& collection, const std::string& name,
                                      i64 unrolled) {
    terms_.meter().spend();
    const Op op = collection->op;
    const TermList& args = collection->args;
    std::vector<Member> list;
    if (is_rule(op)) {
        const std::optional<TermList> known = items(collection);
        if (known && std::ssize(*known) <= unrolled) return need_listing(collection);
        return {pick_from(collection, name)};
    }
    switch (op) {
        case Op::ListOf:
        case Op::SetOf:
            for (const Term& item : args) list.push_back({{}, terms_.truth(true), item});
            break;
        case Op::Sorted:
        case Op::Reversed:
        case Op::ToList:
        case Op::ToSet:
        case Op::Concat:
        case Op::Union:
            for (const Term& piece : args) append(list, members(piece, name, unrolled));
            break;
        case Op::Intersection:
        case Op::Difference:
            list = members(args[0], name, unrolled);
            for (Member& member : list) {
                const Term shared = has(args[1], member.value);
                member.when = terms_.both(
                    member.when, op == Op::Intersection ? shared : terms_.negation(shared));
            }
            break;
        case Op::Choose: {
            list = members(args[1], name, unrolled);
            std::vector<Member> others = members(args[2], name, unrolled);
            restrict(terms_, list, args[0]);
            restrict(terms_, others, terms_.negation(args[0]));
            append(list, others);
            break;
        }
        case Op::Collect: return {open_member(collection, name)};
        case Op::Each: {
            // Each use gets a variable of its own.
            const Unknown pick{terms_.variable(name), args[0]->args[0], args[0]->args[1]};
            list = members(terms_.substitute(args[1], {{collection->slot, pick.variable}}), name,
                           unrolled);
            for (Member& member : list) member.picks.insert(member.picks.begin(), pick);
            break;
        }
        default: return need_listing(collection);
    }
    if (std::ssize(list) > kMaxItems) refuse("so long a list");
    return list;
}

Term Symbolic::has(const Term& collection, const Term& wanted) {
    const TermList& args = collection->args;
    const Term zero = terms_.number(0);
    switch (collection->op) {
        case Op::Range: return terms_.between(args[0], wanted, args[1]);
        case Op::Stride: {
            const Term rising =
                terms_.both(terms_.at_most(args[0], wanted), terms_.less(wanted, args[1]));
            const Term falling =
                terms_.both(terms_.less(args[1], wanted), terms_.at_most(wanted, args[0]));
            const Term step = terms_.apply(Op::Abs, {args[2]});
            return terms_.both(
                terms_.choose(terms_.less(zero, args[2]), rising, falling),
                terms_.equal(terms_.remainder(terms_.subtract(wanted, args[0]), step), zero));
        }
        case Op::Divisors:
            return terms_.both(terms_.between(terms_.number(1), wanted, args[0]),
                               terms_.equal(terms_.remainder(args[0], wanted), zero));
        case Op::Primes:
            return terms_.both(terms_.at_most(wanted, args[0]),
                               terms_.apply(Op::IsPrime, {wanted}));
        case Op::Collect: {
            const Loop loop = loop_of(collection);
            return terms_.negation(terms_.for_all(
                loop, terms_.negation(equal(item_of(collection->type, loop.body), wanted))));
        }
        default: break;
    }
    TermList ways;
    for (const auto& [picks, when, member] : members(collection, "i", 0)) {
        if (picks.empty()) {
            ways.push_back(terms_.both(when, equal(member, wanted)));
        } else if (picks.size() == 1 && picks[0].variable == member) {
            ways.push_back(terms_.substitute(when, {{member->slot, wanted}}));
        } else {
            refuse("a search of a list whose length depends on the inputs");
        }
    }
    return terms_.any(ways);
}

Term Symbolic::equal(const Term& a, const Term& b) {
    terms_.meter().spend();
    if (a->type.is_number()) return terms_.equal(a, b);
    if (is_literal(a) && is_literal(b)) return terms_.truth(a->value == b->value);
    if (a->op == Op::Choose)
        return terms_.choose(a->args[0], equal(a->args[1], b), equal(a->args[2], b));
    if (b->op == Op::Choose) return equal(b, a);
    if (is_open(a) || is_open(b) || a->op == Op::Chr || b->op == Op::Chr) return open_equal(a, b);
    if (a->type == kStr) refuse("a str that depends on the inputs");
    const TermList left = need_items(a);
    const TermList right = need_items(b);
    TermList tests = {terms_.truth(left.size() == right.size())};
    for (size_t i = 0; i < left.size() && left.size() == right.size(); ++i)
        tests.push_back(equal(left[i], right[i]));
    return terms_.all(tests);
}

Term Symbolic::is_place(const Index& index, i64 place, i64 length) {
    Term from_front = terms_.equal(index.number, terms_.number(place));
    if (!index.counts_from_end) return from_front;
    return terms_.either(from_front, terms_.equal(index.number, terms_.number(place - length)));
}

Term Symbolic::element(const Term& list, const Index& index) {
    const TermList all = need_items(list);
    const i64 length = std::ssize(all);
    if (length == 0) refuse("an element of an empty list");
    fail_if(terms_.negation(terms_.between(terms_.number(index.counts_from_end ? -length : 0),
                                           index.number, terms_.number(length - 1))));
    Term found = all.back();
    for (i64 i = length - 2; i >= 0; --i) found = merge(is_place(index, i, length), all[i], found);
    return found;
}

Term Symbolic::stored(const Term& whole, std::span<const Index> indices, const Term& value) {
    if (indices.empty()) return value;
    if (is_open(whole) && indices.size() == 1) return open_stored(whole, indices[0], value);
    if (!is_sequence(whole->type)) refuse("a change to a str");
    const Term inner = stored(element(whole, indices[0]), indices.subspan(1), value);
    TermList all = need_items(whole);
    for (i64 i = 0; i < std::ssize(all); ++i)
        all[i] = merge(is_place(indices[0], i, std::ssize(all)), inner, all[i]);
    const Type type = common_type(whole->type, inner->type.list_of()).value_or(whole->type);
    return terms_.node(Op::ListOf, type, all);
}

Term Symbolic::sorted(const Type& type, TermList numbers) {
    for (size_t end = numbers.size(); end > 1; --end) {
        for (size_t i = 0; i + 1 < end; ++i) {
            const TermList pair = {numbers[i], numbers[i + 1]};
            numbers[i] = terms_.apply(Op::MinOfTwo, pair);
            numbers[i + 1] = terms_.apply(Op::MaxOfTwo, pair);
        }
    }
    return terms_.node(Op::ListOf, type, numbers);
}

Term Symbolic::rearrange(const Expr& expr, const TermList& args) {
    std::optional<TermList> list = expr.type.is_list() ? items(args[0]) : std::nullopt;
    if (!list) return nullptr;
    if (expr.op == Op::Sorted) {
        const bool is_small = list->size() <= kMaxSorted && expr.type == kIntList;
        return is_small ? sorted(expr.type, *list) : nullptr;
    }
    if (expr.op == Op::Concat) {
        const std::optional<TermList> more = items(args[1]);
        if (!more || std::ssize(*list) > kMaxItems) return nullptr;
        list->insert(list->end(), more->begin(), more->end());
        return terms_.node(Op::ListOf, expr.type, *list);
    }
    // The interpreter does the same to a list of the places.
    std::vector<i64> places(list->size());
    std::iota(places.begin(), places.end(), 0);
    TermList known = args;
    known[0] = terms_.literal(Value::of_numbers(places), kIntList);
    const auto is_given = [](const Term& arg) { return is_literal(arg) || arg->op == Op::Omitted; };
    if (!std::all_of(known.begin(), known.end(), is_given)) return nullptr;
    TermList moved = need_items(interpret(terms_.node(expr.op, kIntList, known, expr.slot)));
    for (Term& place : moved) place = (*list)[place->number()];
    return terms_.node(Op::ListOf, expr.type, moved);
}

Term Symbolic::on_collections(const Expr& expr, const TermList& args) {
    const Op op = expr.op;
    const Term zero = terms_.number(0);
    if (expr.type == kStr && op != Op::Index) refuse("a str that depends on the inputs");
    switch (op) {
        case Op::Equal: return equal(args[0], args[1]);
        case Op::NotEqual: return terms_.negation(equal(args[0], args[1]));
        case Op::Contains: return has(args[0], args[1]);
        case Op::Index: return element(args[0], {args[1], expr.counts_from_end(1)});
        case Op::Length:
        case Op::Total:
        case Op::Count: {
            if (op == Op::Count && args[0]->type == kStr) break;
            Term total = zero;
            for (const auto& [picks, when, item] : need_listing(args[0])) {
                const Term share = op == Op::Length  ? terms_.number(1)
                                   : op == Op::Total ? item
                                                     : equal(item, args[1]);
                total = terms_.add(total, terms_.choose(when, share, zero));
            }
            return total;
        }
        case Op::Sized:
            if (!args[1]->is_number(std::ssize(need_items(args[0])))) break;
            return args[0];
        case Op::Range:
        case Op::Stride:
        case Op::Divisors:
        case Op::Primes: {
            if (op == Op::Stride) fail_if(terms_.equal(args[2], zero));
            if (op == Op::Divisors) fail_if(terms_.at_most(args[0], zero));
            TermList numbers = args;
            for (Term& number : numbers) number = terms_.as_int(number);
            return terms_.node(op, expr.type, numbers);
        }
        case Op::Slice:
        case Op::Repeat:
            if (Term list = rearrange(expr, args)) return list;
            break;
        case Op::Sorted:
        case Op::Reversed:
        case Op::ToList:
        case Op::Concat:
            if (Term list = rearrange(expr, args)) return list;
            return terms_.node(op, expr.type, args);
        case Op::Union:
        case Op::Intersection:
        case Op::Difference:
            if (expr.type != kSet) break;
            return terms_.node(op, expr.type, args);
        case Op::ListOf:
        case Op::SetOf:
        case Op::ToSet: return terms_.node(op, expr.type, args);
        default: break;
    }
    refuse("this operation on a collection that depends on the inputs");
}

}  // namespace whowins::laws
