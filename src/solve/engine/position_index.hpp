// Numbers positions from 0 up, in the order that they are first seen, in 15 to 21 bytes for each
// that has a short key. It never forgets, and compares keys in full.
//
//   slot         | bits of the hash | the number + 1, in as many bits as index the slots |
//   short word   | the key's length: 8 bits | its bytes, up to 7 |
//   long word    | 1 | 23 bits of the hash | where its length and its bytes are kept: 40 bits |
//
// A lookup reads a slot, a word and perhaps bytes, each a likely miss of the cache. So positions
// are asked for in batches, and each of those reads is begun for many before any is waited for.
#pragma once

#include <cassert>
#include <optional>
#include <string>

#include "base/budget.hpp"
#include "base/buffer.hpp"
#include "base/hash.hpp"
#include "solve/engine/byte_game.hpp"

namespace whowins::solve {

class PositionIndex {
public:
    static constexpr u32 kMaxSize = (u32{1} << 30) - 1;

    explicit PositionIndex(Meter& meter) : meter_(meter), slots_(kFirstSlots) {}

    u32 size() const { return static_cast<u32>(words_.size()); }
    std::optional<u32> find(Key key) const;
    // Writes the position over `bytes`.
    void read(u32 number, std::string& bytes) const;

    // Adds a position to the batch. Its slot is fetched while the caller finds the next.
    void ask(Key key);
    size_t asked() const { return asked_.size(); }
    // Keeps only the first `count` of the batch.
    void withdraw(size_t count) { asked_.resize(count); }
    // The numbers of the batch, valid until the next call. New positions get the next numbers.
    // Throws LimitError past kMaxSize.
    std::span<const u32> answer();
    // One position by itself.
    u32 number_of(Key key) {
        assert(asked_.empty());
        ask(key);
        return answer().front();
    }

private:
    static constexpr size_t kFirstSlots = 64;

    struct Asked {
        u64 word;
        u64 hash;
    };

    // Returns a long word.
    static u64 keep(Key key, u64 hash, Buffer<char>& bytes);

    u32 mask() const { return static_cast<u32>(slots_.size() - 1); }
    // The first slot from `at` on that is empty or has these bits of the hash.
    u32 candidate(u32 at, u64 hash) const;
    // The position's slot, or the empty one where it belongs. `key` is read if the word is long.
    u32 probe(u32 at, u64 hash, u64 word, Key key) const;
    void answer_some(size_t first, size_t count);
    void grow();

    Meter& meter_;
    Buffer<u32> slots_;
    Buffer<u64> words_;
    Buffer<char> bytes_;
    Buffer<Asked> asked_;
    Buffer<char> asked_bytes_;
    Buffer<u32> answers_;
};

}  // namespace whowins::solve
