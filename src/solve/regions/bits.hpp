// Sets of places as numbers of 64, 128 or 256 bits, with the same operations.
#pragma once

#include <bit>
#include <compare>
#include <utility>

#include "base/integers.hpp"

namespace whowins::solve::regions {

struct U256 {
    U256() = default;
    U256(u64 number) : high(0), low(number) {}  // NOLINT(google-explicit-constructor)
    U256(u128 high_half, u128 low_half) : high(high_half), low(low_half) {}
    explicit operator u64() const { return static_cast<u64>(low); }

    auto operator<=>(const U256&) const = default;
    U256 operator~() const { return {~high, ~low}; }
    U256 operator&(U256 other) const { return {high & other.high, low & other.low}; }
    U256 operator|(U256 other) const { return {high | other.high, low | other.low}; }
    U256 operator^(U256 other) const { return {high ^ other.high, low ^ other.low}; }
    U256 operator+(U256 other) const {
        return {high + other.high + (low + other.low < low ? 1 : 0), low + other.low};
    }
    U256& operator&=(U256 other) { return *this = *this & other; }
    U256& operator|=(U256 other) { return *this = *this | other; }
    U256 operator<<(int count) const {
        if (count >= 128) return {low << (count - 128), 0};
        return {high << count | low >> 1 >> (127 - count), low << count};
    }
    U256 operator>>(int count) const {
        if (count >= 128) return {0, high >> (count - 128)};
        return {high >> count, low >> count | high << 1 << (127 - count)};
    }

    u128 high;
    u128 low;
};

// These assume that there is one.
inline int lowest_place(u64 bits) { return __builtin_ctzll(bits); }
inline int lowest_place(u128 bits) {
    const auto low = static_cast<u64>(bits);
    return low != 0 ? lowest_place(low) : 64 + lowest_place(static_cast<u64>(bits >> 64));
}
inline int lowest_place(U256 bits) {
    return bits.low != 0 ? lowest_place(bits.low) : 128 + lowest_place(bits.high);
}

// Without the instruction, this is quicker than the call that std::popcount makes.
inline int count_places(u64 bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return static_cast<int>(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}
inline int count_places(u128 bits) {
    return count_places(static_cast<u64>(bits)) + count_places(static_cast<u64>(bits >> 64));
}
inline int count_places(U256 bits) { return count_places(bits.low) + count_places(bits.high); }

// Calls visit(0), visit(1) and so on, with no loop. A short array can then stay in registers;
// copied through memory, it stalls on the words that were just written.
template <int kCount, class Visit>
void unrolled(const Visit& visit) {
    [&]<int... kIndex>(std::integer_sequence<int, kIndex...>) {
        (visit(kIndex), ...);
    }(std::make_integer_sequence<int, kCount>());
}

template <class Bits>
Bits without_lowest(Bits bits) {
    return bits & (bits + ~Bits(0));
}

// Each place moves up by the offset, or down if that is negative.
template <class Bits>
Bits moved(Bits bits, int offset) {
    return bits << (offset > 0 ? offset : 0) >> (offset < 0 ? -offset : 0);
}

// The same, if it does not matter what becomes of places that leave the word.
template <class Bits>
Bits moved_within(Bits bits, int offset) {
    return moved(bits, offset);
}
inline u64 moved_within(u64 bits, int offset) { return std::rotl(bits, offset & 63); }

}  // namespace whowins::solve::regions
