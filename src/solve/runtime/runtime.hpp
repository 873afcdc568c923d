// The operations of the language, for compiled rules. They agree with src/rules/eval, with which
// they share no code but number theory.
//
// Collections are windows on memory that is not changed once shared, so a slice costs O(1). New
// ones go into an arena, which is wound back after each move. An element is an i64, a Set or a
// ListOf<element>; the last is only a tag, and its values are Lists. A bag, and a tuple of numbers,
// is a list of numbers. Any other tuple is a TupleOf<fields>: a List of Sets, each of which is a
// box for one field.
#pragma once

#include "solve/runtime/codec.hpp"

#define WHOWINS_INLINE __attribute__((always_inline)) inline

namespace whowins::rt {

template <class Element>
struct ListOf {};
using Numbers = ListOf<i64>;

template <class Tag>
struct Kind {
    using Value = Tag;
    static constexpr bool kIsList = false;
};
template <class Tag>
struct Kind<ListOf<Tag>> {
    using Value = List;
    using Element = Tag;
    static constexpr bool kIsList = true;
};
template <class... Fields>
struct TupleOf {};
template <class... Fields>
struct Kind<TupleOf<Fields...>> {
    using Value = List;
    static constexpr bool kIsList = false;
};
template <class Tag>
using ValueOf = typename Kind<Tag>::Value;
template <class Tag>
inline constexpr bool kIsTuple = !Kind<Tag>::kIsList && __is_same(ValueOf<Tag>, List);

template <class T>
WHOWINS_INLINE const T* cells(List list) {
    return static_cast<const T*>(list.data);
}

WHOWINS_INLINE Set boxed(i64 number) { return {static_cast<u64>(number), {}}; }
WHOWINS_INLINE Set boxed(List list) { return {0, list}; }
WHOWINS_INLINE Set boxed(Set set) { return set; }

template <class T>
WHOWINS_INLINE T field(List tuple, i64 index) {
    const Set box = cells<Set>(tuple)[index];
    if constexpr (__is_same(T, i64)) {
        return static_cast<i64>(box.bits);
    } else if constexpr (__is_same(T, List)) {
        return box.rest;
    } else {
        return box;
    }
}

inline constexpr i64 kMinInt = -__INT64_MAX__ - 1;
// These are checked against the rest of whowins in native/host.cpp.
inline constexpr i64 kMaxLength = i64{1} << 28;
inline constexpr i64 kMaxSubsets = i64{1} << 40;
inline constexpr i64 kLongSlice = 16;

template <class... Fields>
int compare_fields(TupleOf<Fields...> /*tag*/, List a, List b);

// Whether that row is the one before it again, as in [row] * n. Such rows are compared once.
WHOWINS_INLINE bool repeats(List rows, i64 i) {
    const List* row = cells<List>(rows) + i;
    return i > 0 && row[0].data == row[-1].data && row[0].size == row[-1].size;
}

// Below, at or above zero. Sets have no order: they are only equal or not.
template <class Tag>
inline int compare(ValueOf<Tag> a, ValueOf<Tag> b) {
    if constexpr (Kind<Tag>::kIsList) {
        using Element = typename Kind<Tag>::Element;
        for (i64 i = 0; i < a.size && i < b.size; ++i) {
            if (Kind<Element>::kIsList && repeats(a, i) && repeats(b, i)) continue;
            const int order =
                compare<Element>(cells<ValueOf<Element>>(a)[i], cells<ValueOf<Element>>(b)[i]);
            if (order != 0) return order;
        }
        return compare<i64>(a.size, b.size);
    } else if constexpr (kIsTuple<Tag>) {
        return compare_fields(Tag{}, a, b);
    } else if constexpr (__is_same(Tag, Set)) {
        return a.bits != b.bits ? 1 : compare<Numbers>(a.rest, b.rest);
    } else {
        return a < b ? -1 : a > b ? 1 : 0;
    }
}

template <class... Fields>
int compare_fields(TupleOf<Fields...> /*tag*/, List a, List b) {
    int order = 0;
    i64 i = 0;
    ((order = order != 0
                  ? order
                  : compare<Fields>(field<ValueOf<Fields>>(a, i), field<ValueOf<Fields>>(b, i)),
      ++i),
     ...);
    return order;
}

template <class Tag>
WHOWINS_INLINE bool equal(ValueOf<Tag> a, ValueOf<Tag> b) {
    if constexpr (Kind<Tag>::kIsList) {
        if (a.size != b.size) return false;
    }
    return compare<Tag>(a, b) == 0;
}

template <class Tag>
WHOWINS_INLINE ValueOf<Tag> lesser(ValueOf<Tag> a, ValueOf<Tag> b) {
    return compare<Tag>(b, a) < 0 ? b : a;
}

template <class Tag>
WHOWINS_INLINE ValueOf<Tag> greater(ValueOf<Tag> a, ValueOf<Tag> b) {
    return compare<Tag>(b, a) > 0 ? b : a;
}

// Fuel, the arena, and checked arithmetic. Generated rules derive from it.
class Runtime {
public:
    Runtime(Host& host, Arena arena) : host_(host), arena_(arena) {}

