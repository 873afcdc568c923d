// Lists, strs and ranges, for compiled rules. In a walk, `visit` returns false to stop it, and
// then so does the walk.
#pragma once

#include "solve/runtime/runtime.hpp"

namespace whowins::rt {

// Ranges.

struct Range {
    i64 first;
    i64 last;
};
struct Backwards {
    Range range;
};

WHOWINS_INLINE Walk stride(Runtime& r, i64 first, i64 stop, i64 step) {
    r.check(step != 0);
    if (step > 0 ? stop <= first : stop >= first) return {first, step, 0, nullptr};
    const u64 distance = step > 0 ? static_cast<u64>(stop) - first : static_cast<u64>(first) - stop;
    return {first, step, (distance - 1) / Runtime::magnitude(step) + 1, nullptr};
}

WHOWINS_INLINE i64 length(Runtime& r, Range range) {
    return range.last < range.first ? 0 : r.add(r.subtract(range.last, range.first), 1);
}
WHOWINS_INLINE i64 length(Runtime& r, Backwards backwards) { return length(r, backwards.range); }
WHOWINS_INLINE i64 length(Runtime& r, Walk walk) { return r.narrow(walk.count); }

WHOWINS_INLINE bool has(Range range, i64 n) { return range.first <= n && n <= range.last; }
WHOWINS_INLINE bool has(Backwards backwards, i64 n) { return has(backwards.range, n); }
inline bool has(Walk walk, i64 n) {
    if (walk.step > 0 ? n < walk.first : n > walk.first) return false;
    const u64 distance =
        walk.step > 0 ? static_cast<u64>(n) - walk.first : static_cast<u64>(walk.first) - n;
    const u64 step = Runtime::magnitude(walk.step);
    return distance % step == 0 && distance / step < walk.count;
}

template <class Visit>
WHOWINS_INLINE bool each(Runtime& r, Range range, const Visit& visit) {
    if (range.last < range.first) return true;
    for (i64 n = range.first;; ++n) {
        r.spend();
        if (!visit(n)) return false;
        if (n == range.last) return true;
    }
}

// For a few numbers that are known to the compiler.
template <i64 kFirst, i64 kLast, class Visit>
WHOWINS_INLINE bool each_unrolled(const Visit& visit) {
#pragma GCC unroll 4
    for (i64 n = kFirst; n <= kLast; ++n) {
        if (!visit(n)) return false;
    }
    return true;
}

template <class Visit>
WHOWINS_INLINE bool each(Runtime& r, Backwards backwards, const Visit& visit) {
    const Range range = backwards.range;
    return each(r, range, [&](i64 n) {
        return visit(
            static_cast<i64>(static_cast<u64>(range.last) - (static_cast<u64>(n) - range.first)));
    });
}

template <class Visit>
WHOWINS_INLINE bool each(Runtime& r, Walk walk, const Visit& visit) {
    for (u64 i = 0; i < walk.count; ++i) {
        r.spend();
        if (!visit(walk.numbers != nullptr ? walk.numbers[i]
                                           : static_cast<i64>(walk.first + i * walk.step))) {
            return false;
        }
    }
    return true;
}

template <class Numbered>
List list_of_numbers(Runtime& r, Numbered numbers) {
    const i64 size = length(r, numbers);
    i64* out = r.allocate<i64>(size);
    const List list{out, size};
    each(r, numbers, [&](i64 n) {
        *out++ = n;
        return true;
    });
    return list;
}

// Lists. T is the type of the cells.

template <class T>
WHOWINS_INLINE void copy_cells(T* out, List list) {
    if (list.size > 0) __builtin_memcpy(out, list.data, list.size * sizeof(T));
}

template <class T>
WHOWINS_INLINE List copy(Runtime& r, List list) {
    T* out = r.allocate<T>(list.size);
    copy_cells(out, list);
    return {out, list.size};
}

// An index that counts from the end if it is negative.
struct FromEnd {
    i64 index;
};

WHOWINS_INLINE i64 locate(Runtime& r, List list, i64 index) {
    r.check(static_cast<u64>(index) < static_cast<u64>(list.size));
    return index;
}

WHOWINS_INLINE i64 locate(Runtime& r, List list, FromEnd at) {
    return locate(r, list, at.index < 0 ? at.index + list.size : at.index);
}

WHOWINS_INLINE i64 not_negative(Runtime& r, i64 bound) {
    r.check(bound >= 0);
    return bound;
}

template <class T, class Index>
WHOWINS_INLINE T at(Runtime& r, List list, Index index) {
    return cells<T>(list)[locate(r, list, index)];
}

WHOWINS_INLINE List sized(Runtime& r, List list, i64 size) {
    r.check(list.size == size);
    return list;
}

template <class Index>
WHOWINS_INLINE List character(Runtime& r, List text, Index index) {
    return {cells<i64>(text) + locate(r, text, index), 1};
}

WHOWINS_INLINE i64 only_character(Runtime& r, List text) {
    r.check(text.size == 1);
    return *cells<i64>(text);
}

// A cell to write to. The list is copied first unless `owned` says that nothing shares it.
template <class T, class Index>
WHOWINS_INLINE T& cell(Runtime& r, List& list, Index written, bool owned) {
    const i64 index = locate(r, list, written);
    if (!owned) list = copy<T>(r, list);
    return const_cast<T*>(cells<T>(list))[index];
}

WHOWINS_INLINE i64 clamp_index(i64 index, i64 size, i64 lowest) {
    if (index < 0) return index + size < lowest ? lowest : index + size;
    return index > size + lowest ? size + lowest : index;
}

// A bound that is left out is given as the furthest int in its direction.
template <class T>
WHOWINS_INLINE List slice(List list, i64 begin, i64 end) {
    // Apart from the rest, so that the compiler sees that xs[i:i+2] has two elements.
    if (__builtin_expect(static_cast<long>(0 <= begin && begin <= end && end <= list.size), 1) !=
        0) {
        return {cells<T>(list) + begin, end - begin};
    }
    begin = clamp_index(begin, list.size, 0);
    end = clamp_index(end, list.size, 0);
    return {cells<T>(list) + begin, end > begin ? end - begin : 0};
}

struct Bound {
    bool given;
    i64 index;
};

template <class T>
List slice(Runtime& r, List list, Bound begin, Bound end, i64 step) {
    const i64 lowest = step > 0 ? 0 : -1;
    const i64 first = begin.given ? begin.index : step > 0 ? kMinInt : ~kMinInt;
    const i64 stop = end.given ? end.index : step > 0 ? ~kMinInt : kMinInt;
    const Walk indices = stride(r, clamp_index(first, list.size, lowest),
                                clamp_index(stop, list.size, lowest), step);
    const auto size = static_cast<i64>(indices.count);
    T* out = r.allocate<T>(size);
    for (i64 i = 0; i < size; ++i) out[i] = cells<T>(list)[indices.first + i * step];
    return {out, size};
}

template <class T>
List reversed(Runtime& r, List list) {
    return slice<T>(r, list, {}, {}, -1);
}

template <class T, class... Items>
WHOWINS_INLINE List list_of(Runtime& r, Items... items) {
    T* out = r.allocate<T>(sizeof...(items));
    const List list{out, sizeof...(items)};
    ((*out++ = items), ...);
    return list;
}

template <class T>
WHOWINS_INLINE List concat(Runtime& r, List a, List b) {
    // What was made last lies at the top of the arena, so `xs += [x]` in a loop copies little.
    const void* end_of_b = cells<T>(b) + b.size;
    if (b.size > 0 && end_of_b == r.mark() && cells<T>(a) + a.size == b.data &&
        a.size + b.size <= kMaxLength) {
        return {a.data, a.size + b.size};
    }
    T* out = r.allocate<T>(a.size + b.size);
    copy_cells(out, a);
    copy_cells(out + a.size, b);
    return {out, a.size + b.size};
}

template <class T>
List repeat(Runtime& r, List list, i64 times) {
    if (times <= 0 || list.size == 0) return {};
    T* out = r.allocate<T>(r.multiply(list.size, times));
    for (i64 i = 0; i < times; ++i) copy_cells(out + i * list.size, list);
    return {out, list.size * times};
}

// Gathers cells whose number is not known beforehand.
template <class T>
class Builder {
public:
    WHOWINS_INLINE void add(Runtime& r, T item) {
        if (size_ == capacity_) {
            capacity_ = size_ == 0 ? 16 : 2 * size_;
            T* larger = r.allocate<T>(capacity_);
            copy_cells(larger, list());
            data_ = larger;
        }
        data_[size_++] = item;
    }
    List list() const { return {data_, size_}; }

private:
    T* data_ = nullptr;
    i64 size_ = 0;
    i64 capacity_ = 0;
};

template <class T>
struct Cells {
    List list;
};
struct Characters {
    List text;
};

template <class T, class Visit>
WHOWINS_INLINE bool each(Runtime& r, Cells<T> source, const Visit& visit) {
    r.spend(source.list.size);
    for (i64 i = 0; i < source.list.size; ++i) {
        if (!visit(cells<T>(source.list)[i])) return false;
    }
    return true;
}

template <class Visit>
WHOWINS_INLINE bool each(Runtime& r, Characters source, const Visit& visit) {
    r.spend(source.text.size);
    for (i64 i = 0; i < source.text.size; ++i) {
        if (!visit(List{cells<i64>(source.text) + i, 1})) return false;
    }
    return true;
}

inline List characters(Runtime& r, List text) {
    List* out = r.allocate<List>(text.size);
    for (i64 i = 0; i < text.size; ++i) out[i] = {cells<i64>(text) + i, 1};
    return {out, text.size};
}

// Stops counting at `enough`.
template <class Tag, class Source>
WHOWINS_INLINE i64 count(Runtime& r, Source source, ValueOf<Tag> wanted, i64 enough) {
    i64 found = 0;
    each(r, source,
         [&](ValueOf<Tag> item) { return !equal<Tag>(item, wanted) || ++found < enough; });
    return found;
}

inline bool has_substring(Runtime& r, List text, List part) {
    for (i64 i = 0; i + part.size <= text.size; ++i) {
        r.spend(part.size);
        if (equal<Numbers>({cells<i64>(text) + i, part.size}, part)) return true;
    }
    return false;
}

WHOWINS_INLINE i64 total(Runtime& r, List numbers) {
    if (numbers.size < kLongSlice) {
        i64 sum = 0;
        i64 i = 0;
        while (i < numbers.size && !__builtin_add_overflow(sum, cells<i64>(numbers)[i], &sum)) ++i;
        if (i == numbers.size) return sum;
    }
    return r.host().total(numbers);
}

// `depth` is 0 for a list of numbers, 1 for a list of lists of them, and so on.
inline List sorted(Runtime& r, List list, int depth) {
    constexpr i64 kShortList = 16;
    list = depth == 0 ? copy<i64>(r, list) : copy<List>(r, list);
    if (depth == 0 && list.size <= kShortList) {
        i64* const numbers = const_cast<i64*>(cells<i64>(list));
        for (i64 i = 1; i < list.size; ++i) {
            const i64 number = numbers[i];
            i64 to = i;
            for (; to > 0 && numbers[to - 1] > number; --to) numbers[to] = numbers[to - 1];
            numbers[to] = number;
        }
    } else if (depth == 0) {
        r.host().sort(const_cast<i64*>(cells<i64>(list)), list.size);
    } else {
        r.host().sort(const_cast<List*>(cells<List>(list)), list.size, depth);
    }
    return list;
}

// A merge sort, for elements that are or hold tuples.
template <class Tag>
List sorted_as(Runtime& r, List list) {
    if (list.size < 2) return list;
    List* const out = r.allocate<List>(list.size);
    char* const mark = r.mark();
    const List a = sorted_as<Tag>(r, slice<List>(list, 0, list.size / 2));
    const List b = sorted_as<Tag>(r, slice<List>(list, list.size / 2, list.size));
    for (i64 i = 0, j = 0; i + j < list.size;) {
        const bool from_a =
            j == b.size || (i < a.size && compare<Tag>(cells<List>(a)[i], cells<List>(b)[j]) <= 0);
        out[i + j] = from_a ? cells<List>(a)[i] : cells<List>(b)[j];
        ++(from_a ? i : j);
    }
    r.release(mark);
    return {out, list.size};
}

inline List digits(Runtime& r, i64 n) {
    r.check(n >= 0);
    i64* const end = r.allocate<i64>(19) + 19;
    i64* first = end;
    do {
        *--first = n % 10;
        n /= 10;
    } while (n > 0);
    return {first, end - first};
}

inline List letter(Runtime& r, i64 code) {
    r.check(code >= 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF));
    i64* const cell = r.allocate<i64>(1);
    *cell = code;
    return {cell, 1};
}

