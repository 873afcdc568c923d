// An exact table of bounds on outcomes, for keys of one word and for all threads. An entry is one
// word, so no thread can see half an update, and none takes a lock.
//
//   entry   | the rest of the scrambled key: 56 bits | work: 4 bits | facts: 4 bits (0 = empty) |
//
// Keys are scrambled one-to-one, and the index of the bucket supplies the 8 bits that are left out
// here, so a hit is always the position asked for. A full table forgets; it never guesses.
#pragma once

#include <atomic>
#include <bit>

#include "base/budget.hpp"
#include "base/buffer.hpp"

namespace whowins::solve {

class ShortTable {
public:
    // It grows up to `max_bytes`, as far as the Budget has room.
    ShortTable(Budget& budget, u64 max_bytes);

    static u64 scrambled(u64 key) {
        key *= 0x9E3779B97F4A7C15;
        return (key ^ key >> 32) * 0xD6E8FEB86659FD93;
    }

    // These take scrambled keys. What the four bits of facts mean is up to the caller.
    __attribute__((always_inline)) void prefetch(u64 key) const { __builtin_prefetch(bucket(key)); }

    __attribute__((always_inline)) u32 facts(u64 key) const {
        const u64* const slots = bucket(key);
        u64 found = 0;
        for (int i = 0; i < kSlots; ++i) {
            const u64 entry = __atomic_load_n(&slots[i], __ATOMIC_RELAXED);
            found |= (entry ^ key << 8) < 256 ? entry : 0;
        }
        return found & 15;
    }

    // The entry that took the fewest positions gives way.
    __attribute__((always_inline)) void add(u64 key, u32 facts, u64 positions) {
        const u64 work = std::min<u64>(std::bit_width(positions), 15);
        put(bucket(key), key << 8 | work << 4 | facts);
    }

    // Each thread reports how many entries it has added. True if the table should now grow.
    bool counts(u64 added) { return (added_ += added) > most_added_; }
    // It assumes that no other thread is using the table.
    void grow(Meter& meter, int threads);
    bool has_forgotten() const { return added_ > buckets_.size(); }

private:
    static constexpr int kSlots = 4;

    u64* bucket(u64 key) const { return first_ + (key >> shift_) * kSlots; }

    __attribute__((always_inline)) static void put(u64* slots, u64 entry) {
        int place = 0;
        u64 least = ~u64{0};
        for (int i = 0; i < kSlots; ++i) {
            const u64 old = __atomic_load_n(&slots[i], __ATOMIC_RELAXED);
            const bool is_same = (old ^ entry) < 256;
            const u64 worth = is_same ? 0 : 1 + (old & 255);
            entry |= is_same ? old & 15 : 0;
            place = worth < least ? i : place;
            least = std::min(least, worth);
        }
        __atomic_store_n(&slots[place], entry, __ATOMIC_RELAXED);
    }

    void take(int bits);

    Budget& budget_;
    u64 max_bytes_;
    Buffer<u64> buckets_;
    u64* first_ = nullptr;
    int shift_ = 0;
    u64 most_added_ = 0;
    alignas(64) std::atomic<u64> added_ = 0;
};

}  // namespace whowins::solve
