#include "rules/eval/collections.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <charconv>

#include "base/number_theory.hpp"
#include "base/text.hpp"
#include "rules/eval/ordering.hpp"
#include "rules/lang/limits.hpp"

namespace whowins::rules {
namespace {

constexpr size_t kShownOfStr = 40;
// Below this, the Meter's regular look at the memory is soon enough.
constexpr i64 kLongCollection = 1 << 16;

}  // namespace

bool Progression::contains(i64 number) const {
    const i128 distance = static_cast<i128>(number) - first;
    if (step == 1) return distance >= 0 && distance < count;
    return distance % step == 0 && distance / step >= 0 && distance / step < count;
}

Progression Progression::until(i64 first, i128 stop, i64 step) {
    assert(step != 0);
    const i128 count = step == 1 ? stop - first : -floor_div(first - stop, step);
    return {first, step, std::max<i128>(count, 0)};
}

void Collections::Builder::add(const Value& element) {
    if (at_.type == kStr) {
        add_all(element);
        return;
    }
    const size_t size = numbers_.size() + items_.size();
    if ((size & (size - 1)) == 0) collections_.need_room(at_, size + 1);
    if (at_.type.holds_numbers()) {
        numbers_.push_back(element.number());
    } else {
        items_.push_back(element);
    }
}

void Collections::Builder::add_all(const Value& elements) {
    collections_.meter_.spend(elements.size());
    numbers_.append(elements.numbers().data(), elements.numbers().size());
    items_.insert(items_.end(), elements.items().begin(), elements.items().end());
}

Value Collections::Builder::finish() {
    if (at_.type == kSet) return Value::set_of(std::move(numbers_));
    return items_.empty() ? Value(std::move(numbers_)) : Value(std::move(items_));
}

void Collections::need_room(const Expr& at, i128 length) const {
    if (length < kLongCollection) return;
    if (length > kMaxLength) {
        source_.fail<LengthError>(at.span,
                                  fmt::format("this would be longer than the limit of {} elements",
                                              show_count(kMaxLength)),
                                  "use smaller inputs, or walk a range in place of building it");
    }
    meter_.budget().need_room(static_cast<u64>(length) *
                              (at.type.holds_numbers() ? sizeof(i64) : 2 * sizeof(Value)));
}

i64 Collections::locate(Span at, const Value& collection, i64 index, bool counts_from_end) const {
    const i64 size = collection.size();
    if (index < 0 && !counts_from_end) {
        source_.fail<PlayError>(
            at, fmt::format("index {} is out of range: it is negative", index),
            "write 'get(xs, i, default)' for a step off the edge, or 'xs[i % len(xs)]' for a "
            "ring; only an index with a leading minus, as in 'xs[-k]', counts from the end");
    }
    if (index < -size || index >= size) {
        source_.fail<PlayError>(
            at, fmt::format("index {} is out of range for {}", index, counted(size, "element")),
            "test the index first, as in 'i < len(xs) and ...'");
    }
    return index < 0 ? index + size : index;
}

void Collections::store(Span at, Value& collection, Type type, i64 index, Value element) const {
    assert(index >= 0 && index < collection.size());
    if (collection.is_shared()) meter_.spend(collection.size());
    if (type == kStr && element.size() != 1) {
        source_.fail<PlayError>(at,
                                fmt::format("one character cannot be replaced by {}",
                                            counted(element.size(), "character")),
                                "join slices, as in 's = s[:i] + text + s[i+1:]'");
    }
    if (type.holds_numbers()) {
        collection.number_at(index) = type == kStr ? element.numbers()[0] : element.number();
    } else {
        collection.item_at(index) = std::move(element);
    }
}

void Collections::append(const Expr& at, Value& list, const Value& more) const {
    assert(&more != &list);
    const i64 size = list.size() + more.size();
    const bool doubles =
        std::bit_width(static_cast<u64>(size)) > std::bit_width(static_cast<u64>(list.size()));
    if (list.is_shared() || doubles || size > kMaxLength) need_room(at, size);
    meter_.spend(list.is_shared() ? size : more.size());
    list.append(more);
}

Value Collections::slice(const Expr& at, const Value& collection, std::optional<i64> begin,
                         std::optional<i64> end, i64 step) {
    if (step == 0)
        source_.fail<PlayError>(at.span, "the step of a slice is zero", "use another step");
    for (const size_t side : {1, 2}) {
        const i64 bound = (side == 1 ? begin : end).value_or(0);
        if (bound >= 0 || at.counts_from_end(side)) continue;
        source_.fail<PlayError>(
            at.span, fmt::format("a bound of this slice is negative: {}", bound),
            "write 'max(i, 0)' to stop at the front; only a bound with a leading minus, as in "
            "'xs[:-k]', counts from the end");
    }
    const i64 size = collection.size();
    const i64 lowest = step > 0 ? 0 : -1;
    const i64 highest = size + lowest;
    const auto clamped = [&](i64 index) {
        return std::clamp(index < 0 ? index + size : index, lowest, highest);
    };
    const i64 first = begin ? clamped(*begin) : step > 0 ? lowest : highest;
    const i64 stop = end ? clamped(*end) : step > 0 ? highest : lowest;
    if (step == 1) return collection.window(first, stop);
    const Progression indices = Progression::until(first, stop, step);
    need_room(at, indices.count);
    Builder picked(*this, at);
    for (i64 i = 0; i < indices.count; ++i) {
        picked.add_all(collection.window(indices.at(i), indices.at(i) + 1));
    }
    return picked.finish();
}

Value Collections::list_of(const Expr& at, const Progression& numbers) {
    need_room(at, numbers.count);
    Buffer<i64> list(static_cast<size_t>(numbers.count));
    for (size_t i = 0; i < list.size(); ++i) {
        meter_.spend();
        list[i] = numbers.at(i);
    }
    return Value(std::move(list));
}

Value Collections::of_number(const Expr& at, i64 n) {
    if (at.op == Op::Primes) {
        need_room(at, primes_at_most(n));
        return Value::of_numbers(primes(n, meter_));
    }
    const i64 least = at.op == Op::Divisors ? 1 : 0;
    if (n < least) {
        source_.fail<PlayError>(
            at.span,
            fmt::format("'{}' needs a number of at least {}, not {}",
                        at.op == Op::Divisors ? "divisors" : "digits", least, n),
            "rule that case out with a condition");
    }
    meter_.spend(100);
    if (at.op == Op::Divisors) return Value::of_numbers(divisors(n));
    Buffer<i64> digits;
    for (const char digit : std::to_string(n)) digits.push_back(digit - '0');
    return Value(std::move(digits));
}

Value Collections::converted(const Expr& at, const Value& value) {
    const auto need = [&](bool holds, std::string_view wanted) {
        if (holds) return;
        source_.fail<PlayError>(at.span,
                                fmt::format("'{}' needs {}, not {}", operator_of(at.op).spelling,
                                            wanted, show(value, at.arg(0).type, kShownOfStr)),
                                "rule that case out with a condition");
    };
    if (at.op == Op::ShowInt) return Value::of_text(from_utf8(std::to_string(value.number())));
    if (at.op == Op::Chr) {
        const i64 code = value.number();
        need(code >= 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF), "a code point");
        return Value::of_numbers({&code, 1});
    }
    if (at.op == Op::Ord) {
        need(value.size() == 1, "one character");
        return Value(value.numbers()[0]);
    }
    meter_.spend(value.size());
    const std::string text = value.text();
    i64 number = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    need(error == std::errc() && stop == text.data() + text.size(), "the digits of an int");
    return Value(number);
}

