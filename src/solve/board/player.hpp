// The inner loops over a Board: testing a position, making its moves, and bringing a position to
// the one form that stands for all that are like it. They allocate nothing.
//
// `kWidth` is the width of the keys, or 0 for any. For one thread.
#pragma once

#include <algorithm>

#include "solve/board/board.hpp"

namespace whowins::solve::board {

template <class Work>
WHOWINS_TARGET("avx2,popcnt")
__attribute__((flatten)) auto run_with_avx2(const Work& work) {
    return work();
}

// Calls work(), with all that it calls compiled for AVX2 if `vectors` is set.
template <class Work>
auto with_vectors(bool vectors, const Work& work) {
    return vectors ? run_with_avx2(work) : work();
}

template <u32 kWidth>
class Player {
public:
    using Key = std::array<u64, kWidth != 0 ? kWidth : kMaxWords>;

    // It keeps the reference.
    explicit Player(const Board& board) : board_(board) {
        u32 words = board.live.words();
        for (const Board::Side& side : board.sides)
            words = std::max({words, side.tests.words(), side.case_tests.words()});
        for (std::vector<u64>* row : {&tests_, &cases_, &scratch_}) row->resize(words + 8);
        parts_.resize(2 * width() * (board.packing.fields.size() + 1));
    }

    u32 width() const { return kWidth != 0 ? kWidth : board_.packing.width; }
    const Board::Side& side(const u64* key) const {
        return board_.sides[board_.partizan ? key[0] & 1 : 0];
    }
    u64* scratch() { return scratch_.data(); }

    // Tests the position, for each_move(). Returns the first cube that holds, or else
    // the side's `end`.
    u32 first_test(const u64* key) { return first_test(key, tests_.data()); }
    u32 first_test(const u64* key, u64* row) const {
        const Board::Side& rules = side(key);
        rules.tests.template match<kWidth>(key, row);
        for (u32 i = 0; i < rules.tests.words(); ++i) {
            if (row[i] != 0) return 64 * i + __builtin_ctzll(row[i]);
        }
        return rules.end;
    }
    // How many of the cubes hold. It uses the scratch row.
    int count(const Matcher& cubes, const u64* key) {
        return cubes.template count<kWidth>(key, scratch_.data());
    }

    // Calls visit(move, next) for each move that goes on, while it returns true. It may change
    // `next`. It assumes that first_test() was called for this position last.
    template <class Visit>
    void each_move(const u64* key, const Visit& visit) {
        const Board::Side& rules = side(key);
        rules.case_tests.template match<kWidth>(key, cases_.data());
        u32 previous = ~0U;
        each_bit(tests_.data(), rules.first_move, rules.first_loss, [&](u32 cube) {
            const u32 index = rules.move_of[cube - rules.first_move];
            if (std::exchange(previous, index) == index) return true;
            Key next;
            play(rules, index, key, next.data());
            return visit(index, next.data());
        });
    }

    // If the move has cases, it assumes that each_move() is at work on this position.
    void play(const Board::Side& rules, u32 index, const u64* key, u64* next) const {
        const u64* masks = &rules.masks[2 * index * width()];
        for (u32 i = 0; i < width(); ++i) next[i] = (key[i] & masks[i]) | masks[width() + i];
        const Board::Move& move = rules.moves[index];
        for (u32 i = move.first_lookup; i < move.end_lookup; ++i) {
            const Board::Lookup& lookup = rules.lookups[i];
            next[word_of(lookup.to)] |= u64{rules.codes[lookup.first + read(lookup.from, key)]}
                                        << lookup.to.shift;
        }
        if (move.first_case == move.end_case) return;
        each_bit(cases_.data(), move.first_case, move.end_case, [&](u32 cube) {
            write(rules.cases[cube].to, next, rules.cases[cube].code);
            return true;
        });
    }

    void normalise(u64* key) {
        if (board_.clears_dead_cells()) clear_dead_cells(key);
        take_least_image(key);
    }

    void clear_dead_cells(u64* key) {
        board_.live.template match<kWidth>(key, scratch_.data());
        Key read{};
        const u64* rows = board_.reads_by_byte.data();
        const size_t bytes = board_.reads_by_byte.size() / 256 / width();
        for (size_t byte = 0; byte < bytes; ++byte, rows += 256 * width()) {
            const u64* row = rows + (scratch_[byte / 8] >> byte % 8 * 8 & 255) * width();
            for (u32 i = 0; i < width(); ++i) read[i] |= row[i];
        }
        for (u32 i = 0; i < width(); ++i)
            key[i] ^= (key[i] ^ board_.sinks[i]) & board_.has_sink[i] & ~read[i];
    }

