// A map from positions to one i64 each. It never forgets, and compares keys in full.
//
//   slot     | 24 bits of the hash | where the record begins: 40 bits (0 = empty) |
//   record   | value: 8 bytes | length of the key: a word of runtime/codec.hpp | key |
#pragma once

#include <cstring>
#include <utility>

#include "base/budget.hpp"
#include "base/buffer.hpp"
#include "base/hash.hpp"
#include "solve/engine/byte_game.hpp"
#include "solve/runtime/codec.hpp"

namespace whowins::solve {

class PositionTable {
public:
    // Names a record for as long as the table lives. Never 0.
    using Record = u64;

    explicit PositionTable(Meter& meter) : meter_(meter), slots_(kFirstSlots), records_(1) {}

    // 0 if the position is not there.
    Record find(Key key) const { return slots_[probe(key, hash_bytes(key))] & kRecordBits; }
    // The position's record, and whether it is new. A new one holds `value`.
    std::pair<Record, bool> insert(Key key, i64 value);

    // Valid until the next insert.
    Key key(Record record) const {
        const char* at = &records_[record + sizeof(i64)];
        const u64 size = rt::take_word(at);
        return {at, size};
    }
    i64 value(Record record) const {
        i64 stored = 0;
        std::memcpy(&stored, &records_[record], sizeof stored);
        return stored;
    }
    void set_value(Record record, i64 value) {
        std::memcpy(&records_[record], &value, sizeof value);
    }

private:
    static constexpr size_t kFirstSlots = 64;
    static constexpr u64 kRecordBits = (u64{1} << 40) - 1;

    // The key's slot, or the empty one where it belongs.
    size_t probe(Key wanted, u64 hash) const {
        const size_t mask = slots_.size() - 1;
        for (size_t at = hash & mask;; at = (at + 1) & mask) {
            const u64 slot = slots_[at];
            if (slot == 0 || ((slot ^ hash) <= kRecordBits && key(slot & kRecordBits) == wanted))
                return at;
        }
    }
    void grow();

    Meter& meter_;
    Buffer<u64> slots_;
    Buffer<char> records_;
    size_t size_ = 0;
};

}  // namespace whowins::solve
