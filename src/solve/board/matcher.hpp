// Tests a position against many cubes at once.
//
// For each chunk of the key and each thing that it may read, a table has a row with a bit for every
// cube: whether the cube's literals on that chunk hold. The cubes that hold are the AND of one row
// for each chunk. So 256 cubes on a board of 64 bits take eight vector loads, and no branch.
#pragma once

#include "solve/board/cubes.hpp"
#include "solve/board/packing.hpp"
#include "solve/tables/lanes.hpp"

namespace whowins::solve::board {

// Some words as one vector, wherever they lie.
template <int kWords>
using WordBlock = typename Lanes<kWords>::Stored;
template <int kWords>
const WordBlock<kWords>& block_at(const u64* words) {
    return *reinterpret_cast<const WordBlock<kWords>*>(words);
}

class Matcher {
public:
    Matcher() = default;
    Matcher(const std::vector<Cube>& cubes, const Packing& packing, WorkLimit& allowance);

    // Of a row.
    u32 words() const { return words_; }
    bool empty() const { return words_ == 0; }

    // `kWidth` is 1 if the key is known to be one word.
    template <u32 kWidth>
    void match(const u64* key, u64* row) const {
        if (words_ == 1) {
            match_block<kWidth, 1>(key, 0, row);
        } else if (words_ == 2) {
            match_block<kWidth, 2>(key, 0, row);
        } else {
            for (u32 at = 0; at < words_; at += 4) match_block<kWidth, 4>(key, at, row);
        }
    }

    // The cubes that allow this value of the chunk; null if all do.
    const u64* row_of(const Chunk& chunk, u32 value) const;

    // `row` is scratch.
    template <u32 kWidth>
    int count(const u64* key, u64* row) const {
        match<kWidth>(key, row);
        int found = 0;
        for (u32 i = 0; i < words_; ++i) found += __builtin_popcountll(row[i]);
        return found;
    }

private:
    struct Lookup {
        Field field;
        u32 first_row;
    };

    template <u32 kWidth, int kWords>
    void match_block(const u64* key, u32 at, u64* row) const {
        const auto row_for = [&](const Lookup& lookup) {
            const u64 index =
                lookup.first_row + (key[kWidth == 1 ? 0 : lookup.field.word] >> lookup.field.shift &
                                    lookup.field.mask);
            return &rows_[index * (kWords < 4 ? kWords : words_) + at];
        };
        auto all = block_at<kWords>(row_for(lookups_[0])).bits;
        for (size_t i = 1; i < lookups_.size(); ++i)
            all &= block_at<kWords>(row_for(lookups_[i])).bits;
        reinterpret_cast<WordBlock<kWords>*>(row + at)->bits = all;
    }

    u32 words_ = 0;
    std::vector<Lookup> lookups_;
    std::vector<u64> rows_;
};

// Calls visit(index) for the set bits of a row from `first` up to `end`, while it returns true.
template <class Visit>
bool each_bit(const u64* row, u32 first, u32 end, const Visit& visit) {
    for (u32 word = first / 64; 64 * word < end; ++word) {
        u64 bits = row[word];
        if (word == first / 64) bits &= ~u64{0} << first % 64;
        if (end < 64 * word + 64) bits &= ~(~u64{0} << end % 64);
        for (; bits != 0; bits &= bits - 1) {
            if (!visit(64 * word + __builtin_ctzll(bits))) return false;
        }
    }
    return true;
}

}  // namespace whowins::solve::board
