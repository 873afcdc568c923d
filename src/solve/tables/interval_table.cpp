// The table of intervals: a triangle, filled from its longest row, where play ends, up to the
// start.
//
//   row 0   |.                  A cell needs cells of the next few rows, from its own column to a
//           |...                few columns further right. So the columns are cut into strips,
//           |....|.             narrow enough for the first cache. A strip goes through all its
//           rows
//           |....|...           in a ring, and leaves its first few columns, its edge, to the strip
//           |....|....|.        on its left. That one can follow a few rows behind, on another
//           core.
//
// Time is rows^2 / 2 times the number of moves, and memory is linear. To value any position, the
// edges are kept, and the ring at every `side` rows: from those, one square is filled again.
#include "solve/tables/interval_table.hpp"

#include <atomic>
#include <bit>
#include <cmath>
#include <deque>
#include <thread>

#include "base/parallel.hpp"
#include "solve/tables/interval_rows.hpp"

namespace whowins::solve {
namespace {

constexpr i64 kCachedColumns = 1024;
constexpr i64 kLineCells = 32;
constexpr i64 kRowsPerReport = 64;
constexpr double kMovesPerThread = 2e7;
// A line of play that runs along a border asks for both sides in turn.
constexpr size_t kKeptSquares = 4;
constexpr u64 kLargeTable = u64{1} << 20;

i64 whole_lines(i64 cells) { return (cells + kLineCells - 1) / kLineCells * kLineCells; }

i64 side_for(const IntervalModel& model, bool keep_all) {
    const i64 rows = model.rows();
    i64 side = std::min(rows / 4, kCachedColumns);
    // This balances one square against all that is kept.
    if (keep_all && side == kCachedColumns)
        side = std::max(side, std::lround(std::pow(static_cast<double>(rows), 2.0 / 3)));
    side = std::min(std::max(side, 4 * model.longest_step()), rows);
    return side > kLineCells ? whole_lines(side) : side;
}

// Zeros that begin at a cache line.
template <class Cell>
class AlignedCells {
public:
    explicit AlignedCells(i64 count = 0) : words_(count * sizeof(Cell) / sizeof(u64) + 8) {}
    Cell* data() { return reinterpret_cast<Cell*>(aligned_to_vectors(words_.data())); }

private:
    Buffer<u64> words_;
};

template <class Cell>
class Triangle final : public Solver {
public:
    Triangle(IntervalModel model, Recipes recipes, i64 side, bool keep_all, int words, Meter& meter)
        : model_(std::move(model)),
          recipes_(std::move(recipes)),
          rows_(model_.rows()),
          step_(model_.longest_step()),
          side_(side),
          stride_(whole_lines(std::min(side + step_, rows_))),
          ring_rows_(std::min<i64>(std::bit_ceil(static_cast<u64>(step_) + 1), rows_)),
          keep_all_(keep_all),
          words_(words),
          meter_(meter),
          tables_(static_cast<i64>(recipes_.tables.size())),
          strips_((rows_ + side - 1) / side) {
        std::copy(recipes_.tables.begin(), recipes_.tables.end(), tables_.data());
        recipes_.tables = {};
    }

    void fill(int threads) {
        const i64 count = std::ssize(strips_);
        threads = static_cast<int>(std::min<double>(
            {model_.count_moves() / kMovesPerThread + 1, 1.0 * threads, 1.0 * count}));
        need_room(threads);
        parallel_for(count, threads, [&](u64 item, int worker) {
            Meter own(meter_.budget());
            try {
                fill_strip(count - 1 - static_cast<i64>(item), worker == 0 ? meter_ : own);
            } catch (...) {
                failed_ = true;
                throw;
            }
        });
    }

    MethodUsed method() const override { return {Technique::IntervalTable}; }

