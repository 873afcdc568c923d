#include "solve/engine/position_table.hpp"

namespace whowins::solve {
namespace {

constexpr size_t kManySlots = size_t{1} << 17;

}  // namespace

std::pair<PositionTable::Record, bool> PositionTable::insert(Key key, i64 value) {
    const u64 hash = hash_bytes(key);
    u64& slot = slots_[probe(key, hash)];
    if (slot != 0) return {slot & kRecordBits, false};

    const Record record = records_.size();
    if (record > kRecordBits) meter_.budget().out_of_memory();
    records_.resize(record + sizeof value + rt::kMaxWordBytes);
    set_value(record, value);
    char* out = &records_[record + sizeof value];
    rt::put_word(out, key.size());
    records_.resize(out - records_.data());
    records_.append(key.data(), key.size());
    slot = (hash & ~kRecordBits) | record;
    meter_.spend(static_cast<i64>(key.size() / 8) + 1);
    if (++size_ > slots_.size() / 8 * 5) grow();
    return {record, true};
}

// The records are read in order, so the old slots can go first.
void PositionTable::grow() {
    const size_t count = slots_.size() * 2;
    slots_ = {};
    if (count >= kManySlots) meter_.budget().need_room(count * sizeof(u64));
    slots_.resize(count);
    for (Record record = 1; record < records_.size();) {
        meter_.spend();
        const Key stored = key(record);
        const u64 hash = hash_bytes(stored);
        size_t at = hash & (count - 1);
        while (slots_[at] != 0) at = (at + 1) & (count - 1);
        slots_[at] = (hash & ~kRecordBits) | record;
        record = stored.data() + stored.size() - records_.data();
    }
}

}  // namespace whowins::solve
