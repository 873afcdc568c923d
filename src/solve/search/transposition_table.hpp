// An exact map from positions to what a search knows of them, of bounded size, for all threads.
//
//   bucket   | version | 4 tags | data, key | data, key | data, key | (data, key) |
//   version  | count of writes: 62 bits | spilled | locked |
//   tag      | 6 bits of the hash, never 0 | work: 5 bits | flags: 5 bits |
//
// Whole keys are compared, so a hit is always the position asked for. A writer locks the bucket; a
// reader starts again if the version moved, so no thread sees half an update.
//
// Each width of key has a shelf of buckets; with keys of one word, a bucket is one cache line.
// While a shelf may grow, a full bucket spills into the next, and nothing is lost. After that, the
// entry that took the least work gives way. A full table forgets; it never guesses.
#pragma once

#include <array>
#include <atomic>
#include <optional>

#include "base/budget.hpp"
#include "base/buffer.hpp"
#include "solve/search/packed_key.hpp"

namespace whowins::solve {

class TranspositionTable {
public:
    struct Entry {
        u64 data = 0;
        u8 flags = 0;  // Below 32.
        u8 work = 0;   // Below 32: about the logarithm of what it took to find.
    };

    // It grows up to `max_bytes`, as far as the Budget has room.
    TranspositionTable(Budget& budget, u64 max_bytes) : budget_(budget), max_bytes_(max_bytes) {}

    // Inline, or GCC takes it for a function without effect and drops the call.
    __attribute__((always_inline)) void prefetch(u32 width, u64 hash) const {
        const Shelf& shelf = shelves_[width_class(width)];
        const u64* bucket = shelf.bucket(shelf.home(hash));
        __builtin_prefetch(bucket);
        if (width > 1) __builtin_prefetch(bucket + 8);
    }

    __attribute__((always_inline)) std::optional<Entry> find(PackedKey key, u64 hash) const {
        return key.width == 1 ? find_on(shelves_[0], {key.words, 1}, hash)
                              : find_on(shelves_[width_class(key.width)], key, hash);
    }

    // Stores change(what was there, or null). `change` runs under the bucket's lock.
    template <class Change>
    void update(PackedKey key, u64 hash, const Change& change) {
        Shelf& shelf = shelves_[width_class(key.width)];
        const Place place = lock_place(shelf, key, hash);
        if (place.bucket == nullptr) return;
        const Entry old = read(place.bucket, place.slot, key.width);
        write_and_unlock(place, key, hash, change(place.found ? &old : nullptr));
    }

    // Whether grow() should be called soon. Until it is, some entries may be dropped.
    bool wants_growth() const { return wants_growth_.load(std::memory_order_relaxed); }
    // It assumes that no other thread is using the table.
    void grow(Meter& meter, int threads = 1);

    bool has_forgotten() const { return has_forgotten_.load(std::memory_order_relaxed); }

private:
    static constexpr u64 kLocked = 1;
    static constexpr u64 kSpilled = 2;
    static constexpr int kLongestSpill = 64;

    struct Shelf {
        u64* words = nullptr;
        u64 buckets = 0;
        u64 stride = 0;
        u64 sample = 0;  // Only hashes with none of these bits are counted.
        u64 crowded = 0;
        bool may_grow = true;
        Buffer<u64> memory;
        alignas(64) std::atomic<u64> entries = 0;
        std::atomic<u32> wanted_width = 0;  // Not 0 if it asks to grow.

        u64 home(u64 hash) const { return static_cast<u128>(hash) * buckets >> 64; }
        u64* bucket(u64 index) const { return words + index * stride; }
        u64 after(u64 index) const { return index + 1 == buckets ? 0 : index + 1; }
    };

    struct Place {
        u64* bucket = nullptr;
        int slot = 0;
        bool found = false;
    };

    static constexpr int slots_for(u32 width) { return width == 1 ? 3 : 4; }
    static u64 mark_of(u64 hash) { return std::max<u64>(hash >> 20 & 63, 1); }
    static u64 load(const u64& word) { return __atomic_load_n(&word, __ATOMIC_RELAXED); }
    static u64 tag_at(u64 tags, int slot) { return tags >> 16 * slot & 0xFFFF; }
    static u64* slot_at(u64* bucket, int slot, u32 width) {
        return bucket + 2 + slot * (width + 1);
    }

    static Entry read(u64* bucket, int slot, u32 width) {
        const u64 tag = tag_at(load(bucket[1]), slot);
        return {load(*slot_at(bucket, slot, width)), static_cast<u8>(tag & 31),
                static_cast<u8>(tag >> 5 & 31)};
    }

    // -1 if the key is not in the bucket.
    __attribute__((always_inline)) static int slot_of(u64* bucket, PackedKey key, u64 hash) {
        constexpr u64 kEach = 0x0001000100010001;
        const u64 differing = (load(bucket[1]) >> 10 ^ mark_of(hash) * kEach) & 63 * kEach;
        for (u64 alike = ~(differing + 63 * kEach) & 64 * kEach; alike != 0; alike &= alike - 1) {
            const int slot = __builtin_ctzll(alike) / 16;
            const u64* stored = slot_at(bucket, slot, key.width) + 1;
            u32 same = 0;
            while (same < key.width && load(stored[same]) == key.words[same]) ++same;
            if (same == key.width) return slot;
        }
        return -1;
    }

    __attribute__((always_inline)) static std::optional<Entry> find_on(const Shelf& shelf,
                                                                       PackedKey key, u64 hash) {
        if (shelf.buckets == 0) return {};
        u64 index = shelf.home(hash);
        for (int passed = 0; passed < kLongestSpill;) {
            u64* bucket = shelf.bucket(index);
            const u64 version = __atomic_load_n(bucket, __ATOMIC_ACQUIRE);
            const int slot = slot_of(bucket, key, hash);
            const Entry entry = slot < 0 ? Entry{} : read(bucket, slot, key.width);
            std::atomic_thread_fence(std::memory_order_acquire);
            if ((version & kLocked) != 0 || load(*bucket) != version) {
                wait_for(bucket);
                continue;
            }
            if (slot >= 0) return entry;
            if ((version & kSpilled) == 0) break;
            index = shelf.after(index);
            ++passed;
        }
        return {};
    }

    static void wait_for(const u64* bucket);
    static void lock(u64* bucket);
    static void unlock(u64* bucket, u64 flags = 0);
    Place lock_place(Shelf& shelf, PackedKey key, u64 hash);
    static void write_and_unlock(Place place, PackedKey key, u64 hash, Entry entry);

    void ask_for_growth(Shelf& shelf, u32 width);
    void grow(Shelf& shelf, u32 width, Meter& meter, int threads);
    static u64 copy_bucket(u64* bucket, u32 width, const Shelf& to);

    Budget& budget_;
    u64 max_bytes_;
    u64 bytes_ = 0;
    std::atomic<bool> wants_growth_ = false;
    std::atomic<bool> has_forgotten_ = false;
    std::array<Shelf, 64> shelves_;
};

}  // namespace whowins::solve
