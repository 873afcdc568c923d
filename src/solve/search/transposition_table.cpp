#include "solve/search/transposition_table.hpp"

#include <thread>

#include "base/parallel.hpp"

namespace whowins::solve {
namespace {

constexpr u64 kFirstBytes = u64{1} << 14;
// Below this size a shelf grows fourfold.
constexpr u64 kSmallBytes = u64{1} << 22;
// Threads copy a shelf in slices of this size, so that each fills pages of its own.
constexpr u64 kBytesAtOnce = u64{1} << 21;
constexpr u64 kCountedInFull = u64{1} << 12;

void store(u64& word, u64 value) { __atomic_store_n(&word, value, __ATOMIC_RELAXED); }

}  // namespace

void TranspositionTable::wait_for(const u64* bucket) {
    for (int tries = 0; (load(*bucket) & kLocked) != 0; ++tries) {
        if (tries > 100) std::this_thread::yield();
    }
}

void TranspositionTable::lock(u64* bucket) {
    while ((__atomic_fetch_or(bucket, kLocked, __ATOMIC_ACQUIRE) & kLocked) != 0) wait_for(bucket);
    std::atomic_thread_fence(std::memory_order_release);
}

void TranspositionTable::unlock(u64* bucket, u64 flags) {
    __atomic_store_n(bucket, ((load(*bucket) & ~kLocked) + 4) | flags, __ATOMIC_RELEASE);
}

void TranspositionTable::ask_for_growth(Shelf& shelf, u32 width) {
    shelf.wanted_width.store(width, std::memory_order_relaxed);
    wants_growth_.store(true, std::memory_order_relaxed);
}

// No slot is ever emptied, so a bucket with room has not spilled.
TranspositionTable::Place TranspositionTable::lock_place(Shelf& shelf, PackedKey key, u64 hash) {
    if (shelf.buckets == 0) {
        if (shelf.may_grow) ask_for_growth(shelf, key.width);
        return {};
    }
    const int slots = slots_for(key.width);
    const bool is_crowded = shelf.entries.load(std::memory_order_relaxed) >= shelf.crowded;
    if (is_crowded && shelf.may_grow) ask_for_growth(shelf, key.width);
    const bool may_spill = shelf.may_grow || !is_crowded;
    u64 index = shelf.home(hash);
    for (int passed = 1; passed <= kLongestSpill; ++passed, index = shelf.after(index)) {
        u64* bucket = shelf.bucket(index);
        lock(bucket);
        if (const int slot = slot_of(bucket, key, hash); slot >= 0) return {bucket, slot, true};
        for (int slot = 0; slot < slots; ++slot) {
            if (tag_at(load(bucket[1]), slot) != 0) continue;
            if ((hash >> 26 & shelf.sample) == 0)
                shelf.entries.fetch_add(shelf.sample + 1, std::memory_order_relaxed);
            return {bucket, slot, false};
        }
        const bool goes_on = may_spill || (load(*bucket) & kSpilled) != 0;
        unlock(bucket, goes_on ? kSpilled : 0);
        if (!goes_on) break;
    }
    if (!has_forgotten()) has_forgotten_.store(true, std::memory_order_relaxed);
    u64* home = shelf.bucket(shelf.home(hash));
    lock(home);
    int least = static_cast<int>((load(*home) >> 2) % slots);
    for (int slot = 0; slot < slots; ++slot) {
        if (read(home, slot, key.width).work < read(home, least, key.width).work) least = slot;
    }
    return {home, least, false};
}

void TranspositionTable::write_and_unlock(Place place, PackedKey key, u64 hash, Entry entry) {
    u64* slot = slot_at(place.bucket, place.slot, key.width);
    store(*slot, entry.data);
    for (u32 i = 0; i < key.width && !place.found; ++i) store(slot[i + 1], key.words[i]);
    const int shift = 16 * place.slot;
    const u64 tag = mark_of(hash) << 10 | entry.work << 5 | entry.flags;
    store(place.bucket[1], (load(place.bucket[1]) & ~(u64{0xFFFF} << shift)) | tag << shift);
    unlock(place.bucket);
}

// Returns how many entries it held.
u64 TranspositionTable::copy_bucket(u64* bucket, u32 width, const Shelf& to) {
    const int slots = slots_for(width);
    int slot = 0;
    for (; slot < slots && tag_at(bucket[1], slot) != 0; ++slot) {
        const PackedKey key{slot_at(bucket, slot, width) + 1, width};
        const u64 hash = key.hash();
        u64 index = to.home(hash);
        for (lock(to.bucket(index)); tag_at(load(to.bucket(index)[1]), slots - 1) != 0;
             lock(to.bucket(index))) {
            unlock(to.bucket(index), kSpilled);
            index = to.after(index);
        }
        int free = 0;
        while (tag_at(load(to.bucket(index)[1]), free) != 0) ++free;
        write_and_unlock({to.bucket(index), free, false}, key, hash, read(bucket, slot, width));
    }
    return slot;
}

void TranspositionTable::grow(Meter& meter, int threads) {
    wants_growth_ = false;
    for (Shelf& shelf : shelves_) {
        if (const u32 width = shelf.wanted_width.exchange(0); width != 0)
            grow(shelf, width, meter, threads);
    }
}

// The old buckets and the new are there together for a while. The shelf changes only at the end, so
// it stays whole if the Meter throws.
void TranspositionTable::grow(Shelf& shelf, u32 width, Meter& meter, int threads) {
    const int slots = slots_for(width);
    Shelf larger;
    larger.stride = width == 2 ? 16 : 2 + slots * (u64{width} + 1);
    const u64 bucket_bytes = larger.stride * sizeof(u64);
    const u64 old_bytes = shelf.buckets * bucket_bytes;
    u64 bytes =
        std::max({old_bytes * (old_bytes < kSmallBytes ? 4 : 2), kFirstBytes, bucket_bytes});
    bytes = std::min(bytes, max_bytes_ - (bytes_ - old_bytes));
    if (bytes > 64 * kFirstBytes) {
        // A table that takes a third of the room could not be doubled again, so it takes it all.
        const u64 room = std::min(budget_.room() / 8 * 7, max_bytes_ - (bytes_ - old_bytes));
        if (bytes > room / 2) bytes = room;
    }
    larger.buckets = bytes / bucket_bytes;
    if (larger.buckets <= shelf.buckets + shelf.buckets / 4) {
        shelf.may_grow = false;
        if (shelf.buckets == 0) has_forgotten_ = true;
        return;
    }
    larger.memory.resize(larger.buckets * larger.stride + 8);
    larger.words = larger.memory.data();
    larger.words += -reinterpret_cast<uintptr_t>(larger.words) / sizeof(u64) % 8;

    std::atomic<u64> entries = 0;
    const u64 at_once = kBytesAtOnce / bucket_bytes + 1;
    parallel_for((shelf.buckets + at_once - 1) / at_once, threads, [&](u64 slice, int worker) {
        if (worker == 0) meter.check();
        u64 count = 0;
        for (u64 index = slice * at_once; index < std::min((slice + 1) * at_once, shelf.buckets);
             ++index)
            count += copy_bucket(shelf.bucket(index), width, larger);
        entries += count;
    });
    bytes_ += larger.buckets * bucket_bytes - old_bytes;
    shelf.memory = std::move(larger.memory);
    shelf.words = larger.words;
    shelf.buckets = larger.buckets;
    shelf.stride = larger.stride;
    shelf.sample = larger.buckets <= kCountedInFull ? 0 : 63;
    shelf.crowded = larger.buckets * slots * 5 / 8;
    shelf.entries = entries.load();
}

}  // namespace whowins::solve
