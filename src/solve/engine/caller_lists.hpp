// The moves of a graph, listed by where they lead, in four bytes each and with no second copy.
//
// Moves come in order of their sources. Each is added to the bucket of its target's range, as
//
//   | how much further on its source is than the last one: 15 bits | again | target in the range:
//   16 |
//
// A bucket is sorted by target when it is first read, within the cache and into its own memory.
#pragma once

#include <vector>

#include "base/budget.hpp"
#include "base/buffer.hpp"

namespace whowins::solve {

class CallerLists {
public:
    // A source and whether its player moves again, as source * 2 + again.
    using Caller = u32;

    explicit CallerLists(Meter& meter) : meter_(meter) {}

    // It assumes that no source is below an earlier one, and nothing has been read. Nodes are below
    // 2^30.
    void add(u32 source, bool again, u32 target) {
        const u32 index = bucket_of(target);
        if (index >= buckets_.size()) buckets_.resize(index + 1);
        Bucket& bucket = buckets_[index];
        u32 gap = source - std::exchange(bucket.last_source, source);
        if (gap >= kFarGap) {
            push(bucket, kFarGap << kGapShift);
            push(bucket, source);
            gap = 0;
        }
        push(bucket, gap << kGapShift | (again ? kAgain : 0) | (target - first_of(index)));
    }

    // Begin to fetch what each_caller() will read: first the one, and some time later the other.
    void expect(u32 target) const {
        if (const Bucket* bucket = sorted(target))
            __builtin_prefetch(&bucket->starts[target - first_of(bucket_of(target))]);
    }
    void expect_soon(u32 target) const {
        if (const Bucket* bucket = sorted(target)) {
            const u32 at = bucket->starts[target - first_of(bucket_of(target))];
            if (at < bucket->size) __builtin_prefetch(&cells_[place(*bucket, at)]);
        }
    }

    template <class Visit>
    void each_caller(u32 target, const Visit& visit) {
        const u32 index = bucket_of(target);
        if (index >= buckets_.size() || buckets_[index].size == 0) return;
        const Bucket& bucket = buckets_[index];
        if (bucket.starts.empty()) sort(index);
        const u32* const range = &bucket.starts[target - first_of(index)];
        for (u32 at = range[0], end = range[1]; at < end; ++at) visit(cells_[place(bucket, at)]);
    }

private:
    static constexpr u32 kAgain = 1 << 16;
    static constexpr u32 kGapShift = 17;
    // In place of a gap: the next cell is the source itself.
    static constexpr u32 kFarGap = (1 << 15) - 1;
    static constexpr u32 kChunk = 256;
    // The first buckets are narrow, so that none holds much of a small graph with many moves.
    static constexpr u32 kNarrow = 1 << 10;
    static constexpr u32 kWide = 1 << 16;
    static constexpr u32 kNarrowBuckets = 256;
    static constexpr u32 kFirstWide = kNarrow * kNarrowBuckets;

    struct Bucket {
        size_t next = 0;  // Where its next cell goes, unless its chunks are full.
        u32 size = 0;
        u32 last_source = 0;
        std::vector<u32> chunks;
        std::vector<u32> starts;  // Once it is sorted: for each target, and for one more.
    };

    static u32 bucket_of(u32 target) {
        return target < kFirstWide ? target / kNarrow
                                   : kNarrowBuckets + (target - kFirstWide) / kWide;
    }
    static u32 first_of(u32 bucket) {
        return bucket < kNarrowBuckets ? bucket * kNarrow
                                       : kFirstWide + (bucket - kNarrowBuckets) * kWide;
    }
    static size_t place(const Bucket& bucket, u32 at) {
        return size_t{bucket.chunks[at / kChunk]} * kChunk + at % kChunk;
    }
    const Bucket* sorted(u32 target) const {
        const u32 index = bucket_of(target);
        return index < buckets_.size() && !buckets_[index].starts.empty() ? &buckets_[index]
                                                                          : nullptr;
    }

    void push(Bucket& bucket, u32 cell) {
        if (bucket.size++ % kChunk == 0) add_chunk(bucket);
        cells_[bucket.next++] = cell;
    }
    void add_chunk(Bucket& bucket);
    void sort(u32 index);
    template <class Visit>
    void each_move(const Bucket& bucket, const Visit& visit) const;

    Meter& meter_;
    std::vector<Bucket> buckets_;
    Buffer<u32> cells_;
    Buffer<Caller> sorting_;
};

}  // namespace whowins::solve