    std::optional<i64> value(Parts parts) override {
        const Position& position = parts.front();
        const std::optional<IntervalFrame::Place> place = model_.frame.place_of(position);
        if (!place || place->row >= rows_) return {};
        const auto [row, column] = *place;
        if (row <= step_) return top_.ring.at(row, position.turn)[column];
        if (!keep_all_) return {};
        return square(column / side_, row / side_).ring.at(row, position.turn)[column % side_];
    }

private:
    struct Strip {
        Buffer<Cell> edge;   // By row from the strip's first, and by turn.
        Buffer<Cell> saved;  // For each of its squares but the last, the rows just below.
        alignas(64) std::atomic<i64> done_from = kMaxInt;
    };

    // Rows of one strip.
    struct Piece {
        i64 strip = 0;
        AlignedCells<Cell> cells;
        RowRing<Cell> ring;
    };

    // Fills rows from `last` up to `first`.
    struct Sweep {
        Triangle& table;
        const Piece& piece;
        Cell* scratch;
        i64 first;
        i64 last;
        bool leaves_edge;
        Meter& meter;

        template <int kWords>
        WHOWINS_VECTOR_INLINE void run() {
            const std::vector<IntervalBand>& bands = table.model_.bands;
            const i64 column = piece.strip * table.side_;
            RowFiller<Cell, kWords> filler(table.model_, table.tables_.data(), scratch, piece.ring,
                                           column);
            i64 band = std::partition_point(bands.begin(), bands.end(),
                                            [&](const auto& one) { return one.last_row < last; }) -
                       bands.begin();
            for (i64 row = last; row >= first; --row) {
                if (row < bands[band].first_row) --band;
                const i64 count = std::min(table.side_, row - column + 1);
                for (int turn = 0; turn < table.model_.turns; ++turn) {
                    const RowRecipe& recipe = table.recipes_.of_band[band][turn];
                    filler.fill(recipe, row, turn, count);
                    table.trade_edges(piece, row, turn, leaves_edge);
                    meter.spend(1 + count * std::ssize(recipe.options) / kLineCells);
                }
            }
        }
    };

    void need_room(int threads) const {
        const auto rows = static_cast<u64>(rows_);
        const u64 strips = strips_.size();
        const u64 edges = (strips - 1) * rows * step_ / 2;
        u64 cells = threads * ring_rows_ * stride_;
        cells += keep_all_ ? 3 * edges + kKeptSquares * (side_ + step_) * stride_
                           : std::min<u64>(edges, (threads + 1) * rows * step_);
        const u64 bytes = (cells * model_.turns + threads * recipes_.scratch_cells) * sizeof(Cell);
        if (bytes >= kLargeTable) meter_.budget().need_room(bytes);
    }

    Piece make_piece(i64 strip, i64 rows, i64 first_row, i64 mask) const {
        Piece piece{strip, AlignedCells<Cell>(rows * model_.turns * stride_), {}};
        piece.ring = {piece.cells.data(), stride_, model_.turns, first_row, mask};
        return piece;
    }

    Cell* edge(i64 strip, i64 row, i64 turn) {
        return &strips_[strip].edge[((row - strip * side_) * model_.turns + turn) * step_];
    }

    WHOWINS_VECTOR_INLINE void trade_edges(const Piece& piece, i64 row, i64 turn, bool leaves) {
        Cell* const cells = piece.ring.at(row, turn);
        const i64 beyond = std::min(step_, row + 1 - (piece.strip + 1) * side_);
        if (beyond > 0) std::copy_n(edge(piece.strip + 1, row, turn), beyond, cells + side_);
        if (leaves) std::copy_n(cells, step_, edge(piece.strip, row, turn));
    }

    // Calls copy(cells of the ring, cells that are saved, count) for the rows from `row` on, where
    // a square begins.
    void each_saved_row(const Piece& piece, i64 row, const auto& copy) {
        const i64 count = model_.turns * stride_;
        Cell* saved = &strips_[piece.strip].saved[(row / side_ - piece.strip - 1) * step_ * count];
        for (i64 i = 0; i < step_ && row + i < rows_; ++i)
            copy(piece.ring.at(row + i, 0), saved + i * count, count);
    }

