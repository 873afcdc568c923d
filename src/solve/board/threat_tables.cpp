#include "solve/board/threat_tables.hpp"

#include <algorithm>
#include <set>

namespace whowins::solve::board {
namespace {

// For each row of each chunk, whether one cube allows it.
using Column = std::vector<bool>;

std::vector<Column> columns_of(const Matcher& cubes, u32 first, u32 end, const Packing& packing) {
    std::vector<Column> columns(end - first);
    for (const Chunk& chunk : packing.chunks) {
        for (u32 value = 0; value <= chunk.field.mask; ++value) {
            const u64* const row = cubes.row_of(chunk, value);
            for (u32 cube = first; cube < end; ++cube)
                columns[cube - first].push_back(row == nullptr ||
                                                (row[cube / 64] >> cube % 64 & 1) != 0);
        }
    }
    return columns;
}

// A line is there once for each move that may complete it.
std::vector<Column> without_repeats(const std::vector<Column>& columns) {
    const std::set<Column> distinct(columns.begin(), columns.end());
    return {distinct.begin(), distinct.end()};
}

}  // namespace

bool ThreatTables::suits(const Board& board) {
    const auto is_plain = [](const Board::Side& side) {
        return side.first_draw == side.first_move && side.first_draw > 0 &&
               side.first_draw <= 64 * (kMostWords / 4 - 1) && side.end - side.first_move <= 64 &&
               side.cases.empty() && std::ranges::none_of(side.moves, &Board::Move::again);
    };
    return board.partizan && board.wins_or_draws && board.surely_ends && board.packing.width == 1 &&
           std::ranges::all_of(board.sides, is_plain);
}

ThreatTables::ThreatTables(const Board& board, int player) {
    const Packing& packing = board.packing;
    const Board::Side& own = board.sides[player];
    const Board::Side& other = board.sides[1 - player];
    const std::array<std::vector<Column>, kParts> parts = {
        columns_of(other.tests, 0, other.first_draw, packing),
        without_repeats(columns_of(other.live_wins, 0, other.first_draw, packing)),
        without_repeats(columns_of(own.live_wins, 0, own.first_draw, packing)),
        columns_of(own.threats, 0, own.first_draw, packing),
        columns_of(other.tests, other.first_move, other.end, packing)};
    for (size_t part = 0; part < kParts; ++part)
        begins_[part + 1] = begins_[part] + std::max<u32>((parts[part].size() + 63) / 64, 1);
    words_ = (begins_[kParts] + 3) / 4 * 4;
    size_t rows = 0;
    for (const Chunk& chunk : packing.chunks) {
        lookups_.push_back({chunk.field.shift, chunk.field.mask, rows});
        rows += chunk.field.mask + 1;
    }
    rows_.resize(rows * words_ + 8);
    u64* const first = aligned_to_vectors(rows_.data());
    first_ = first;
    for (size_t part = 0; part < kParts; ++part) {
        for (size_t cube = 0; cube < parts[part].size(); ++cube) {
            for (size_t row = 0; row < rows; ++row)
                first[row * words_ + begins_[part] + cube / 64] |= u64{parts[part][cube][row]}
                                                                   << cube % 64;
        }
    }
}

}  // namespace whowins::solve::board
