// Highway compiles the middle of this file once for each instruction set. Only its headers are
// used, and the processor is asked here: loading its library would add 6 ms to every run.
#include "heap/mex_loops.hpp"

#include <algorithm>

#define HWY_IS_DEBUG_BUILD 0  // Its assertions are in the library.
#define HWY_DISABLED_TARGETS \
    (HWY_SSE4 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "heap/mex_loops.cpp"
#include <hwy/foreach_target.h>
// It has to come second.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace whowins::HWY_NAMESPACE {
#if HWY_TARGET != HWY_SCALAR

namespace hn = hwy::HWY_NAMESPACE;
using Bytes = hn::CappedTag<u8, MexLoops::kBlockBytes>;
inline constexpr int kBytes = hn::MaxLanes(Bytes());

void or_taps(const u8* const* maps, u32 wanted, const MapTap* taps, size_t count, u8* block) {
    const Bytes bytes;
    constexpr int kStep = std::min(2 * kBytes, MexLoops::kBlockBytes);
    for (int at = 0; at < MexLoops::kBlockBytes; at += kStep) {
        auto low = hn::Zero(bytes);
        auto high = hn::Zero(bytes);
        for (size_t i = 0; i < count; ++i) {
            const u8* source = maps[wanted ^ taps[i].value] + taps[i].offset + at;
            low = hn::Or(low, hn::LoadU(bytes, source));
            if (kStep > kBytes) high = hn::Or(high, hn::LoadU(bytes, source + kBytes));
        }
        hn::StoreU(low, bytes, block + at);
        if (kStep > kBytes) hn::StoreU(high, bytes, block + at + kBytes);
    }
}

template <class Cell>
i64 find_pair(const Cell* up, const Cell* down, i64 count, Cell wanted) {
    const hn::Repartition<Cell, Bytes> cells;
    constexpr i64 kLanes = kBytes / sizeof(Cell);
    constexpr i64 kStep = 4 * kLanes;
    HWY_ALIGN u8 backwards[16];
    for (size_t i = 0; i < 16; ++i) backwards[i] = i ^ (16 - sizeof(Cell));
    const auto order = hn::BitCast(cells, hn::LoadDup128(Bytes(), backwards));
    const auto target = hn::Set(cells, wanted);
    i64 at = 0;
    for (; at + kStep <= count; at += kStep) {
        auto found = hn::FirstN(cells, 0);
        HWY_UNROLL(4)
        for (i64 lane = at; lane < at + kStep; lane += kLanes) {
            const auto falling = hn::ReverseBlocks(
                cells, hn::TableLookupBytes(hn::LoadU(cells, down - lane - (kLanes - 1)), order));
            found = hn::Or(found, hn::Eq(hn::Xor(hn::LoadU(cells, up + lane), target), falling));
        }
        if (!hn::AllFalse(cells, found)) break;
    }
    while (at < count && (up[at] ^ down[-at]) != wanted) ++at;
    return at;
}

[[maybe_unused]] constexpr MexLoops kLoops = {
    or_taps, {find_pair<u8>, find_pair<std::uint16_t>, find_pair<u32>}, kBytes};

#endif
}  // namespace whowins::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whowins {
namespace {

void or_taps_plainly(const u8* const* maps, u32 wanted, const MapTap* taps, size_t count,
                     u8* block) {
    std::fill_n(block, MexLoops::kBlockBytes, 0);
    for (size_t i = 0; i < count; ++i) {
        const u8* source = maps[wanted ^ taps[i].value] + taps[i].offset;
        for (int at = 0; at < MexLoops::kBlockBytes; ++at) block[at] |= source[at];
    }
}

template <class Cell>
i64 find_pair_plainly(const Cell* up, const Cell* down, i64 count, Cell wanted) {
    i64 at = 0;
    while (at < count && (up[at] ^ down[-at]) != wanted) ++at;
    return at;
}

constexpr MexLoops kPlainLoops = {
    or_taps_plainly,
    {find_pair_plainly<u8>, find_pair_plainly<std::uint16_t>, find_pair_plainly<u32>},
    1};

}  // namespace

const MexLoops& mex_loops(int words) {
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
#if HWY_STATIC_TARGET == HWY_NEON
    if (words >= 2) return N_NEON::kLoops;
#endif
    return kPlainLoops;
}

}  // namespace whowins
#endif
