// Positions as bytes. Equal positions have equal bytes, whoever wrote them.
//
//   word   7 bits to a byte, low bits first; the top bit of a byte says that more follow
//   int    a word, with the sign in its lowest bit
//   list   its length as a word, then its elements; a str, a bag and a tuple likewise
//   set    its members from 0 to 63 as the bits of a word, then a list of the others
#pragma once

#include "solve/runtime/abi.hpp"

namespace whowins::rt {

inline constexpr u64 kMaxWordBytes = 10;

inline void put_word(char*& out, u64 word) {
    for (; word >= 128; word >>= 7) *out++ = static_cast<char>(word | 128);
    *out++ = static_cast<char>(word);
}

inline u64 take_word(const char*& in) {
    u64 word = 0;
    for (int shift = 0;; shift += 7) {
        const auto byte = static_cast<unsigned char>(*in++);
        word |= static_cast<u64>(byte & 127) << shift;
        if (byte < 128) return word;
    }
}

inline void put_int(char*& out, i64 n) {
    put_word(out, static_cast<u64>(n) << 1 ^ static_cast<u64>(n >> 63));
}

inline i64 take_int(const char*& in) {
    const u64 word = take_word(in);
    return static_cast<i64>(word >> 1 ^ -(word & 1));
}

}  // namespace whowins::rt
