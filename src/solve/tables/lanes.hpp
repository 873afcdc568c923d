// Vectors of 1, 2, 4 or 8 words, in the compiler's own vector types. A vector of one word is the
// plain twin of the others.
//
// Code is written once, as a template over the width, and compiled for each width with the
// instructions that it needs, so one binary runs on any processor. (Debian's libhwy would do this
// too, but loading it adds 6 ms to every run.)
#pragma once

#include <cassert>
#include <cstring>
#include <utility>

#include "base/integers.hpp"
#include "base/machine.hpp"

#define WHOWINS_VECTOR_INLINE __attribute__((always_inline)) inline

#if defined(__x86_64__)
#define WHOWINS_TARGET(features) __attribute__((target(features)))
#else
#define WHOWINS_TARGET(features)
#endif

namespace whowins::solve {

template <int kWords>
struct Lanes {
    // Aligned as a word only, so that it can be loaded from and kept anywhere.
    struct __attribute__((packed, may_alias)) Stored {
        u64 __attribute__((vector_size(8 * kWords))) bits;
    };
    using Vector = decltype(Stored::bits);
};

// The first word from here on where the widest vector does not straddle two cache lines. It is at
// most seven words further.
inline u64* aligned_to_vectors(u64* words) {
    return words + -reinterpret_cast<uintptr_t>(words) / sizeof(u64) % 8;
}

namespace lanes_detail {

template <class Work>
WHOWINS_TARGET("avx512f,bmi,popcnt")
void run_8(Work& work) {
    work.template run<8>();
}
template <class Work>
WHOWINS_TARGET("avx2,popcnt")
void run_4(Work& work) {
    work.template run<4>();
}

}  // namespace lanes_detail

// Calls work.run<words>(), which has to be WHOWINS_VECTOR_INLINE, as has all that it calls on
// vectors.
template <class Work>
void run_with_vectors(int words, Work& work) {
    assert(words <= vector_words());
    if (words == 8) {
        lanes_detail::run_8(work);
    } else if (words == 4) {
        lanes_detail::run_4(work);
    } else if (words == 2) {
        work.template run<2>();
    } else {
        work.template run<1>();
    }
}

}  // namespace whowins::solve