    Host& host() const { return host_; }
    WHOWINS_INLINE void check(bool fine) const {
        if (__builtin_expect(static_cast<long>(!fine), 0) != 0) host_.fail();
    }
    WHOWINS_INLINE void spend(i64 units = 1) {
        fuel_ -= units;
        if (__builtin_expect(static_cast<long>(fuel_ < 0), 0) != 0) fuel_ = host_.refuel();
    }

    char* mark() const { return arena_.top; }
    void release(char* mark) { arena_.top = mark; }
    // Makes sure of this much room at mark().
    WHOWINS_INLINE void need(u64 bytes) const {
        if (bytes > static_cast<u64>(arena_.end - arena_.top)) host_.overflow_arena(bytes);
    }
    template <class T>
    WHOWINS_INLINE T* allocate(i64 count) {
        check(count <= kMaxLength);
        need(count * sizeof(T));
        spend(count);
        void* block = arena_.top;
        arena_.top += count * sizeof(T);
        return static_cast<T*>(block);
    }
    // Works out a number, and drops the collections that it needed.
    template <class Work>
    WHOWINS_INLINE i64 scoped(const Work& work) {
        char* const before = mark();
        const i64 number = work();
        release(before);
        return number;
    }

    WHOWINS_INLINE i64 narrow(i128 wide) const {
        check(wide == static_cast<i64>(wide));
        return static_cast<i64>(wide);
    }
    WHOWINS_INLINE i64 add(i64 a, i64 b) const {
        check(!__builtin_add_overflow(a, b, &a));
        return a;
    }
    WHOWINS_INLINE i64 subtract(i64 a, i64 b) const {
        check(!__builtin_sub_overflow(a, b, &a));
        return a;
    }
    WHOWINS_INLINE i64 multiply(i64 a, i64 b) const {
        check(!__builtin_mul_overflow(a, b, &a));
        return a;
    }
    WHOWINS_INLINE i64 negate(i64 a) const { return subtract(0, a); }
    WHOWINS_INLINE i64 absolute(i64 a) const { return a < 0 ? negate(a) : a; }
    WHOWINS_INLINE i64 divide(i64 a, i64 b) const {
        check(b != 0);
        if (b == -1) return negate(a);
        return a / b - (a % b != 0 && (a ^ b) < 0 ? 1 : 0);
    }
    WHOWINS_INLINE i64 modulo(i64 a, i64 b) const {
        check(b != 0);
        const i64 rest = b == -1 ? 0 : a % b;
        return rest != 0 && (rest ^ b) < 0 ? rest + b : rest;
    }
    WHOWINS_INLINE i64 power(i64 base, i64 exponent) const {
        check(exponent >= 0);
        i64 result = 1;
        for (; exponent > 0; exponent /= 2) {
            if (exponent % 2 != 0) result = multiply(result, base);
            if (exponent > 1) base = multiply(base, base);
        }
        return result;
    }
    WHOWINS_INLINE i64 shift_left(i64 a, i64 b) const {
        check(b >= 0 && (a == 0 || b < 64));
        const auto shifted = static_cast<i64>(static_cast<u64>(a) << (b & 63));
        check(shifted >> (b & 63) == a);
        return shifted;
    }
    WHOWINS_INLINE i64 shift_right(i64 a, i64 b) const {
        check(b >= 0);
        return a >> (b < 63 ? b : 63);
    }
    static u64 magnitude(i64 a) { return a < 0 ? -static_cast<u64>(a) : static_cast<u64>(a); }
    static i64 popcount(i64 a) { return __builtin_popcountll(magnitude(a)); }
    static i64 bit_length(i64 a) { return a == 0 ? 0 : 64 - __builtin_clzll(magnitude(a)); }
    WHOWINS_INLINE i64 gcd(i64 a, i64 b) const {
        u64 x = magnitude(a);
        for (u64 y = magnitude(b); y != 0;) {
            const u64 rest = x % y;
            x = y;
            y = rest;
        }
        return narrow(x);
    }
    WHOWINS_INLINE i64 isqrt(i64 n) const {
        check(n >= 0);
        // The rounded root is at most one off.
        const auto root = static_cast<u64>(__builtin_sqrt(static_cast<double>(n))) + 1;
        const auto square = static_cast<u64>(n);
        return static_cast<i64>(root * root <= square               ? root
                                : (root - 1) * (root - 1) <= square ? root - 1
                                                                    : root - 2);
    }
    bool is_prime(i64 n) {
        spend(16);
        return host_.is_prime(n);
    }

private:
    Host& host_;
    Arena arena_;
    i64 fuel_ = 1024;
};

}  // namespace whowins::rt
