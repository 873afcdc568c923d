#include "solve/search/short_table.hpp"

#include "base/parallel.hpp"
#include "solve/tables/lanes.hpp"

namespace whowins::solve {
namespace {

constexpr int kFewestBucketBits = 8;
// A smaller table grows fourfold, and a larger one doubles.
constexpr int kManyBucketBits = 22;
// A table that has outgrown the caches waits for several entries a slot before it grows. Most took
// so little work that they are no loss.
constexpr int kCachedBucketBits = 14;
constexpr u64 kAddedForEachSlot = 4;
constexpr u64 kBucketsAtOnce = u64{1} << 15;

}  // namespace

ShortTable::ShortTable(Budget& budget, u64 max_bytes) : budget_(budget), max_bytes_(max_bytes) {
    take(kFewestBucketBits);
}

void ShortTable::take(int bits) {
    const u64 slots = u64{kSlots} << bits;
    buckets_ = Buffer<u64>(slots + 8);
    first_ = aligned_to_vectors(buckets_.data());
    shift_ = 64 - bits;
    most_added_ = (bits < kCachedBucketBits ? 1 : kAddedForEachSlot) * slots;
}

void ShortTable::grow(Meter& meter, int threads) {
    const int bits = 64 - shift_;
    const u64 room =
        std::min(max_bytes_, bits < kCachedBucketBits ? ~u64{0} : budget_.room() / 8 * 7);
    int more = bits < kManyBucketBits ? 2 : 1;
    while (more > 0 && sizeof(u64) * kSlots << (bits + more) > room) --more;
    if (more == 0) {
        most_added_ = ~u64{0};
        return;
    }
    const Buffer<u64> old = std::move(buckets_);
    const u64* const slots = first_;
    take(bits + more);
    const u64 count = u64{1} << bits;
    parallel_for((count + kBucketsAtOnce - 1) / kBucketsAtOnce, threads,
                 [&](u64 slice, int worker) {
                     if (worker == 0) meter.check();
                     const u64 end = std::min((slice + 1) * kBucketsAtOnce, count);
                     for (u64 slot = slice * kBucketsAtOnce * kSlots; slot < end * kSlots; ++slot) {
                         const u64 top = slot / kSlots >> (bits - 8);
                         if (slots[slot] != 0)
                             put(bucket(top << 56 | slots[slot] >> 8), slots[slot]);
                     }
                 });
}

}  // namespace whowins::solve
