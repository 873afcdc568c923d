#include "solve/regions/board_parts.hpp"

#include "solve/board/player.hpp"

namespace whowins::solve::regions {
namespace {

template <u32 kWidth>
class BoardParts final : public Regions {
public:
    BoardParts(std::shared_ptr<const board::Board> board, bool vectors)
        : board_(std::move(board)), vectors_(vectors), player_(*board_) {
        surely_ends = true;
    }

    u32 width() const override { return player_.width(); }

    bool split(const Position& position, Sums& sums, Meter& /*meter*/) const override {
        const std::optional<board::Words> key = board_->pack(position);
        if (key) add_parts(key->data(), sums);
        return key.has_value();
    }

    void add_moves(const u64* key, int /*player*/, Sums& sums, Meter& meter) const override {
        const size_t before = sums.size();
        board::with_vectors(vectors_, [&] {
            typename board::Player<kWidth>::Key from;
            std::copy_n(key, player_.width(), from.begin());
            player_.first_test(from.data());
            player_.each_move(from.data(), [&](u32, const u64* next) {
                add_parts(next, sums);
                return true;
            });
        });
        meter.spend(8 * static_cast<i64>(sums.size() - before));
    }

    std::array<int, 2> count_moves(const u64* key) const override {
        return {board::with_vectors(vectors_,
                                    [&] { return player_.count(board_->sides[0].tests, key); }),
                0};
    }

private:
    void add_parts(const u64* position, Sums& sums) const {
        const u32 width = player_.width();
        parts_.clear();
        player_.split(position, parts_);
        for (size_t at = 0; at < parts_.size(); at += width) {
            u32 cells = 0;
            for (u32 i = 0; i < width; ++i)
                cells += __builtin_popcountll(parts_[at + i] ^ board_->sinks[i]);
            std::copy_n(&parts_[at], width, sums.add({cells, 1}));
        }
        sums.end_sum();
    }

    std::shared_ptr<const board::Board> board_;
    bool vectors_;
    mutable board::Player<kWidth> player_;
    mutable std::vector<u64> parts_;
};

}  // namespace

std::shared_ptr<const Regions> make_board_parts(std::shared_ptr<const board::Board> board,
                                                bool vectors) {
    if (board->packing.width == 1)
        return std::make_shared<BoardParts<1>>(std::move(board), vectors);
    return std::make_shared<BoardParts<0>>(std::move(board), vectors);
}

}  // namespace whowins::solve::regions
