// Grundy values of a board with few bits. Every move is needed, so the time goes into looking
// values up; here the key is the index into an array, and the moves of a position often lie side by
// side in it.
//
// Threads share the array. Each marks the positions that it is at, and takes marked ones last.
#include <atomic>

#include "base/buffer.hpp"
#include "base/parallel.hpp"
#include "solve/board/board_engines.hpp"
#include "solve/board/player.hpp"

namespace whowins::solve::board {
namespace {

// A cell is one of these, or else a value plus kFirstValue. No value exceeds the number of moves.
using Cell = std::uint16_t;
constexpr Cell kOpen = 0;
constexpr Cell kMarked = 1;
constexpr Cell kFirstValue = 2;

Cell load(const Cell& cell) { return __atomic_load_n(&cell, __ATOMIC_RELAXED); }

class Filler {
public:
    Filler(const BoardGame& setting, Cell* cells, Meter& meter)
        : player_(*setting.board),
          side_(setting.board->sides[0]),
          vectors_(setting.vectors),
          cells_(cells),
          meter_(meter),
          seen_(side_.moves.size() + kFirstValue + 1) {}

    // Throws TimeForHelp after this many positions.
    void fill(u64 key, u64 positions) {
        top_ = 0;
        left_ = positions;
        if (load(cells_[key]) < kFirstValue) visit(key);
    }

private:
    void list_moves(u64 key) {
        const u32 first = player_.first_test(&key);
        if (first < side_.first_draw && side_.results[first] == Result::Continue)
            throw BoardFault();
        if (first < side_.first_draw) return;
        u32* next = &nexts_[top_];
        player_.each_move(&key, [&](u32, u64* after) {
            player_.normalise(after);
            __builtin_prefetch(cells_ + *after);
            *next++ = *after;
            return true;
        });
        top_ = next - nexts_.data();
    }

    void visit(u64 key) {
        if (left_-- == 0) throw TimeForHelp();
        Cell open = kOpen;
        __atomic_compare_exchange_n(cells_ + key, &open, kMarked, false, __ATOMIC_RELAXED,
                                    __ATOMIC_RELAXED);
        const size_t first = top_;
        nexts_.resize(std::max(nexts_.size(), first + side_.moves.size() + 1));
        with_vectors(vectors_, [&] { list_moves(key); });
        const size_t end = top_;
        meter_.count_positions();
        meter_.spend(1 + static_cast<i64>(end - first) / 4);
        for (Cell worst = kOpen; !note_values(first, end); ++worst) {
            for (size_t i = first; i < end; ++i) {
                if (load(cells_[nexts_[i]]) <= worst) visit(nexts_[i]);
            }
        }
        Cell least = kFirstValue;
        while (seen_[least] == stamp_) ++least;
        __atomic_store_n(cells_ + key, least, __ATOMIC_RELAXED);
        top_ = first;
    }

    // False if some are missing.
    bool note_values(size_t first, size_t end) {
        const u64 stamp = ++stamp_;
        for (size_t i = first; i < end; ++i) seen_[load(cells_[nexts_[i]])] = stamp;
        return seen_[kOpen] != stamp && seen_[kMarked] != stamp;
    }

    Player<1> player_;
    const Board::Side& side_;
    bool vectors_;
    Cell* cells_;
    Meter& meter_;
    std::vector<u32> nexts_;
    size_t top_ = 0;
    std::vector<u64> seen_;
    u64 stamp_ = 0;
    u64 left_ = 0;
};

class DenseGrundy final : public SearchEngine {
public:
    DenseGrundy(BoardGame setting, Tuning tuning, Meter& meter)
        : setting_(std::move(setting)),
          tuning_(tuning),
          meter_(meter),
          cells_(size_t{1} << setting_.board->packing.bits),
          player_(*setting_.board),
          first_(setting_, cells_.data(), meter) {}

    i64 value(Key position) override {
        const u64 key = key_for(position);
        try {
            first_.fill(key, tuning_.threads == 1 ? kMaxInt : tuning_.positions_alone / 8);
        } catch (const TimeForHelp&) {
            fill_together(key);
        }
        return cells_[key] - kFirstValue;
    }

    std::optional<i64> known(Key position) override {
        const Cell cell = cells_[key_for(position)];
        return cell < kFirstValue ? std::nullopt : std::optional<i64>(cell - kFirstValue);
    }

    bool has_forgotten() const override { return false; }
    int threads_used() const override { return threads_used_; }

private:
    u64 key_for(Key position) {
        u64 key = setting_.pack(position)[0];
        player_.normalise(&key);
        return key;
    }

    // The others stop when the first thread does.
    void fill_together(u64 key) {
        threads_used_ = tuning_.threads;
        std::atomic<bool> stop = false;
        std::exception_ptr failure;
        parallel_for(tuning_.threads, tuning_.threads, [&](u64 index, int) {
            try {
                Meter meter(meter_.budget(), &stop);
                if (index == 0) first_.fill(key, kMaxInt);
                if (index > 0) Filler(setting_, cells_.data(), meter).fill(key, kMaxInt);
            } catch (...) {
                if (index == 0) failure = std::current_exception();
            }
            if (index == 0) stop = true;
        });
        if (failure) std::rethrow_exception(failure);
    }

    BoardGame setting_;
    Tuning tuning_;
    Meter& meter_;
    Buffer<Cell> cells_;
    Player<1> player_;
    Filler first_;
    int threads_used_ = 1;
};

}  // namespace

bool fits_dense_grundy(const Board& board, u64 bytes) {
    constexpr int kMostBits = 27;
    return board.convention.goal == Goal::Grundy && board.surely_ends &&
           board.packing.bits <= kMostBits && sizeof(Cell) << board.packing.bits <= bytes;
}

std::unique_ptr<SearchEngine> make_dense_grundy(BoardGame setting, Tuning tuning, Meter& meter) {
    return std::make_unique<DenseGrundy>(std::move(setting), tuning, meter);
}

}  // namespace whowins::solve::board