inline i64 parse_int(Runtime& r, List text) {
    const i64* const letters = cells<i64>(text);
    const i64 sign = text.size > 1 && letters[0] == '-' ? -1 : 1;
    r.check(text.size > 0);
    i64 n = 0;
    for (i64 i = sign < 0 ? 1 : 0; i < text.size; ++i) {
        r.spend();
        r.check(letters[i] >= '0' && letters[i] <= '9');
        n = r.add(r.multiply(n, 10), sign * (letters[i] - '0'));
    }
    return n;
}

inline List show_int(Runtime& r, i64 n) {
    i64* const end = r.allocate<i64>(20) + 20;
    i64* first = end;
    u64 rest = Runtime::magnitude(n);
    do {
        *--first = '0' + static_cast<i64>(rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (n < 0) *--first = '-';
    return {first, end - first};
}

template <class Visit>
WHOWINS_INLINE bool each_divisor(Runtime& r, i64 first, i64 last, i64 x, i64 origin, i64 largest,
                                 const Visit& visit) {
    Walk walk = r.host().divisor_walk(first, last, x, origin, largest);
    if (walk.step == 0) return each(r, Range{first, last}, visit);
    walk.numbers = cells<i64>(copy<i64>(r, {walk.numbers, static_cast<i64>(walk.count)}));
    return each(r, walk, visit);
}

}  // namespace whowins::rt