    void fill_strip(i64 index, Meter& meter) {
        Strip& strip = strips_[index];
        const i64 column = index * side_;
        const i64 squares = std::ssize(strips_) - index;
        if (index > 0) strip.edge.resize((rows_ - column) * model_.turns * step_);
        if (keep_all_) strip.saved.resize((squares - 1) * step_ * model_.turns * stride_);
        Piece piece = make_piece(index, ring_rows_, 0, ring_rows_ < rows_ ? ring_rows_ - 1 : -1);
        AlignedCells<Cell> scratch(recipes_.scratch_cells);
        for (i64 last = rows_ - 1; last >= column;) {
            const i64 first = std::max(last / side_ * side_, last - kRowsPerReport + 1);
            while (first >= column + side_ &&
                   strips_[index + 1].done_from.load(std::memory_order_acquire) > first) {
                if (failed_) return;
                meter.check();
                std::this_thread::yield();
            }
            Sweep sweep{*this, piece, scratch.data(), first, last, index > 0, meter};
            run_with_vectors(words_, sweep);
            if (keep_all_ && first % side_ == 0 && first > column) {
                each_saved_row(piece, first, [](const Cell* cells, Cell* saved, i64 count) {
                    std::copy_n(cells, count, saved);
                });
            }
            strip.done_from.store(first, std::memory_order_release);
            for (; last >= first; --last)
                meter.count_positions(std::min(side_, last - column + 1) * model_.turns);
        }
        if (!keep_all_ && squares > 1) strips_[index + 1].edge = {};
        if (index == 0) top_ = std::move(piece);
    }

    const Piece& square(i64 strip, i64 level) {
        const i64 first = level * side_;
        for (const Piece& piece : squares_) {
            if (piece.strip == strip && piece.ring.first_row == first) return piece;
        }
        Piece piece;
        if (squares_.size() < kKeptSquares) {
            piece = make_piece(strip, std::min(side_ + step_, rows_), first, -1);
        } else {
            piece = std::move(squares_.front());
            squares_.pop_front();
            piece.strip = strip;
            piece.ring.first_row = first;
        }
        const i64 end = std::min(first + side_, rows_);
        if (end < rows_) {
            each_saved_row(piece, end, [](Cell* cells, const Cell* saved, i64 count) {
                std::copy_n(saved, count, cells);
            });
        }
        AlignedCells<Cell> scratch(recipes_.scratch_cells);
        Sweep sweep{*this, piece, scratch.data(), first, end - 1, false, meter_};
        run_with_vectors(words_, sweep);
        return squares_.emplace_back(std::move(piece));
    }

    IntervalModel model_;
    Recipes recipes_;
    i64 rows_;
    i64 step_;  // The longest.
    i64 side_;
    i64 stride_;
    i64 ring_rows_;
    bool keep_all_;
    int words_;
    Meter& meter_;
    AlignedCells<Cell> tables_;
    std::vector<Strip> strips_;
    std::atomic<bool> failed_ = false;
    Piece top_;  // The ring of the first strip, as it was at the end.
    std::deque<Piece> squares_;
};

}  // namespace

IntervalTable make_interval_table(IntervalModel model, Goal goal, bool keep_all, int words,
                                  int threads, Meter& meter) {
    const i64 side = side_for(model, keep_all);
    Recipes recipes = make_recipes(model, goal, side, meter);
    const auto build = [&]<class Cell>(Cell) {
        auto table = std::make_unique<Triangle<Cell>>(std::move(model), std::move(recipes), side,
                                                      keep_all, words, meter);
        table->fill(threads);
        return IntervalTable{std::move(table), 8 * sizeof(Cell)};
    };
    if (recipes.largest < std::numeric_limits<std::int16_t>::max()) return build(std::int16_t{});
    if (recipes.largest < std::numeric_limits<std::int32_t>::max()) return build(std::int32_t{});
    return build(i64{});
}

}  // namespace whowins::solve