Value Collections::sorted(const Value& list) {
    if (!list.items().empty()) {
        std::vector<Value> items(list.items().begin(), list.items().end());
        std::sort(items.begin(), items.end(),
                  [&](const Value& a, const Value& b) { return order_of(a, b, meter_) < 0; });
        return Value(std::move(items));
    }
    Buffer<i64> numbers;
    numbers.append(list.numbers().data(), list.size());
    std::sort(numbers.begin(), numbers.end(), [&](i64 a, i64 b) {
        meter_.spend();
        return a < b;
    });
    return Value(std::move(numbers));
}

Value Collections::unary(const Expr& at, const Value& value) {
    if (is_of_kind(at.op, Operator::Kind::NumberList)) return of_number(at, value.number());
    if (is_of_kind(at.op, Operator::Kind::Conversion)) return converted(at, value);
    assert(is_reordering(at.op));
    if (at.op == Op::Reversed) return slice(at, value, {}, {}, -1);
    if (at.op == Op::ToList && at.arg(0).type != kStr) return value;
    need_room(at, value.size());
    if (at.op == Op::Sorted) return sorted(value);
    Builder result(*this, at);
    if (at.op == Op::ToSet) {
        result.add_all(sorted(value));
    } else {
        for (i64 i = 0; i < value.size(); ++i) result.add(value.element(i, kStr));
        meter_.spend(value.size());
    }
    return result.finish();
}

Value Collections::combine_sets(Op op, const Value& a, const Value& b) {
    meter_.spend(a.size() + b.size());
    const std::span<const i64> x = a.numbers();
    const std::span<const i64> y = b.numbers();
    Buffer<i64> members(x.size() + y.size());
    i64* end = members.begin();
    if (op == Op::Union) {
        end = std::set_union(x.begin(), x.end(), y.begin(), y.end(), end);
    } else if (op == Op::Intersection) {
        end = std::set_intersection(x.begin(), x.end(), y.begin(), y.end(), end);
    } else if (op == Op::Difference) {
        end = std::set_difference(x.begin(), x.end(), y.begin(), y.end(), end);
    } else {
        end = std::set_symmetric_difference(x.begin(), x.end(), y.begin(), y.end(), end);
    }
    members.resize(end - members.begin());
    return Value(std::move(members));
}

Value Collections::binary(const Expr& at, const Value& a, const Value& b) {
    if (at.type == kSet || at.type == kBag) {
        Value set = combine_sets(at.op, a, b);
        need_room(at, set.size());
        return set;
    }
    if (at.op == Op::Concat) {
        Value joined = a;
        append(at, joined, b);
        return joined;
    }
    assert(at.op == Op::Repeat);
    Builder result(*this, at);
    if (a.size() > 0) {
        need_room(at, static_cast<i128>(a.size()) * b.number());
        for (i64 i = 0; i < b.number(); ++i) result.add_all(a);
    }
    return result.finish();
}

i64 Collections::search(const Expr& at, const Value& collection, const Value& wanted) {
    const Type type = at.arg(0).type;
    if (type == kSet) {
        const std::span<const i64> members = collection.numbers();
        return std::binary_search(members.begin(), members.end(), wanted.number()) ? 1 : 0;
    }
    const i64 width = at.op == Op::Substring ? wanted.size() : 1;
    i64 found = 0;
    for (i64 i = 0; i + width <= collection.size() && (found == 0 || at.op == Op::Count); ++i) {
        meter_.spend();
        const Value here =
            type == kStr ? collection.window(i, i + width) : collection.element(i, type);
        found += here.size() == wanted.size() && order_of(here, wanted, meter_) == 0 ? 1 : 0;
    }
    return found;
}

}  // namespace whowins::rules
