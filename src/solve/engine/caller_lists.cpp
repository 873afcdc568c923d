#include "solve/engine/caller_lists.hpp"

#include <numeric>

namespace whowins::solve {
namespace {

constexpr u32 kMaxCells = u32{1} << 31;
constexpr size_t kManyCells = size_t{1} << 20;

}  // namespace

void CallerLists::add_chunk(Bucket& bucket) {
    if (bucket.size > kMaxCells || cells_.size() / kChunk > kMaxCells)
        meter_.budget().out_of_memory();
    bucket.next = cells_.size();
    bucket.chunks.push_back(static_cast<u32>(bucket.next / kChunk));
    cells_.resize(bucket.next + kChunk);
}

// Calls visit(caller, target in the range).
template <class Visit>
void CallerLists::each_move(const Bucket& bucket, const Visit& visit) const {
    u32 source = 0;
    bool source_follows = false;
    for (u32 first = 0; first < bucket.size; first += kChunk) {
        meter_.spend(kChunk);
        if (first + kChunk < bucket.size) {
            const u32* const ahead = &cells_[place(bucket, first + kChunk)];
            for (u32 i = 0; i < kChunk; i += 16) __builtin_prefetch(ahead + i);
        }
        const u32* const cells = &cells_[place(bucket, first)];
        for (u32 i = 0, count = std::min(kChunk, bucket.size - first); i < count; ++i) {
            const u32 cell = cells[i];
            if (source_follows) {
                source = cell;
                source_follows = false;
            } else if (cell >> kGapShift == kFarGap) {
                source_follows = true;
            } else {
                source += cell >> kGapShift;
                visit(source * 2 + ((cell & kAgain) != 0 ? 1 : 0), cell % kWide);
            }
        }
    }
}

void CallerLists::sort(u32 index) {
    Bucket& bucket = buckets_[index];
    std::vector<u32> starts(first_of(index + 1) - first_of(index) + 2);
    each_move(bucket, [&](Caller, u32 target) { ++starts[target + 2]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    const u32 count = starts.back();
    if (count > std::max(sorting_.size(), kManyCells))
        meter_.budget().need_room((count - sorting_.size()) * sizeof(Caller));
    sorting_.resize(std::max<size_t>(count, sorting_.size()));
    each_move(bucket, [&](Caller caller, u32 target) { sorting_[starts[target + 1]++] = caller; });
    for (u32 first = 0; first < count; first += kChunk)
        std::copy_n(&sorting_[first], std::min(kChunk, count - first),
                    &cells_[place(bucket, first)]);
    bucket.size = count;
    bucket.starts = std::move(starts);
}

}  // namespace whowins::solve
