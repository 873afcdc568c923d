#pragma once

#include <cassert>
#include <cstdint>
#include <cstdlib>
#include <limits>

namespace whowins {

using i64 = std::int64_t;
using u64 = std::uint64_t;
using u32 = std::uint32_t;
using u8 = std::uint8_t;
using i128 = __int128;
using u128 = unsigned __int128;

inline constexpr i64 kMinInt = std::numeric_limits<i64>::min();
inline constexpr i64 kMaxInt = std::numeric_limits<i64>::max();

// For a place that only a mistake of ours could reach.
[[noreturn]] inline void unreachable() {
    assert(false);
    std::abort();
}

constexpr bool fits_int(i128 wide) { return kMinInt <= wide && wide <= kMaxInt; }

// Division that rounds down.
constexpr i128 floor_div(i128 dividend, i128 divisor) {
    assert(divisor != 0);
    const i128 quotient = dividend / divisor;
    return quotient * divisor != dividend && (dividend < 0) != (divisor < 0) ? quotient - 1
                                                                             : quotient;
}

}  // namespace whowins
