// Highway compiles the middle of this file once for each instruction set. Only its headers are
// used, and the processor is asked here: loading its library would add 6 ms to every run.
// Without Highway, there are only the plain loops.
#include "solve/heap/mex_loops.hpp"

#include <algorithm>
#include <cassert>
#include <span>

#ifndef WHOWINS_NO_HIGHWAY
#define HWY_IS_DEBUG_BUILD 0  // Its assertions are in the library.
#define HWY_DISABLED_TARGETS \
    (HWY_SSE4 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#ifdef __aarch64__
#define HWY_COMPILE_ONLY_STATIC  // Every such processor has NEON.
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solve/heap/mex_loops.cpp"
#include <hwy/foreach_target.h>
// It has to come second.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace whowins::solve::HWY_NAMESPACE {
#if HWY_TARGET != HWY_SCALAR

namespace hn = hwy::HWY_NAMESPACE;
using Bytes = hn::ScalableTag<u8>;
inline constexpr int kBytes = hn::MaxLanes(Bytes());

// A key's low bits become a bit in one of two bytes, and its high bits say to which group of planes
// those go. A few groups at a time fit in the registers.
void mark_keys(const u8* lows, const u8* highs, const KeyTap* taps, size_t count, int groups,
               u8* planes) {
    assert(groups % MexLoops::kGroupsInPass == 0);
    constexpr size_t kChunk = 64;
    constexpr int kPass = MexLoops::kGroupsInPass;
    HWY_ALIGN static constexpr u8 kBits[2][16] = {
        {1, 2, 4, 8, 16, 32, 64, 128}, {0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128}};
    const Bytes bytes;
    using Vector = hn::Vec<Bytes>;
    for (size_t begin = 0; begin < count; begin += kChunk) {
        const size_t size = std::min(kChunk, count - begin);
        // A key's two bytes of bits, and its group. A struct would not do: g++ compiles its
        // constructor for another target than NEON's.
        Vector keys[kChunk][3];
        for (size_t i = 0; i < size; ++i) {
            const KeyTap& tap = taps[begin + i];
            const Vector low = hn::LoadU(bytes, lows + tap.offset) ^ hn::Set(bytes, tap.low);
            keys[i][0] = hn::TableLookupBytesOr0(hn::LoadDup128(bytes, kBits[0]), low);
            keys[i][1] = hn::TableLookupBytesOr0(hn::LoadDup128(bytes, kBits[1]), low);
            keys[i][2] = hn::LoadU(bytes, highs + tap.offset) ^ hn::Set(bytes, tap.high);
        }
        for (int first = 0; first < groups; first += kPass) {
            u8* const out = planes + 2 * first * kBytes;
            Vector found[2 * kPass];
            HWY_UNROLL(6)
            for (int plane = 0; plane < 2 * kPass; ++plane)
                found[plane] = hn::LoadU(bytes, out + plane * kBytes);
            for (size_t i = 0; i < size; ++i) {
                HWY_UNROLL(6)
                for (int plane = 0; plane < 2 * kPass; ++plane) {
                    const auto is_here =
                        hn::Eq(keys[i][2], hn::Set(bytes, static_cast<u8>(first + plane / 2)));
                    found[plane] |= hn::VecFromMask(bytes, is_here) & keys[i][plane % 2];
                }
            }
            HWY_UNROLL(6)
            for (int plane = 0; plane < 2 * kPass; ++plane)
                hn::StoreU(found[plane], bytes, out + plane * kBytes);
        }
    }
}

template <class Cell>
i64 find_pair(const Cell* up, const Cell* down, i64 count, Cell wanted) {
    const hn::Repartition<Cell, Bytes> cells;
    constexpr i64 kLanes = kBytes / sizeof(Cell);
    constexpr i64 kRound = 4 * kLanes;
    HWY_ALIGN u8 backwards[16];
    for (size_t i = 0; i < 16; ++i) backwards[i] = i ^ (16 - sizeof(Cell));
    const auto order = hn::BitCast(cells, hn::LoadDup128(Bytes(), backwards));
    const auto target = hn::Set(cells, wanted);
    i64 at = 0;
    for (; at + kRound <= count; at += kRound) {
        auto found = hn::FirstN(cells, 0);
        HWY_UNROLL(4)
        for (i64 lane = at; lane < at + kRound; lane += kLanes) {
            const auto falling = hn::ReverseBlocks(
                cells, hn::TableLookupBytes(hn::LoadU(cells, down - lane - (kLanes - 1)), order));
            found = hn::Or(found, hn::Eq(hn::Xor(hn::LoadU(cells, up + lane), target), falling));
        }
        if (!hn::AllFalse(cells, found)) return at;
    }
    while (at < count && (up[at] ^ down[-at]) != wanted) ++at;
    return at;
}

[[maybe_unused]] constexpr MexLoops kLoops = {
    mark_keys, {find_pair<u8>, find_pair<std::uint16_t>, find_pair<u32>}, kBytes, kBytes};

#endif
}  // namespace whowins::solve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if defined(WHOWINS_NO_HIGHWAY) || HWY_ONCE
namespace whowins::solve {
namespace {

constexpr int kPlainHeaps = 16;

void mark_keys_plainly(const u8* lows, const u8* highs, const KeyTap* taps, size_t count,
                       int groups, u8* planes) {
    for (const KeyTap& tap : std::span(taps, count)) {
        for (int i = 0; i < kPlainHeaps; ++i) {
            const int low = lows[tap.offset + i] ^ tap.low;
            const int key = 16 * (highs[tap.offset + i] ^ tap.high) + low;
            if (low < 16 && key < 16 * groups) planes[key / 8 * kPlainHeaps + i] |= 1 << key % 8;
        }
    }
}

template <class Cell>
i64 find_pair_plainly(const Cell* up, const Cell* down, i64 count, Cell wanted) {
    i64 at = 0;
    while (at < count && (up[at] ^ down[-at]) != wanted) ++at;
    return at;
}

constexpr MexLoops kPlainLoops = {
    mark_keys_plainly,
    {find_pair_plainly<u8>, find_pair_plainly<std::uint16_t>, find_pair_plainly<u32>},
    kPlainHeaps,
    1};

}  // namespace

const MexLoops& mex_loops([[maybe_unused]] int words) {
#if HWY_ARCH_X86
    // What Highway's set_macros-inl.h turns on for each target.
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                          __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
#endif
#if HWY_TARGETS & HWY_AVX3
    if (words >= 8 && has_avx2 && __builtin_cpu_supports("avx512f") &&
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw"))
        return N_AVX3::kLoops;
#endif
#if HWY_TARGETS & HWY_AVX2
    if (words >= 4 && has_avx2) return N_AVX2::kLoops;
#endif
#if HWY_TARGETS & HWY_SSSE3
    if (words >= 2 && __builtin_cpu_supports("ssse3")) return N_SSSE3::kLoops;
#endif
#if HWY_ARCH_ARM_A64 && HWY_STATIC_TARGET != HWY_SCALAR
    // Later versions of Highway have several targets for NEON, each with its own name.
    if (words >= 2) return HWY_STATIC_DISPATCH(kLoops);
#endif
    return kPlainLoops;
}

}  // namespace whowins::solve
#endif
