#include "solve/engine/position_index.hpp"

#include <array>

#include "solve/runtime/codec.hpp"

namespace whowins::solve {
namespace {

constexpr u64 kLong = u64{1} << 63;
constexpr u64 kOffsetBits = (u64{1} << 40) - 1;
constexpr size_t kManyIndexSlots = size_t{1} << 18;
// Enough lookups to keep the memory busy, and few enough for what they fetch to stay in the cache.
constexpr size_t kAtOnce = 64;

bool is_long(u64 word) { return word >= kLong; }
u64 long_word(u64 hash, u64 offset) { return kLong | (hash & ~kOffsetBits) | offset; }

u64 short_word(Key key) {
    u64 word = u64{key.size()} << 56;
    for (size_t i = 0; i < key.size(); ++i) word |= u64{static_cast<u8>(key[i])} << 8 * i;
    return word;
}
Key long_key(u64 word, const Buffer<char>& bytes) {
    const char* at = &bytes[word & kOffsetBits];
    const u64 size = rt::take_word(at);
    return {at, size};
}

u64 short_hash(u64 word) {
    word *= 0x9E3779B97F4A7C15;
    word = (word ^ word >> 32) * 0xD6E8FEB86659FD93;
    return word ^ word >> 32;
}

u32 tag_of(u64 hash, u32 mask) { return static_cast<u32>(hash >> 32) & ~mask; }

}  // namespace

u64 PositionIndex::keep(Key key, u64 hash, Buffer<char>& bytes) {
    const size_t offset = bytes.size();
    bytes.resize(offset + rt::kMaxWordBytes);
    char* out = &bytes[offset];
    rt::put_word(out, key.size());
    bytes.resize(out - bytes.data());
    bytes.append(key.data(), key.size());
    return long_word(hash, offset);
}

void PositionIndex::read(u32 number, std::string& bytes) const {
    const u64 word = words_[number];
    if (is_long(word)) {
        bytes = long_key(word, bytes_);
        return;
    }
    bytes.resize(word >> 56);
    for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<char>(word >> 8 * i);
}

inline u32 PositionIndex::candidate(u32 at, u64 hash) const {
    const u32 tag = tag_of(hash, mask());
    while (slots_[at] != 0 && (slots_[at] ^ tag) > mask()) at = (at + 1) & mask();
    return at;
}

inline u32 PositionIndex::probe(u32 at, u64 hash, u64 word, Key key) const {
    for (;; at = (at + 1) & mask()) {
        at = candidate(at, hash);
        if (slots_[at] == 0) return at;
        const u64 stored = words_[(slots_[at] & mask()) - 1];
        if (is_long(word) ? (stored ^ word) <= kOffsetBits && long_key(stored, bytes_) == key
                          : stored == word) {
            return at;
        }
    }
}

std::optional<u32> PositionIndex::find(Key key) const {
    const bool is_short = key.size() < sizeof(u64);
    const u64 hash = is_short ? short_hash(short_word(key)) : hash_bytes(key);
    const u64 word = is_short ? short_word(key) : long_word(hash, 0);
    const u32 slot = slots_[probe(hash & mask(), hash, word, key)];
    return slot == 0 ? std::nullopt : std::optional((slot & mask()) - 1);
}

void PositionIndex::ask(Key key) {
    Asked asked{};
    if (key.size() < sizeof(u64)) {
        asked.word = short_word(key);
        asked.hash = short_hash(asked.word);
    } else {
        asked.hash = hash_bytes(key);
        asked.word = keep(key, asked.hash, asked_bytes_);
    }
    __builtin_prefetch(&slots_[asked.hash & mask()]);
    asked_.push_back(asked);
}

std::span<const u32> PositionIndex::answer() {
    answers_.resize(asked_.size());
    for (size_t first = 0; first < asked_.size(); first += kAtOnce)
        answer_some(first, std::min(kAtOnce, asked_.size() - first));
    asked_.resize(0);
    asked_bytes_.resize(0);
    return {answers_.data(), answers_.size()};
}

void PositionIndex::answer_some(size_t first, size_t count) {
    if (words_.size() + count > kMaxSize) {
        throw LimitError("the answer is unknown: the table passes its limit of 2**30 positions",
                         "try smaller inputs");
    }
    if (bytes_.size() + asked_bytes_.size() > kOffsetBits) meter_.budget().out_of_memory();
    while (words_.size() + count > slots_.size() / 8 * 5) grow();
    const Asked* const asked = &asked_[first];
    std::array<u32, kAtOnce> places;
    for (size_t i = 0; i < count; ++i) places[i] = asked[i].hash & mask();
    if (slots_.size() >= kManyIndexSlots) {
        for (size_t i = 0; i < count; ++i) {
            places[i] = candidate(places[i], asked[i].hash);
            __builtin_prefetch(words_.data() + std::max(slots_[places[i]] & mask(), 1U) - 1);
        }
        for (size_t i = 0; i < count && !bytes_.empty(); ++i) {
            const u32 slot = slots_[places[i]];
            if (slot == 0 || !is_long(asked[i].word)) continue;
            const u64 stored = words_[(slot & mask()) - 1];
            if (is_long(stored)) __builtin_prefetch(&bytes_[stored & kOffsetBits]);
        }
    }
    for (size_t i = 0; i < count; ++i) {
        const Key key = is_long(asked[i].word) ? long_key(asked[i].word, asked_bytes_) : Key();
        u32& slot = slots_[probe(places[i], asked[i].hash, asked[i].word, key)];
        if (slot == 0) {
            words_.push_back(key.empty() ? asked[i].word : keep(key, asked[i].hash, bytes_));
            slot = tag_of(asked[i].hash, mask()) | size();
            meter_.spend(static_cast<i64>(key.size() / 8));
        }
        answers_[first + i] = (slot & mask()) - 1;
    }
    meter_.spend(static_cast<i64>(count));
}

// The words are read in order, so the old slots can go first.
void PositionIndex::grow() {
    const size_t count = slots_.size() * 2;
    slots_ = {};
    if (count >= kManyIndexSlots) meter_.budget().need_room(count * sizeof(u32));
    slots_.resize(count);
    std::array<u64, kAtOnce> hashes;
    for (u32 first = 0; first < size(); first += kAtOnce) {
        const u32 some = std::min<u32>(kAtOnce, size() - first);
        meter_.spend(some);
        for (u32 i = 0; i < some; ++i) {
            const u64 word = words_[first + i];
            hashes[i] = is_long(word) ? hash_bytes(long_key(word, bytes_)) : short_hash(word);
            __builtin_prefetch(&slots_[hashes[i] & mask()], 1);
        }
        for (u32 i = 0; i < some; ++i) {
            u32 at = hashes[i] & mask();
            while (slots_[at] != 0) at = (at + 1) & mask();
            slots_[at] = tag_of(hashes[i], mask()) | (first + i + 1);
        }
    }
}

}  // namespace whowins::solve