    // Appends the independent parts that have moves, each in its least image, and returns how many.
    // Two moves are of one part if a cell that can still change, and is still read, links them.
    size_t split(const u64* key, std::vector<u64>& out) {
        const u32 n = width();
        const u32 cubes = board_.sides[0].end;
        board_.live.template match<kWidth>(key, scratch_.data());
        Key links{};
        Key written{};
        each_bit(scratch_.data(), 0, cubes, [&](u32 cube) {
            for (u32 i = 0; i < n; ++i) links[i] |= board_.reads[cube * n + i];
            for (u32 i = 0; i < n; ++i) written[i] |= board_.writes[cube * n + i];
            return true;
        });
        Key open{};
        const u8* rows = board_.open_by_chunk.data();
        for (const Chunk& chunk : board_.packing.chunks) {
            open[word_of(chunk.field)] |= u64{rows[read(chunk.field, key)]} << chunk.field.shift;
            rows += 256;
        }
        for (u32 i = 0; i < n; ++i) links[i] &= written[i] & open[i];

        // Each part is its links and then what it reads.
        size_t count = 0;
        each_bit(scratch_.data(), 0, cubes, [&](u32 cube) {
            Key linked;
            Key kept;
            for (u32 i = 0; i < n; ++i) {
                kept[i] = board_.reads[cube * n + i];
                linked[i] = (kept[i] | board_.writes[cube * n + i]) & links[i];
            }
            for (size_t part = count; part-- > 0;) {
                u64* const other = &parts_[2 * n * part];
                u64 common = 0;
                for (u32 i = 0; i < n; ++i) common |= other[i] & linked[i];
                if (common == 0) continue;
                --count;
                for (u32 i = 0; i < n; ++i) {
                    linked[i] |= std::exchange(other[i], parts_[2 * n * count + i]);
                    kept[i] |= std::exchange(other[n + i], parts_[2 * n * count + n + i]);
                }
            }
            std::copy_n(linked.begin(), n, &parts_[2 * n * count]);
            std::copy_n(kept.begin(), n, &parts_[2 * n * count++ + n]);
            return true;
        });
        for (size_t part = 0; part < count; ++part) {
            const u64* kept = &parts_[2 * n * part + n];
            Key alone{};
            for (u32 i = 0; i < n; ++i)
                alone[i] = (key[i] & kept[i]) | (board_.sinks[i] & ~kept[i]);
            take_least_image(alone.data());
            for (u32 i = 0; i < n; ++i) out.push_back(alone[i]);
        }
        return count;
    }

private:
    static u32 word_of(Field field) { return kWidth == 1 ? 0 : field.word; }
    static u32 read(Field field, const u64* key) {
        return key[word_of(field)] >> field.shift & field.mask;
    }
    static void write(Field field, u64* key, u64 code) {
        key[word_of(field)] = (key[word_of(field)] & ~field.bits()) | code << field.shift;
    }

    void sort_classes(u64* key) const {
        std::array<u8, kMaxPlaces> codes;
        for (const std::vector<int>& cells : board_.symmetries.classes) {
            for (size_t i = 0; i < cells.size(); ++i) {
                const u8 code = read(board_.packing.fields[cells[i]], key);
                size_t at = i;
                for (; at > 0 && codes[at - 1] > code; --at) codes[at] = codes[at - 1];
                codes[at] = code;
            }
            for (size_t i = 0; i < cells.size(); ++i)
                write(board_.packing.fields[cells[i]], key, codes[i]);
        }
    }

    // The permutations keep the order within a class, so sorting once is enough.
    void take_least_image(u64* key) const {
        if (!board_.symmetries.classes.empty()) sort_classes(key);
        if (board_.image_count == 1) {
            take_least_image<1>(key);
        } else if (board_.image_count > 1) {
            take_least_image<4>(key);
        }
    }

    template <u32 kAtOnce>
    void take_least_image(u64* key) const {
        const u32 n = width();
        const u32 count = kAtOnce == 1 ? 1 : board_.image_count;
        Key from;
        std::copy_n(key, n, from.begin());
        for (u32 first = 0; first < count; first += kAtOnce) {
            std::array<WordBlock<kAtOnce>, std::tuple_size_v<Key>> images;
            for (u32 i = 0; i < n; ++i) images[i].bits = typename Lanes<kAtOnce>::Vector{};
            if (board_.partizan) images[0].bits |= from[0] & 1;
            const u64* rows = board_.images.data() + first;
            for (const Chunk& chunk : board_.packing.chunks) {
                const u64* row = rows + size_t{read(chunk.field, from.data())} * n * count;
                for (u32 i = 0; i < n; ++i)
                    images[i].bits |= block_at<kAtOnce>(row + i * count).bits;
                rows += size_t{256} * n * count;
            }
            for (u32 lane = 0; lane < kAtOnce; ++lane) {
                if constexpr (kWidth == 1) {
                    key[0] = std::min<u64>(key[0], images[0].bits[lane]);
                    continue;
                }
                u32 same = 0;
                while (same + 1 < n && images[same].bits[lane] == key[same]) ++same;
                if (images[same].bits[lane] >= key[same]) continue;
                for (u32 i = 0; i < n; ++i) key[i] = images[i].bits[lane];
            }
        }
    }

    const Board& board_;
    std::vector<u64> tests_;
    std::vector<u64> cases_;
    std::vector<u64> scratch_;
    std::vector<u64> parts_;
};

}  // namespace whowins::solve::board
