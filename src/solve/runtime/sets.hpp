// Sets, for compiled rules. While the members stay within 0..63, each operation is one on a word.
#pragma once

#include "solve/runtime/lists.hpp"

namespace whowins::rt {

WHOWINS_INLINE i64 length(Runtime& /*r*/, Set set) {
    return __builtin_popcountll(set.bits) + set.rest.size;
}

// Its index, or -1.
inline i64 find_sorted(List numbers, i64 n) {
    i64 low = 0;
    for (i64 high = numbers.size; low < high;) {
        const i64 middle = (low + high) / 2;
        if (cells<i64>(numbers)[middle] < n) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < numbers.size && cells<i64>(numbers)[low] == n ? low : -1;
}

inline bool has_sorted(List numbers, i64 n) { return find_sorted(numbers, n) >= 0; }

WHOWINS_INLINE bool has(Set set, i64 n) {
    return static_cast<u64>(n) < 64 ? (set.bits >> n & 1) != 0
                                    : set.rest.size > 0 && has_sorted(set.rest, n);
}

template <class Visit>
WHOWINS_INLINE bool each(Runtime& r, Set set, const Visit& visit) {
    r.spend(length(r, set));
    const i64* rest = cells<i64>(set.rest);
    for (i64 left = set.rest.size; set.bits != 0 || left > 0;) {
        i64 member = 0;
        if (left > 0 && (set.bits == 0 || *rest < 0)) {
            member = *rest++;
            --left;
        } else {
            member = __builtin_ctzll(set.bits);
            set.bits &= set.bits - 1;
        }
        if (!visit(member)) return false;
    }
    return true;
}

inline Set to_set(Runtime& r, List numbers) {
    i64* rest = r.allocate<i64>(numbers.size);
    Set set{0, {rest, 0}};
    i64 others = 0;
    for (i64 i = 0; i < numbers.size; ++i) {
        const i64 n = cells<i64>(numbers)[i];
        if (static_cast<u64>(n) < 64) {
            set.bits |= u64{1} << n;
        } else {
            rest[others++] = n;
        }
    }
    if (others > 1) r.host().sort(rest, others);
    for (i64 i = 0; i < others; ++i) {
        if (i == 0 || rest[i] != rest[set.rest.size - 1]) rest[set.rest.size++] = rest[i];
    }
    return set;
}

template <class... Members>
WHOWINS_INLINE Set set_of(Runtime& r, Members... members) {
    if (((static_cast<u64>(members) < 64) && ...)) return {((u64{1} << members) | ...), {}};
    return to_set(r, list_of<i64>(r, members...));
}

// Which members an operation keeps: those in the first set alone, in both, in the second alone.
inline constexpr int kFirst = 1;
inline constexpr int kBoth = 2;
inline constexpr int kSecond = 4;

// With repeats, as in bags, equal members are paired off one to one.
inline List merge(Runtime& r, List a, List b, int kept) {
    r.need((a.size + b.size) * sizeof(i64));
    i64* const out = r.allocate<i64>(0);
    const i64* x = cells<i64>(a);
    const i64* y = cells<i64>(b);
    i64 size = 0;
    for (i64 i = 0, j = 0; i < a.size || j < b.size;) {
        const int side = j == b.size || (i < a.size && x[i] < y[j]) ? kFirst
                         : i == a.size || y[j] < x[i]               ? kSecond
                                                                    : kBoth;
        if ((kept & side) != 0) out[size++] = side == kSecond ? y[j] : x[i];
        i += side != kSecond ? 1 : 0;
        j += side != kFirst ? 1 : 0;
    }
    r.spend(a.size + b.size);
    return {r.allocate<i64>(size), size};
}

template <int kKept>
WHOWINS_INLINE Set combine(Runtime& r, Set a, Set b) {
    const u64 bits = ((kKept & kFirst) != 0 ? a.bits & ~b.bits : 0) |
                     ((kKept & kBoth) != 0 ? a.bits & b.bits : 0) |
                     ((kKept & kSecond) != 0 ? ~a.bits & b.bits : 0);
    if (b.rest.size == 0) return {bits, (kKept & kFirst) != 0 ? a.rest : List{}};
    return {bits, merge(r, a.rest, b.rest, kKept)};
}

WHOWINS_INLINE bool is_subset(Runtime& r, Set a, Set b) {
    return (a.bits & ~b.bits) == 0 &&
           each(r, Cells<i64>{a.rest}, [&](i64 n) { return has_sorted(b.rest, n); });
}

WHOWINS_INLINE bool is_proper_subset(Runtime& r, Set a, Set b) {
    return is_subset(r, a, b) && length(r, a) < length(r, b);
}

WHOWINS_INLINE i64 total(Runtime& r, Set set) {
    i128 sum = 0;
    each(r, set, [&](i64 n) {
        sum += n;
        return true;
    });
    return r.narrow(sum);
}

}  // namespace whowins::rt
