// subsets(xs) and subsets(xs, size), for compiled rules. A subset is the ascending list of the
// places that it picks.
#pragma once

#include "solve/runtime/sets.hpp"

namespace whowins::rt {

struct Bag {};

// `Of` is Set, Bag, or the type of the cells of a list inside Cells.
template <class Of>
struct Subsets {
    List items;
    Bound size;
    bool kept;  // Whether a visit may leave something in the arena that is used after it.
};

// For a bag it counts only some of the subsets without repeats, as the interpreter does.
template <class Of>
bool has_at_most(i64 limit, Subsets<Of> source) {
    const List items = source.items;
    i64 different = items.size;
    for (i64 i = 1; __is_same(Of, Bag) && i < items.size; ++i)
        different -= cells<i64>(items)[i] == cells<i64>(items)[i - 1] ? 1 : 0;
    if (!source.size.given) return different < 62 && i64{1} << different <= limit;
    const i64 size = source.size.index;
    i128 count = 1;
    for (i64 i = 0; i < size && i < items.size - size && i < different / 2 && count <= limit; ++i)
        count = count * (different - i) / (i + 1);
    return count <= limit;
}

template <class T>
WHOWINS_INLINE List picked(Runtime& r, Subsets<Cells<T>> source, const i64* places, i64 size) {
    T* out = r.allocate<T>(size);
    for (i64 i = 0; i < size; ++i) out[i] = cells<T>(source.items)[places[i]];
    return {out, size};
}

WHOWINS_INLINE List picked(Runtime& r, Subsets<Bag> source, const i64* places, i64 size) {
    return picked(r, Subsets<Cells<i64>>{source.items, {}, true}, places, size);
}

WHOWINS_INLINE Set picked(Runtime& r, Subsets<Set> source, const i64* places, i64 size) {
    u64 bits = 0;
    for (i64 i = 0; i < size; ++i) {
        const auto member = static_cast<u64>(cells<i64>(source.items)[places[i]]);
        if (member >= 64)
            return to_set(r, picked(r, Subsets<Bag>{source.items, {}, true}, places, size));
        bits |= u64{1} << member;
    }
    return {bits, {}};
}

// False after the last of this size. In a bag, a place moves on to the next different member.
template <class Of>
WHOWINS_INLINE bool advance(Subsets<Of> source, i64* places, i64 size) {
    const List items = source.items;
    for (i64 i = size; i-- > 0;) {
        i64 next = places[i] + 1;
        if constexpr (__is_same(Of, Bag)) {
            while (next < items.size && cells<i64>(items)[next] == cells<i64>(items)[next - 1])
                ++next;
        }
        if (next + size - i > items.size) continue;
        while (i < size) places[i++] = next++;
        return true;
    }
    return false;
}

template <class Of, class Visit>
WHOWINS_INLINE bool each(Runtime& r, Subsets<Of> source, const Visit& visit) {
    const i64 items = source.items.size;
    r.check(has_at_most(kMaxSubsets, source));
    const i64 largest = source.size.given ? source.size.index : items;
    if (largest < 0 || largest > items) return true;
    i64* const places = r.allocate<i64>(largest);
    char* const mark = r.mark();
    for (i64 size = source.size.given ? largest : 0; size <= largest; ++size) {
        for (i64 i = 0; i < size; ++i) places[i] = i;
        do {
            r.spend(1 + size);
            if (!visit(picked(r, source, places, size))) return false;
            if (!source.kept) r.release(mark);
        } while (advance(source, places, size));
    }
    return true;
}

template <class T, class Of>
List list_of_subsets(Runtime& r, Subsets<Of> source) {
    r.check(has_at_most(kMaxLength, source));
    Builder<T> all;
    each(r, source, [&](T subset) {
        all.add(r, subset);
        return true;
    });
    return all.list();
}

}  // namespace whowins::rt
