// A memo of a function of two small ids. No exception leaves it half changed.
#pragma once

#include <optional>

#include "base/budget.hpp"
#include "base/buffer.hpp"

namespace whowins::solve {

class PairMap {
public:
    explicit PairMap(const Budget& budget) : budget_(budget) {}

    size_t size() const { return size_; }
    std::optional<u32> find(u32 a, u32 b) const {
        const Slot& slot = slots_[probe(slots_, a, b)];
        return slot.value_plus_one == 0 ? std::nullopt : std::optional(slot.value_plus_one - 1);
    }
    void insert(u32 a, u32 b, u32 value) {
        if (size_ >= slots_.size() / 8 * 5) grow();
        slots_[probe(slots_, a, b)] = {a, b, value + 1};
        ++size_;
    }
    void clear() {
        slots_ = Buffer<Slot>(kFirstSlots);
        size_ = 0;
    }

private:
    static constexpr size_t kFirstSlots = 64;
    static constexpr size_t kManySlots = size_t{1} << 17;

    struct Slot {
        u32 a;
        u32 b;
        u32 value_plus_one;
    };

    static size_t probe(const Buffer<Slot>& slots, u32 a, u32 b) {
        const size_t mask = slots.size() - 1;
        const u64 hash = (u64{a} * 0x9E3779B97F4A7C15 + b) * 0xD6E8FEB86659FD93;
        for (size_t at = (hash >> 30) & mask;; at = (at + 1) & mask) {
            const Slot& slot = slots[at];
            if (slot.value_plus_one == 0 || (slot.a == a && slot.b == b)) return at;
        }
    }

    void grow() {
        const size_t count = slots_.size() * 2;
        if (count >= kManySlots) budget_.need_room(count * sizeof(Slot));
        Buffer<Slot> larger(count);
        for (const Slot& slot : slots_) {
            if (slot.value_plus_one != 0) larger[probe(larger, slot.a, slot.b)] = slot;
        }
        slots_ = std::move(larger);
    }

    const Budget& budget_;
    Buffer<Slot> slots_{kFirstSlots};
    size_t size_ = 0;
};

}  // namespace whowins::solve
