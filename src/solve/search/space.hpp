// What the searches of this folder know of a game: positions as words, and moves handed over a few
// at a time, so that their table entries are fetched side by side and the rest are never made once
// one of them settles the position.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "solve/engine/byte_game.hpp"
#include "solve/search/transposition_table.hpp"
#include "solve/search/tuning.hpp"

namespace whowins::solve {

// The least and the greatest that a value may be.
struct Estimate {
    i64 low = -kMaxInt;
    i64 high = kMaxInt;

    bool is_exact() const { return low == high; }
};

// A move that leads to a position, or one part of a move that splits.
struct Option {
    u64 hash;
    i64 score;
    u32 key;  // Where the words of its key begin.
    u32 width;
    short rank;         // Higher ones are tried first.
    unsigned short id;  // The same move has the same id at other positions.
    bool again;
    bool continues;  // It is a further part of the move before it.
    bool deferred;
};

// The rank of a move in a scoring game: moving again first, then the larger gains, on a scale like
// a logarithm.
inline short rank_of_gain(i64 score, bool again) {
    const u64 size = score < 0 ? -static_cast<u64>(score) : score;
    const int dropped = std::max(static_cast<int>(std::bit_width(size)) - 4, 0);
    const int scaled = 32 * (8 * dropped + static_cast<int>(size >> dropped));
    return static_cast<short>((score < 0 ? -scaled : scaled) + (again ? 256 : 0));
}

// A stack of the moves that a search has yet to look at.
class MoveSink {
public:
    static constexpr size_t kBatch = 24;

    // Whether the next move was handed over in an earlier round. Call it once for each move.
    bool skips() { return seen_++ < skip_; }

    // Room for the key of the next option, until add().
    u64* room_for(u32 width) {
        if (used_ + width > words_.size()) grow_words(width);
        return &words_[used_];
    }
    // The caller fills in the rest where it lies: copying what was just written stalls.
    __attribute__((always_inline)) Option& add(u32 width) {
        const u64 hash = PackedKey{&words_[used_], width}.hash();
        if (table_ != nullptr) table_->prefetch(width, hash);
        options_.resize(options_.size() + 1);
        Option& option = options_.back();
        std::memset(&option, 0, sizeof option);
        option.hash = hash;
        option.key = used_;
        option.width = width;
        used_ += width;
        return option;
    }
    // A move whose value for the mover is known; for Grundy values, one that leaves nothing.
    void add_value(i64 value) { best_ = std::max(best_.value_or(value), value); }
    // Call it after each move. If it is false, no more are wanted for now.
    bool wants_more() { return options_.size() - sifted_ < kBatch || sift(); }

    PackedKey key_of(const Option& option) const { return {&words_[option.key], option.width}; }

protected:
    explicit MoveSink(const TranspositionTable* table) : table_(table) {}
    ~MoveSink() = default;

    void begin_round(u64 skip) {
        seen_ = 0;
        skip_ = skip;
        sifted_ = options_.size();
        best_.reset();
    }
    // Deals with the options from `sifted_` on. False if no more are wanted.
    virtual bool sift() = 0;

    const TranspositionTable* table_;
    Buffer<Option> options_;
    Buffer<u64> words_;
    size_t used_ = 0;
    size_t sifted_ = 0;
    u64 seen_ = 0;
    u64 skip_ = 0;
    std::optional<i64> best_;

private:
    __attribute__((noinline)) void grow_words(u32 width) {
        if (used_ + width > UINT32_MAX) throw std::bad_alloc();
        words_.resize(2 * (used_ + width));
    }
};

// What a look at the moves of a position shows, without a search.
struct Glance {
    std::optional<i64> value;
    short rank = 0;  // Of a move that leaves this position to the opponent.
};

// For one thread, and one call at a time.
class Space {
public:
    virtual ~Space() = default;

    // Hands the position's moves over. The result is exact if it is decided without them.
    // The key lasts until the first option is added.
    virtual Estimate list(PackedKey position, MoveSink& sink) = 0;

    // Whether list() has looked ahead already. It then leaves out the moves that glance() decides.
    virtual bool ranks_its_moves() const = 0;
    virtual Glance glance(PackedKey position) = 0;
    // Whether it is proved that no position comes back.
    virtual bool surely_ends() const = 0;

    // Between the bytes that an Engine is asked about and the key that stands for them.
    virtual std::vector<u64> pack(Key position) = 0;
    virtual std::string unpack(PackedKey position) = 0;
    virtual std::string show(PackedKey position) = 0;
};

// Makes a Space for a thread. All of them give a position the same key.
using SpaceMaker = std::function<std::unique_ptr<Space>(Meter&)>;

inline PackedKey key_in(const std::vector<u64>& words) {
    return {words.data(), static_cast<u32>(words.size())};
}

}  // namespace whowins::solve
