#include "solve/board/symbolic.hpp"

#include <algorithm>
#include <cassert>

#include "analysis/unproved.hpp"
#include "whowins/errors.hpp"

namespace whowins::solve::board {
namespace {

// What throwing and wording an error costs.
constexpr i64 kErrorUnits = 500;
constexpr i64 kItemUnits = 4;
// A collection that is kept whole takes no more values than this.
constexpr size_t kMostWholeValues = 4096;

}  // namespace

Value appended(Value collection, const Value& element, const Type& type) {
    assert(type != kSet || collection.size() == 0 ||
           collection.numbers().back() < element.number());
    const i64 number = element.number();
    collection.append(type == kStr           ? element
                      : type.holds_numbers() ? Value::of_numbers({&number, 1})
                                             : Value(std::vector<Value>{element}));
    return collection;
}

void Symbolics::fail_where(Ref condition) {
    for (size_t i = assumed_.size(); i-- > 0 && condition != kFalse;)
        condition = d_.both(condition, assumed_[i]);
    failures_ = d_.either(failures_, condition);
}

Symbolic Symbolics::of(Ref whole) const {
    return d_.is_leaf(whole) ? plain(d_.value(whole)) : Symbolic{{}, whole, nullptr};
}

Symbolic Symbolics::of(Items items) {
    std::erase_if(items, [](const Item& item) { return item.present == kFalse; });
    if (items.empty()) return {};
    return {{}, kNone, std::make_shared<const Items>(std::move(items))};
}

bool Symbolics::are_all_present(const Items& items) {
    return std::all_of(items.begin(), items.end(),
                       [](const Item& item) { return item.present == kTrue; });
}

Ref Symbolics::whole(const Symbolic& value, const Type& type) {
    if (!value.items) return value.is_plain() ? d_.leaf(value.value) : value.whole;
    Ref all = kFalse;
    for (size_t i = 0; i < value.items->size(); ++i) {
        const Item& item = (*value.items)[i];
        const Ref element = d_.choose(item.present, whole(item.value, type.element(i)), kNone);
        all = d_.combine(all, element, [&](Ref before, Ref next) {
            if (next == kNone) return before;
            d_.allowance().spend(20);
            return d_.leaf(appended(d_.value(before), d_.value(next), type));
        });
        if (!d_.is_leaf(all) && d_.leaves_of(all).size() > kMostWholeValues)
            throw Unproved{"an operation needs a whole collection, which takes too many values"};
    }
    return all;
}

Ref Symbolics::truth(const Symbolic& value, const Type& type) {
    return type == kBool ? number(value) : d_.negated(d_.is(number(value), kFalse));
}

std::shared_ptr<const Items> Symbolics::items(const Symbolic& collection, const Type& type) {
    if (collection.items) return collection.items;
    Items made;
    if (collection.is_plain()) {
        d_.allowance().spend(kItemUnits * (1 + collection.value.size()));
        for (i64 i = 0; i < collection.value.size(); ++i)
            made.push_back({kTrue, plain(collection.value.element(i, type))});
    } else if (type == kSet) {
        for (const auto& [member, present] : members(collection, type))
            made.push_back({present, plain(member)});
    } else {
        for (i64 i = 0;; ++i) {
            const Ref element = d_.map(collection.whole, [&](Ref leaf) {
                const Value list = d_.value(leaf);
                return i < list.size() ? d_.leaf(list.element(i, type)) : kNone;
            });
            if (element == kNone) break;
            const Ref present = d_.negated(d_.is(element, kNone));
            made.push_back({present, of(d_.simplified(element, present))});
        }
    }
    return std::make_shared<const Items>(std::move(made));
}

std::map<i64, Ref> Symbolics::members(const Symbolic& collection, const Type& type) {
    std::map<i64, Ref> found;
    const auto add = [&](i64 member, Ref where) {
        d_.allowance().spend(2 * kItemUnits);
        Ref& present = found[member];
        present = d_.either(present, where);
    };
    if (collection.whole != kNone) {
        for (const Ref leaf : d_.leaves_of(collection.whole)) {
            const Ref where = d_.is(collection.whole, leaf);
            const Value numbers = d_.value(leaf);
            for (const i64 member : numbers.numbers()) add(member, where);
        }
        return found;
    }
    const std::shared_ptr<const Items> all = items(collection, type);
    for (const Item& item : *all) {
        if (item.value.is_plain()) {
            add(item.value.value.number(), item.present);
            continue;
        }
        const Ref there = d_.choose(item.present, item.value.whole, kNone);
        for (const Ref leaf : d_.leaves_of(there)) add(d_.value(leaf).number(), d_.is(there, leaf));
    }
    return found;
}

Symbolic Symbolics::set_of(const std::map<i64, Ref>& members) {
    Items made;
    made.reserve(members.size());
    for (const auto& [member, present] : members) made.push_back({present, plain(member)});
    return of(std::move(made));
}

Symbolic Symbolics::combine_sets(const Symbolic& a, const Symbolic& b,
                                 FunctionRef<Ref(Ref, Ref)> keeps) {
    const std::shared_ptr<const Items> first = items(a, kSet);
    const std::shared_ptr<const Items> second = items(b, kSet);
    d_.allowance().spend(kItemUnits * (1 + std::ssize(*first) + std::ssize(*second)) / 2);
    Items made;
    auto x = first->begin();
    auto y = second->begin();
    while (x != first->end() || y != second->end()) {
        const bool in_first =
            y == second->end() || (x != first->end() && x->value.value <= y->value.value);
        const bool in_second =
            x == first->end() || (y != second->end() && y->value.value <= x->value.value);
        made.push_back({keeps(in_first ? x->present : kFalse, in_second ? y->present : kFalse),
                        (in_first ? x : y)->value});
        if (in_first) ++x;
        if (in_second) ++y;
    }
    return of(std::move(made));
}

Symbolic Symbolics::choose(Ref condition, const Symbolic& then, const Symbolic& otherwise,
                           const Type& type) {
    if (condition == kTrue || (then.items && then.items == otherwise.items)) return then;
    if (condition == kFalse) return otherwise;
    if (type == kSet) {
        return combine_sets(then, otherwise,
                            [&](Ref a, Ref b) { return d_.choose(condition, a, b); });
    }
    if (!then.items && !otherwise.items)
        return of(d_.choose(condition, whole(then, type), whole(otherwise, type)));
    const std::shared_ptr<const Items> first = items(then, type);
    const std::shared_ptr<const Items> second = items(otherwise, type);
    Items made;
    for (size_t i = 0; i < std::max(first->size(), second->size()); ++i) {
        d_.allowance().spend(kItemUnits);
        const Item a = i < first->size() ? (*first)[i] : Item{kFalse, (*second)[i].value};
        const Item b = i < second->size() ? (*second)[i] : Item{kFalse, a.value};
        made.push_back({d_.choose(condition, a.present, b.present),
                        choose(condition, a.value, b.value, type.element(i))});
    }
    return of(std::move(made));
}

Symbolic Symbolics::by_cases(Ref number, const Type& type, FunctionRef<Symbolic(i64)> work) {
    if (d_.is_leaf(number)) return work(d_.value(number).number());
    std::optional<Symbolic> result;
    for (const Ref leaf : d_.leaves_of(number)) {
        const Ref where = d_.is(number, leaf);
        const Assuming assuming(*this, where);
        const Symbolic value = work(d_.value(leaf).number());
        result = result ? choose(where, value, *result, type) : value;
    }
    return *result;
}

Symbolic Symbolics::simplified(const Symbolic& value, Ref care) {
    if (!value.items) return value.is_plain() ? value : of(d_.simplified(value.whole, care));
    d_.allowance().spend(kItemUnits * std::ssize(*value.items));
    Items made;
    for (const Item& item : *value.items)
        made.push_back({d_.simplified(item.present, care), simplified(item.value, care)});
    return of(std::move(made));
}

Ref Symbolics::apply(Ref a, Ref b, Work work) {
    bool fails = false;
    const Ref result = d_.combine(a, b, [&](Ref x, Ref y) {
        try {
            if (const std::optional<Value> value = work(d_.value(x), d_.value(y)))
                return d_.leaf(*value);
        } catch (const PlayError&) {
            d_.allowance().spend(kErrorUnits);
        }
        fails = true;
        return kNone;
    });
    if (!fails) return result;
    const Ref failure = d_.is(result, kNone);
    fail_where(failure);
    return d_.choose(failure, kFalse, result);
}

Ref Symbolics::add(Ref a, Ref b) {
    if (a == kFalse || b == kFalse) return a + b;
    return d_.combine(
        a, b, [&](Ref x, Ref y) { return d_.leaf(d_.value(x).number() + d_.value(y).number()); });
}

Ref Symbolics::equal(const Symbolic& a, const Symbolic& b, const Type& type) {
    if (a.is_plain() && b.is_plain()) return a.value == b.value ? kTrue : kFalse;
    if (type == kSet) {
        const Symbolic differing =
            combine_sets(a, b, [&](Ref x, Ref y) { return d_.choose(x, d_.negated(y), y); });
        Ref same = kTrue;
        for (const auto& [member, present] : members(differing, kSet))
            same = d_.without(same, present);
        return same;
    }
    if (!a.items && !b.items) {
        return d_.combine(whole(a, type), whole(b, type),
                          [](Ref x, Ref y) { return x == y ? kTrue : kFalse; });
    }
    const std::shared_ptr<const Items> first = items(a, type);
    const std::shared_ptr<const Items> second = items(b, type);
    if (!are_all_present(*first) || !are_all_present(*second))
        return equal(of(whole(a, type)), of(whole(b, type)), type);
    Ref same = first->size() == second->size() ? kTrue : kFalse;
    for (size_t i = first->size(); i-- > 0 && same != kFalse;)
        same = d_.both(equal((*first)[i].value, (*second)[i].value, type.element(i)), same);
    return same;
}

Ref Symbolics::length(const Symbolic& collection, const Type& type) {
    if (!collection.items)
        return d_.map(whole(collection, type),
                      [&](Ref leaf) { return d_.leaf(d_.value(leaf).size()); });
    if (are_all_present(*collection.items)) return d_.leaf(std::ssize(*collection.items));
    Ref count = kFalse;
    for (size_t i = collection.items->size(); i-- > 0;)
        count = add((*collection.items)[i].present, count);
    return count;
}

std::vector<Ref> Symbolics::locate(const Items& list, Index index) {
    const bool is_full = are_all_present(list);
    Ref size = d_.leaf(std::ssize(list));
    std::vector<Ref> before(list.size());
    if (!is_full) {
        size = kFalse;
        for (size_t i = 0; i < list.size(); ++i) size = add(before[i] = size, list[i].present);
    }
    const Ref place = d_.combine(index.number, size, [&](Ref at, Ref count) {
        const i64 i = d_.value(at).number();
        const i64 n = d_.value(count).number();
        return i < (index.counts_from_end ? -n : 0) || i >= n ? kNone : d_.leaf(i < 0 ? i + n : i);
    });
    fail_where(d_.is(place, kNone));
    std::vector<Ref> where(list.size(), kFalse);
    if (is_full) {
        for (const Ref leaf : d_.leaves_of(place))
            where[d_.value(leaf).number()] = d_.is(place, leaf);
        return where;
    }
    for (size_t i = 0; i < list.size(); ++i) {
        where[i] = d_.both(list[i].present, d_.combine(place, before[i], [](Ref x, Ref y) {
            return x == y ? kTrue : kFalse;
        }));
    }
    return where;
}

Symbolic Symbolics::element(const Symbolic& list, const Type& type, Index index) {
    if (!list.items) {
        return of(apply(whole(list, type), index.number,
                        [&](const Value& all, const Value& at) -> std::optional<Value> {
                            const i64 i = at.number();
                            if (i < (index.counts_from_end ? -all.size() : 0) || i >= all.size())
                                return {};
                            return all.element(i < 0 ? i + all.size() : i, type);
                        }));
    }
    const Items& all = *list.items;
    if (d_.is_leaf(index.number) &&
        static_cast<u64>(d_.value(index.number).number()) < all.size() && are_all_present(all)) {
        return all[d_.value(index.number).number()].value;
    }
    const std::vector<Ref> where = locate(all, index);
    std::optional<Symbolic> found;
    for (size_t i = 0; i < all.size(); ++i) {
        if (where[i] == kFalse) continue;
        found = found ? choose(where[i], all[i].value, *found, type.element(i)) : all[i].value;
    }
    return found.value_or(Symbolic{});
}

Symbolic Symbolics::stored(const Symbolic& list, const Type& type, std::span<const Index> indices,
                           const Symbolic& element, Ref condition) {
    if (indices.empty()) return choose(condition, element, list, type);
    Items made = *items(list, type);
    d_.allowance().spend(kItemUnits * std::ssize(made));
    const std::vector<Ref> where = locate(made, indices[0]);
    Symbolic piece = element;
    if (type == kStr) {
        piece = of(apply(whole(element, kStr), kNone, [](const Value& text, const Value&) {
            return text.size() == 1 ? std::optional(text) : std::nullopt;
        }));
    }
    for (size_t i = 0; i < made.size(); ++i) {
        if (where[i] == kFalse) continue;
        const Assuming assuming(*this, where[i]);
        made[i].value = stored(made[i].value, type.element(i), indices.subspan(1), piece,
                               d_.both(condition, where[i]));
    }
    return of(std::move(made));
}

}  // namespace whowins::solve::board
